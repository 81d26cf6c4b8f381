package analysis

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"computatrix/internal/parallel"
	"computatrix/sim/reflex/ident"
)

// Result is a finished fit or search. Its size does not grow with the record. NMSE is in percent.
type Result struct {
	Samples       int                 `json:"samples"` // after resampling
	RateHz        float64             `json:"rate_hz"`
	TrainSamples  int                 `json:"train_samples"` // the rest test
	Taps          int                 `json:"taps"`
	MemorySeconds float64             `json:"memory_seconds"`
	Seed          uint64              `json:"seed"`
	Preprocessing ident.Preprocessing `json:"preprocessing"`
	Linear        Score               `json:"linear"`
	TDNN          NetworkScore        `json:"tdnn"`
	Notes         []string            `json:"notes"`
	Search        *SearchResult       `json:"search,omitempty"`
	Plots         *Plots              `json:"plots,omitempty"`
	Model         *ident.Model        `json:"model,omitempty"`
}

// Score is how a model did, and how it was regularised.
type Score struct {
	TestNMSE  float64 `json:"test_nmse"`
	TrainNMSE float64 `json:"train_nmse"`
	ident.Choice
}

// NetworkScore adds the network's layers and the history of its training.
type NetworkScore struct {
	Score
	Hidden   []int          `json:"hidden"`
	Training ident.Training `json:"training"`
}

// SearchResult is the course of a search. The Result that holds it describes Best, fitted in full.
type SearchResult struct {
	Best        ident.Candidate    `json:"best"`
	Smallest    ident.Candidate    `json:"smallest"`
	WeightCap   int                `json:"weight_cap"`
	Tried       []ident.Candidate  `json:"tried"`
	Generations []ident.Generation `json:"generations"` // without their Tried
}

// test completes the model, and only then looks at the whole record.
func (t *training) test(ctx context.Context, each parallel.For, r Record, fitted *ident.Fitted) (*Result, error) {
	m := t.model
	m.Linear, m.TDNN = fitted.Linear, fitted.Network
	u, y, err := conditionBoth(ctx, each, r, m)
	if err != nil {
		return nil, err
	}
	linear, tdnn, err := m.Predict(ctx, each, u)
	if err != nil {
		return nil, err
	}
	cut := len(t.u)
	result := &Result{
		Samples: len(u), RateHz: m.RateHz, TrainSamples: cut, Taps: m.Taps, MemorySeconds: float64(m.Taps) / m.RateHz,
		Seed: t.settings.Seed, Preprocessing: m.Preprocessing, Notes: t.notes, Model: m,
	}
	err = each(ctx, 1, func(context.Context, int) error {
		result.Plots = plotsOf(m, t.u, &Prediction{RateHz: m.RateHz, Stimulus: u, Response: y, Linear: linear, TDNN: tdnn}, cut)
		// NMSE is taken about the whole record's mean. Shifting all three alike leaves the errors as they are.
		centre := mean(y)
		for _, x := range [][]float64{y, linear, tdnn} {
			floats.AddConst(-centre, x)
		}
		score := func(predicted []float64, c ident.Choice) Score {
			return Score{ident.NMSE(y[cut:], predicted[cut:]), ident.NMSE(y[m.Taps-1:cut], predicted[m.Taps-1:cut]), c}
		}
		result.Linear = score(linear, fitted.LinearChoice)
		result.TDNN = NetworkScore{score(tdnn, fitted.NetworkChoice), m.TDNN.Hidden(), fitted.Training}
		return nil
	})
	if err != nil {
		return nil, err
	}
	result.Notes = append(result.Notes, slices.Concat(extrapolation(m, u[cut:], "The test third's stimulus"), result.verdict())...)
	return result, nil
}

func (r *Result) verdict() []string {
	if best := min(r.Linear.TestNMSE, r.TDNN.TestNMSE); best > 90 {
		return []string{fmt.Sprintf("Neither model explains the test third (NMSE %.3g %% at best). Check the columns, and whether the response lags by more than the memory of %.3g s.", best, r.MemorySeconds)}
	}
	return nil
}
