package ident

import "math"

// NMSE is 100·Σ(y − ŷ)²/Σ(y − mean)², in percent. It is NaN if y never leaves the mean.
func NMSE(y, predicted []float64, mean float64) float64 {
	var missed, power float64
	for i, v := range y {
		missed += (v - predicted[i]) * (v - predicted[i])
		power += (v - mean) * (v - mean)
	}
	if power == 0 {
		return math.NaN()
	}
	return 100 * missed / power
}
