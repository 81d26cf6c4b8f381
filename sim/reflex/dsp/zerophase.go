package dsp

import "math"

// Padding is the number of samples that a filter needs to forget how it started:
// three periods of its cutoff, which is 15 s for the paper's 0.2 Hz.
func Padding(cutoff, rate float64) int {
	return int(min(math.Round(3*rate/cutoff), math.MaxInt32))
}

// ZeroPhase filters forwards and then backwards, so that nothing is delayed and the
// gain is squared: 6 dB down at the cutoff. Each end is first extended by pad samples
// of its mirror image, or by as many as x has. The result is a new slice.
func (f Filter) ZeroPhase(x []float64, pad int) []float64 {
	n := len(x)
	if n == 0 {
		return nil
	}
	pad = max(0, min(pad, n-1))
	y := make([]float64, n+pad) // the left padding's output is never needed

	stream := f.Stream()
	stream.Settle(x[pad])
	for i := pad; i > 0; i-- {
		stream.Next(x[i])
	}
	for i, value := range x {
		y[i] = stream.Next(value)
	}
	for i := range pad {
		y[n+i] = stream.Next(x[n-2-i])
	}

	stream.Settle(y[len(y)-1])
	for i := len(y) - 1; i >= 0; i-- {
		y[i] = stream.Next(y[i])
	}
	return y[:n:n]
}
