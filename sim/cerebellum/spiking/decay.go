package spiking

import "math"

// Whatever decays would in time become subnormal, which slows a processor many
// times over. Anything negligible is set to zero, every flushTicks or when a
// trace is rescaled; in between, the fastest decay falls by less than 10⁸.
const (
	flushTicks = 256
	negligible = 1e-30
)

// decayPerTick is exp(−h/τ).
func decayPerTick(tauMS float64) float64 { return math.Exp(-TickMS / tauMS) }

func flush(values []float64) {
	for i, value := range values {
		if math.Abs(value) < negligible {
			values[i] = 0
		}
	}
}

// clip keeps x in [0, limit]. Read as unsigned integers, positive floats keep
// their order and negative ones come after them, so one test passes nearly
// every x. NaN becomes 0.
func clip(x, limit float64) float64 {
	if math.Float64bits(x) <= math.Float64bits(limit) {
		return x
	}
	if x > 0 {
		return limit
	}
	return 0
}
