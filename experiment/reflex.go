package experiment

import (
	"context"
	"maps"

	"computatrix/internal/parallel"
	"computatrix/sim/reflex"
)

// The lengths of the two records that identify a reflex, in seconds.
const (
	ReflexNoiseSeconds = 60
	ReflexSineSeconds  = 20
)

// ReflexExperiments returns the paper's two experiments, noise to fit and a sine to test,
// under the seed, settings and lesions of another. That is usually one from Plan.Afresh.
func ReflexExperiments(conditions Experiment) (noise, sine Experiment) {
	playing := func(title string, waveform reflex.Waveform, seconds float64) Experiment {
		e := Experiment{
			Format: Format, Model: reflex.Model.Name, Revision: reflex.Model.Revision, Title: title,
			Seed: conditions.Seed, Seconds: seconds, Set: map[string]float64{}, Events: conditions.Events,
		}
		maps.Copy(e.Set, conditions.Set)
		delete(e.Set, "hand")
		e.Set["stimulus"] = float64(waveform)
		return e
	}
	return playing("A synthetic locust's response to noise", reflex.Noise, ReflexNoiseSeconds),
		playing("A synthetic locust's response to a sine", reflex.Sine, ReflexSineSeconds)
}

// RecordReflex runs a plan of the reflex, and returns its stimulus and response.
func (p *Plan) RecordReflex(ctx context.Context, each parallel.For) (reflex.Record, error) {
	signals, err := p.RecordSignals(ctx, each, "stimulus", "response")
	if err != nil {
		return reflex.Record{}, err
	}
	return reflex.Record{Rate: Tidy(1 / p.StepSeconds()), Stimulus: signals[0], Response: signals[1]}, nil
}
