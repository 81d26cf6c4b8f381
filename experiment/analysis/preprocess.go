package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"computatrix/internal/parallel"
	"computatrix/recording"
	"computatrix/sim/reflex/dsp"
	"computatrix/sim/reflex/ident"
)

// condition removes a channel's mean, brings it from a rate to the model's, and high-passes it.
func condition(x []float64, mean, rate float64, m *ident.Model) (out []float64, err error) {
	out = slices.Clone(x)
	floats.AddConst(-mean, out)
	switch {
	case sameRate(rate, m.RateHz):
	case rate < m.RateHz:
		out, err = upsample(out, rate, m.RateHz)
	default:
		out, err = dsp.Resample(out, rate, m.RateHz)
	}
	cutoff := m.Preprocessing.HighPassHz
	if err != nil || cutoff == 0 {
		return out, err
	}
	filter, err := dsp.HighPass(filterOrder, cutoff, m.RateHz)
	if err != nil {
		return nil, err
	}
	return filter.ZeroPhase(out, dsp.Padding(cutoff, m.RateHz)), nil
}

// conditionBoth treats both channels alike. A record with no response gives no y.
func conditionBoth(ctx context.Context, each parallel.For, r Record, m *ident.Model) (u, y []float64, err error) {
	err = each(ctx, 2, func(_ context.Context, i int) (err error) {
		if i == 0 {
			u, err = condition(r.Stimulus, m.Stimulus.Mean, r.Rate, m)
		} else if len(r.Response) > 0 {
			y, err = condition(r.Response, m.Response.Mean, r.Rate, m)
		}
		return err
	})
	return u, y, err
}

// upsample follows a Catmull–Rom spline, whose slope, unlike a polygon's, has no jumps.
func upsample(x []float64, from, to float64) ([]float64, error) {
	count := math.Floor(float64(len(x)-1)*to/from+1e-9) + 1
	if count > recording.MaxRows {
		return nil, fmt.Errorf("at the model's %g Hz the stimulus would have %.4g samples; allowed: %d", to, count, recording.MaxRows)
	}
	at := func(i int) float64 { return x[min(max(i, 0), len(x)-1)] }
	out := make([]float64, int(count))
	for k := range out {
		whole, f := math.Modf(float64(k) * from / to)
		i := int(whole)
		a, b, c, d := at(i-1), at(i), at(i+1), at(i+2)
		out[k] = b + f/2*(c-a+f*(2*a-5*b+4*c-d+f*(3*(b-c)+d-a)))
	}
	return out, nil
}

func mean(x []float64) float64 { return floats.Sum(x) / float64(len(x)) }

func rms(x []float64) float64 { return math.Sqrt(floats.Dot(x, x) / float64(len(x))) }

func flat(x []float64) bool {
	return !slices.ContainsFunc(x, func(v float64) bool { return v != x[0] })
}
