package bench

import (
	"bytes"
	"fmt"

	"computatrix/experiment"
)

// Key names a bench.
type Key struct{ Visitor, Model string }

// Stored is a bench as it is kept between runs of the server. Its state is not
// kept, since replaying the experiment gives it back.
type Stored struct {
	Key
	Position
	// Experiment is the experiment file. In a save it is nil if it has not changed.
	Experiment []byte
}

// Position is where a bench stands in its experiment. Times are in seconds.
type Position struct {
	At, End, Speed float64
	Paused         bool
	Comparison     string
}

// Store keeps benches.
type Store interface {
	// LoadBench returns nil if there is none.
	LoadBench(Key) (*Stored, error)
	// SaveBenches saves all or none.
	SaveBenches([]Stored) error
}

// version is enough to tell whether a bench has changed since it was saved.
type version struct {
	plan *experiment.Plan
	Position
}

func (b *Bench) version() version {
	b.mu.Lock()
	defer b.mu.Unlock()
	return version{b.plan, Position{b.plan.TimeOf(b.tick), b.plan.TimeOf(b.end), b.speed, b.paused, b.comparison}}
}

func restore(setup *Setup, s *Stored) (*Bench, error) {
	plan, err := experiment.Read(bytes.NewReader(s.Experiment))
	if err != nil {
		return nil, fmt.Errorf("your stored bench does not open: %w", err)
	}
	b := New(setup)
	b.speed, b.paused, b.note = s.Speed, s.Paused, plan.RevisionNote()
	b.jump(moment{plan.Current(), plan.TickOf(s.At), plan.TickOf(s.End), s.Comparison})
	return b, nil
}
