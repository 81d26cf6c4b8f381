// Package ident identifies how a response depends on the recent past of a stimulus: by a linear
// filter, and by a time-delay network. It is handed training samples only, so it cannot choose
// anything on test rows; the last quarter of those samples validates its choices.
package ident

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"computatrix/internal/parallel"
)

// Settings say what to fit.
type Settings struct {
	Taps   int   // the stimulus is read at lags 0 to Taps−1
	Hidden []int // nodes in each hidden layer; empty means DefaultHidden
	Seed   uint64
}

// DefaultHidden is the paper's network for the average response.
func DefaultHidden() []int { return []int{4} }

// Choice is a way to regularise a model, and its score on validation rows.
type Choice struct {
	// Cutoff is the weakest stimulus direction kept, as a share of the strongest one's variance.
	Cutoff         float64 `json:"cutoff"`
	Rank           int     `json:"rank"` // directions kept
	Decay          float64 `json:"decay"`
	ValidationNMSE float64 `json:"validation_nmse"`
}

// Training is the history of the network that was kept.
type Training struct {
	// Curve is the training NMSE at the start and after each iteration. Validation runs beside it
	// until the validation rows join the training rows.
	Curve      []float64 `json:"curve"`
	Validation []float64 `json:"validation"`
	Stop       Stop      `json:"stop"`
	Starts     int       `json:"starts"`  // networks trained to choose this one
	Rows       int       `json:"rows"`    // rows trained on, spread evenly over the training part
	Weights    int       `json:"weights"` // weights trained, before the first layer is folded back to taps
}

// Fitted is both models, and how they were arrived at.
type Fitted struct {
	Linear                      Linear
	Network                     Network
	LinearChoice, NetworkChoice Choice
	Training                    Training
}

var (
	networkCutoffs = []float64{1e-4, 1e-6}
	networkDecays  = []float64{1e-2, 1e-3, 1e-4}
)

const (
	restarts      = 2 // further starts with the best cutoff and decay
	maxIterations = 50
)

// Fit trains both models on a centred stimulus u and response y.
func Fit(ctx context.Context, each parallel.For, u, y []float64, s Settings) (*Fitted, error) {
	p, err := newProblem(ctx, each, u, y, s)
	if err != nil {
		return nil, err
	}
	hidden := hiddenOrDefault(s.Hidden)
	ranks, err := p.ranksFor(hidden)
	if err != nil {
		return nil, err
	}
	return p.fit(ctx, each, hidden, ranks)
}

func hiddenOrDefault(hidden []int) []int {
	if len(hidden) == 0 {
		return DefaultHidden()
	}
	return hidden
}

// fit tries each rank with each decay, restarts the best pair, and trains the best network on.
func (p *problem) fit(ctx context.Context, each parallel.For, hidden []int, ranks []Choice) (*Fitted, error) {
	rank := ranks[len(ranks)-1].Rank
	rows, err := p.project(ctx, each, rank, p.rowsFor(rank, countWeights(rank, hidden)))
	if err != nil {
		return nil, err
	}
	var tried []*trainer
	add := func(c Choice) {
		random := rand.New(rand.NewPCG(p.seed, uint64(len(tried))))
		tried = append(tried, newTrainer(rows, hidden, c, maxIterations, random))
	}
	for _, c := range ranks {
		for _, c.Decay = range networkDecays {
			add(c)
		}
	}
	if err := train(ctx, each, tried); err != nil {
		return nil, err
	}
	first, choice := len(tried), bestOf(tried).Choice
	for range restarts {
		add(choice)
	}
	if err := train(ctx, each, tried[first:]); err != nil {
		return nil, err
	}
	best := bestOf(tried)
	best.includeValidation()
	if err := train(ctx, each, []*trainer{best}); err != nil {
		return nil, err
	}
	return &Fitted{
		Linear: p.linear, LinearChoice: p.linearChoice,
		Network: p.fold(best.shape, best.weights), NetworkChoice: best.Choice,
		Training: Training{
			Curve: best.curve, Validation: best.validation, Stop: best.stop,
			Starts: len(tried), Rows: len(rows.targets), Weights: len(best.weights),
		},
	}, nil
}

func bestOf(tried []*trainer) *trainer {
	return slices.MinFunc(tried, func(a, b *trainer) int { return cmp.Compare(a.ValidationNMSE, b.ValidationNMSE) })
}
