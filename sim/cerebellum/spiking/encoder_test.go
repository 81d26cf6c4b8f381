package spiking

import (
	"math"
	"slices"
	"testing"
)

// countSpikes runs an encoder for a second.
func countSpikes(e *Encoder) (fibres [MaxFibres]float64, climbing [Cells]float64) {
	in := make([]In, TickRate)
	e.Encode(in)
	for _, spikes := range in {
		for k := range fibres {
			fibres[k] += float64(spikes.Fibres >> k & 1)
		}
		for i := range climbing {
			climbing[i] += float64(spikes.Climbing >> i & 1)
		}
	}
	return fibres, climbing
}

func TestFibresShare2400HzByTheEighthPower(t *testing.T) {
	e := NewEncoder(seeded(1))
	for _, c := range []struct{ activations, hz []float64 }{
		{nil, nil},
		{[]float64{0.3}, []float64{2400}},
		{[]float64{1, 0.5}, []float64{2400 * 256.0 / 257, 2400.0 / 257}},
		{[]float64{1e-300, 1e-300, 0}, []float64{1200, 1200}},
		{[]float64{0, 0}, nil},
		{[]float64{math.NaN(), -1, math.Inf(1), 0.5}, []float64{0, 0, 0, 2400}},
		{slices.Repeat([]float64{1}, MaxFibres+5), slices.Repeat([]float64{37.5}, MaxFibres)},
		{[]float64{1}, []float64{2400}},
	} {
		e.SetActivations(c.activations)
		var want [MaxFibres]float64
		copy(want[:], c.hz)
		got, _ := countSpikes(e)
		for k := range want {
			wantNear(t, "rate", e.fibres[k].rate(), want[k], 1e-9)
			wantNear(t, "spike count", got[k], want[k], min(1, want[k]))
		}
	}
}

func TestFibreRatesRefreshEvery15Ticks(t *testing.T) {
	e := NewEncoder(seeded(1))
	e.Encode(make([]In, 20))
	e.SetActivations([]float64{1})
	e.Encode(make([]In, 10))
	wantNear(t, "rate after 30 ticks", e.fibres[0].rate(), 0, 0)
	e.Encode(make([]In, 1))
	wantNear(t, "rate after 31 ticks", e.fibres[0].rate(), 2400, 1e-9)
}

func TestClimbingFibresFollowFeedbackAndLesion(t *testing.T) {
	for _, c := range []struct{ torque, olive, plus, minus float64 }{
		{0, 1, 50, 50}, {0.2, 1, 70, 30}, {-1.5, 1, 0, 100}, {0.2, 0.5, 35, 15}, {0.2, 0, 0, 0},
		{math.NaN(), 1, 50, 50}, {math.Inf(1), 7, 100, 0},
	} {
		e := NewEncoder(seeded(1))
		e.SetFeedback(c.torque)
		e.SetOliveIntact(c.olive)
		_, got := countSpikes(e)
		for i := range got {
			want := []float64{c.plus, c.minus}[i/CellsPerChannel]
			wantNear(t, "rate", e.climbing[i].rate(), want, 1e-9)
			wantNear(t, "spike count", got[i], want, min(1, want))
		}
	}
}
