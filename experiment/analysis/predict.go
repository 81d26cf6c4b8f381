package analysis

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"computatrix/internal/parallel"
	"computatrix/sim/reflex/ident"
)

// Prediction is both models' answers at the model's rate, beside the preprocessed record. The
// model's means are added back, so all are in the units and at the level of the recording.
type Prediction struct {
	RateHz                 float64
	Stimulus, Linear, TDNN []float64
	// Response and the scores are set only if the record has a response.
	Response             []float64
	LinearNMSE, TDNNNMSE float64
	Notes                []string
}

// Predict applies a model to a stimulus of any rate, preprocessed as in the fit. A response, if r
// has one, is only used to score the answers, from the first sample with a full memory behind it.
func Predict(ctx context.Context, each parallel.For, m *ident.Model, r Record) (*Prediction, error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	if err := r.check(); err != nil {
		return nil, err
	}
	u, y, err := conditionBoth(ctx, each, r, m)
	if err != nil {
		return nil, err
	}
	p := &Prediction{RateHz: m.RateHz, Stimulus: u, Response: y, Notes: extrapolation(m, u, "The stimulus")}
	if p.Linear, p.TDNN, err = m.Predict(ctx, each, u); err != nil {
		return nil, err
	}
	if !sameRate(r.Rate, m.RateHz) {
		p.Notes = append(p.Notes, fmt.Sprintf("The stimulus was resampled from %.6g Hz to the model's %.6g Hz.", r.Rate, m.RateHz))
	}
	if had, has := m.Stimulus.Unit, r.StimulusLabel.Unit; had != "" && has != "" && had != has {
		p.Notes = append(p.Notes, fmt.Sprintf("The stimulus is in %s, but the model was fitted to one in %s. It was not converted.", has, had))
	}
	if y != nil {
		if flat(r.Response) {
			return nil, errors.New("the response is flat, so a prediction of it has no NMSE")
		}
		if err := p.score(m); err != nil {
			return nil, err
		}
	}
	floats.AddConst(m.Stimulus.Mean, u)
	for _, x := range [][]float64{y, p.Linear, p.TDNN} {
		floats.AddConst(m.Response.Mean, x)
	}
	return p, nil
}

func (p *Prediction) score(m *ident.Model) error {
	first := m.Taps - 1
	if len(p.Response) < first+2 {
		return fmt.Errorf("the record is too short to score: %d samples at %g Hz, and the model needs %d", len(p.Response), m.RateHz, first+2)
	}
	y := slices.Clone(p.Response[first:])
	level := mean(y)
	floats.AddConst(-level, y)
	if m.Preprocessing.HighPassHz > 0 {
		p.Notes = append(p.Notes, "The high-pass filter removes the response's mean, so the predictions are centred on it too.")
	}
	nmse := func(predicted []float64) float64 {
		if m.Preprocessing.HighPassHz > 0 {
			floats.AddConst(level-mean(predicted[first:]), predicted)
		}
		centred := slices.Clone(predicted[first:])
		floats.AddConst(-level, centred)
		return ident.NMSE(y, centred)
	}
	if p.LinearNMSE, p.TDNNNMSE = nmse(p.Linear), nmse(p.TDNN); math.IsNaN(p.LinearNMSE) {
		return errors.New("the response is flat after the model's first memory, so a prediction of it has no NMSE")
	}
	return nil
}

// extrapolation warns of a centred stimulus that is often where training had few samples.
func extrapolation(m *ident.Model, u []float64, subject string) []string {
	beyond := floats.Count(func(v float64) bool { return math.Abs(v) > 2*m.Stimulus.SD }, u)
	if share := 100 * float64(beyond) / float64(len(u)); share > 20 {
		return []string{fmt.Sprintf("%s is beyond twice the training stimulus's SD for %.0f %% of the time, so the models are extrapolating.", subject, share)}
	}
	return nil
}
