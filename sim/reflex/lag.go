package reflex

import "math"

// smoothing is the share of the way to its input that a first-order lag goes in one step.
func smoothing(tau, step float64) float64 { return -math.Expm1(-step / tau) }

// approach is one step of a first-order lag. It arrives in the end, where a pure
// decay would sink into subnormal numbers and slow every step.
func approach(value, target, share float64) float64 {
	if math.Abs(target-value) < 1e-12 {
		return target
	}
	return value + share*(target-value)
}
