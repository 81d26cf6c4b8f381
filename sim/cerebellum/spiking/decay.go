package spiking

import "math"

// Whatever decays would in time become subnormal, which slows a processor many
// times over. Every flushTicks, anything negligible becomes zero; in between,
// even the fastest decay falls only by a factor of 10⁸.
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

// clip keeps x in [0, limit]. Its branches are nearly always foreseen, so it
// is faster than min and max.
func clip(x, limit float64) float64 {
	if x < 0 {
		return 0
	}
	if x > limit {
		return limit
	}
	return x
}

// setting keeps a caller's number in [0, limit], and reads NaN as 0.
func setting(x, limit float64) float64 {
	if math.IsNaN(x) {
		return 0
	}
	return clip(x, limit)
}
