package analysis

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"computatrix/sim/reflex/ident"
)

// Plots are the curves that a page draws. The training curve is in Result.TDNN.
type Plots struct {
	Test     Trace    `json:"test"` // the test third
	Impulse  Impulse  `json:"impulse"`
	Spectrum Spectrum `json:"spectrum"`
}

// Trace is prediction over recording. With no response, that and the residuals are empty.
type Trace struct {
	Seconds        []float64 `json:"seconds"`
	Stimulus       []float64 `json:"stimulus"`
	Response       []float64 `json:"response"`
	Linear         []float64 `json:"linear"`
	TDNN           []float64 `json:"tdnn"`
	LinearResidual []float64 `json:"linear_residual"` // response − prediction
	TDNNResidual   []float64 `json:"tdnn_residual"`
}

// Impulse is each model's answer to a one-sample pulse, per unit of stimulus.
type Impulse struct {
	LagSeconds []float64 `json:"lag_seconds"`
	Linear     []float64 `json:"linear"`
	TDNN       []float64 `json:"tdnn"`
}

// Spectrum is each model's gain and phase within the stimulus's band, beyond which neither is known.
// The network's are for sines with the power of the training stimulus.
type Spectrum struct {
	Hz     []float64      `json:"hz"`
	Linear ident.Spectrum `json:"linear"`
	TDNN   ident.Spectrum `json:"tdnn"`
}

// MaxTracePoints bounds a Trace.
const MaxTracePoints = 4000

// Trace thins the prediction from a sample on. Keeping under one sample in five would draw
// aliases, so a long record is cut short instead.
func (p *Prediction) Trace(from int) Trace {
	var t Trace
	step := min(5, (len(p.Stimulus)-from+MaxTracePoints-1)/MaxTracePoints)
	for i := from; i < len(p.Stimulus) && len(t.Seconds) < MaxTracePoints; i += step {
		t.Seconds, t.Stimulus = append(t.Seconds, float64(i)/p.RateHz), append(t.Stimulus, p.Stimulus[i])
		t.Linear, t.TDNN = append(t.Linear, p.Linear[i]), append(t.TDNN, p.TDNN[i])
		if p.Response != nil {
			t.Response = append(t.Response, p.Response[i])
			t.LinearResidual = append(t.LinearResidual, p.Response[i]-p.Linear[i])
			t.TDNNResidual = append(t.TDNNResidual, p.Response[i]-p.TDNN[i])
		}
	}
	return t
}

// plotsOf takes a prediction that is still centred.
func plotsOf(m *ident.Model, trained []float64, centred *Prediction, cut int) *Plots {
	p := &Plots{Test: centred.Trace(cut), Impulse: Impulse{Linear: m.Linear.Weights, TDNN: m.TDNN.Impulse(m.Stimulus.SD)}}
	floats.AddConst(m.Stimulus.Mean, p.Test.Stimulus)
	for _, x := range [][]float64{p.Test.Response, p.Test.Linear, p.Test.TDNN} {
		floats.AddConst(m.Response.Mean, x)
	}
	for lag := range m.Taps {
		p.Impulse.LagSeconds = append(p.Impulse.LagSeconds, float64(lag)/m.RateHz)
	}
	const frequencies = 100
	top := bandEdge(trained) * m.RateHz
	hz := floats.Span(make([]float64, frequencies), top/frequencies, top)
	p.Spectrum = Spectrum{hz, m.Linear.Spectrum(hz, m.RateHz), m.TDNN.Spectrum(hz, m.RateHz, math.Sqrt2*m.Stimulus.SD)}
	return p
}
