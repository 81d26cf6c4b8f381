package analysis

import (
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/dsp/window"
	"gonum.org/v1/gonum/floats"
)

// bandEdge is the frequency, in cycles per sample, below which 99.5 % of u's variance lies.
func bandEdge(u []float64) float64 {
	const segments, longest = 16, 4096
	n := longest
	for n > len(u) {
		n /= 2
	}
	transform, power, level := fourier.NewFFT(n), make([]float64, n/2+1), mean(u)
	for s := range segments {
		segment := slices.Clone(u[s*(len(u)-n)/(segments-1):][:n])
		floats.AddConst(-level, segment)
		for k, c := range transform.Coefficients(nil, window.Hann(segment)) {
			power[k] += real(c)*real(c) + imag(c)*imag(c)
		}
	}
	floats.CumSum(power, power)
	edge, _ := slices.BinarySearch(power, 0.995*power[n/2])
	return float64(max(edge, 1)) / float64(n)
}
