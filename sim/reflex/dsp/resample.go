package dsp

import (
	"fmt"
	"math"
	"slices"
)

const (
	antiAliasOrder = 8
	// AntiAliasShare is the cutoff as a share of the new rate.
	AntiAliasShare = 0.4
)

// Resample returns x at a rate no higher than its own, starting at the same instant.
// What the new rate cannot carry is first removed, without delay.
func Resample(x []float64, from, to float64) ([]float64, error) {
	if !(to > 0 && to <= from) {
		return nil, fmt.Errorf("a new rate of %g Hz must be above 0 and at most the present %g Hz", to, from)
	}
	if to == from || len(x) == 0 {
		return slices.Clone(x), nil
	}
	cutoff := AntiAliasShare * to
	filter, err := LowPass(antiAliasOrder, cutoff, from)
	if err != nil {
		return nil, err
	}
	// So steep a filter rings for longer than Padding allows.
	return Interpolate(filter.ZeroPhase(x, 3*min(Padding(cutoff, from), len(x))), from, to), nil
}

// Interpolate returns x, which is not empty, at another rate. It filters nothing.
func Interpolate(x []float64, from, to float64) []float64 {
	stride := from / to
	y := make([]float64, int(float64(len(x)-1)/stride+1e-9)+1)
	for i := range y {
		y[i] = cubicAt(x, float64(i)*stride)
	}
	return y
}

// cubicAt evaluates the cubic through the four samples around a position.
func cubicAt(x []float64, position float64) float64 {
	last := len(x) - 1
	if last < 3 {
		i := min(int(position), last)
		return x[i] + (position-float64(i))*(x[min(i+1, last)]-x[i])
	}
	i := max(1, min(int(math.Floor(position)), last-2))
	t := position - float64(i)
	return (t+1)*(t-2)*((t-1)*x[i]-t*x[i+1])/2 + t*(t-1)*((t+1)*x[i+2]-(t-2)*x[i-1])/6
}
