package results

import (
	"context"
	"sync"

	"computatrix/experiment"
	"computatrix/experiment/claims"
	"computatrix/internal/parallel"
)

// board measures the claims once, when they are first looked at, for all visitors.
type board struct {
	claims  []claims.Claim
	workers parallel.For
	begin   sync.Once

	mu      sync.Mutex
	entries []entry
}

// entry is a claim, and what is known of it so far.
type entry struct {
	claims.Claim
	// plan is nil if there is no experiment to open.
	plan   *experiment.Plan
	ended  bool
	result claims.Result
	err    error
}

func newBoard(list []claims.Claim, workers parallel.For) *board {
	return &board{claims: list, workers: workers}
}

func (b *board) look() report {
	b.begin.Do(b.start)
	b.mu.Lock()
	defer b.mu.Unlock()
	return newReport(b.entries)
}

func (b *board) start() {
	for _, claim := range b.claims {
		e := entry{Claim: claim}
		if claim.Experiment != nil {
			e.plan, _ = experiment.Compile(*claim.Experiment) // measuring it reports any mistake
		}
		if claim.Kind == claims.Caveat {
			e.ended, e.result.Passed = true, true // there is nothing to wait for
		}
		b.entries = append(b.entries, e)
	}
	// The work outlives the request, since the next visitor wants it too.
	go claims.VerifyAll(context.Background(), b.workers, b.claims, func(i int, result claims.Result, err error) {
		b.mu.Lock()
		defer b.mu.Unlock()
		e := &b.entries[i]
		e.ended, e.result, e.err = true, result, err
	})
}
