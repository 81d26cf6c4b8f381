// Package plot draws plots in a page, as SVG that takes its colours from the stylesheet.
package plot

import (
	"fmt"
	"math"
	"strconv"
)

// Scale places values in percent of the plot, so that it fits any screen with its text unscaled.
type Scale struct {
	// From is at 0 % and To at 100 %.
	From, To float64
	Ticks    []float64
	Log      bool
}

// Linear is the round scale that holds low and high.
func Linear(low, high float64) Scale {
	if high-low <= 1e-9*math.Abs(high) {
		high = low + max(1, math.Abs(low))
	}
	step := TickStep(high - low)
	low, high = math.Floor(low/step)*step, math.Ceil(high/step)*step
	return Scale{From: low, To: high, Ticks: TicksWithin(low, high, step)}
}

// Decades is the logarithmic scale of whole decades that holds the values above zero.
func Decades(values []float64) Scale {
	low, high := math.Inf(1), math.Inf(-1)
	for _, x := range values {
		if Defined(x) && x > 0 {
			low, high = min(low, math.Floor(math.Log10(x))), max(high, math.Floor(math.Log10(x))+1)
		}
	}
	if low > high {
		low, high = -1, 0
	}
	s := Scale{From: math.Pow(10, low), To: math.Pow(10, high), Log: true}
	for power := low; power <= high; power++ {
		s.Ticks = append(s.Ticks, math.Pow(10, power))
	}
	return s
}

// Upward turns a scale round for the y axis, since SVG counts from the top.
func (s Scale) Upward() Scale {
	s.From, s.To = s.To, s.From
	return s
}

// Share is how far along a value lies. What a log scale cannot show is at its foot.
func (s Scale) Share(x float64) float64 {
	if s.Log {
		return math.Log(max(x, min(s.From, s.To))/s.From) / math.Log(s.To/s.From)
	}
	return (x - s.From) / (s.To - s.From)
}

// At is a value's coordinate, kept inside the plot.
func (s Scale) At(x float64) string { return Percent(min(max(s.Share(x), 0), 1)) }

// Percent writes a share as a coordinate.
func Percent(share float64) string { return fmt.Sprintf("%.2f%%", 100*share) }

// Defined reports whether a value can be drawn.
func Defined(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// TickStep is 1, 2 or 5 times a power of ten, and cuts a span into at most seven.
func TickStep(span float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(span / 7))))
	for _, multiple := range []float64{1, 2, 5} {
		if span/(multiple*power) <= 7 {
			return multiple * power
		}
	}
	return 10 * power
}

// TicksWithin lists the multiples of step from low to high.
func TicksWithin(low, high, step float64) []float64 {
	const slack = 1e-9
	var ticks []float64
	for n := math.Ceil(low/step - slack); n <= high/step+slack; n++ {
		ticks = append(ticks, n*step+0) // + 0 turns −0 into 0
	}
	return ticks
}

// tickLabel hides the rounding error of a multiple.
func tickLabel(x float64) string { return strconv.FormatFloat(x, 'g', 6, 64) }
