package ident

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// NMSE is 100·Σ(y − ŷ)²/Σy², in percent, for a centred y. It is NaN if y is all zero.
func NMSE(y, predicted []float64) float64 {
	power := floats.Dot(y, y)
	if power == 0 {
		return math.NaN()
	}
	sum := 0.0
	for i, v := range y {
		sum += (v - predicted[i]) * (v - predicted[i])
	}
	return 100 * sum / power
}
