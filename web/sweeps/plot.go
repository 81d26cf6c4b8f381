package sweeps

import (
	"fmt"
	"math"

	"computatrix/experiment"
	"computatrix/experiment/sweep"
)

// scale places values in percent of the plot, so that it fits any screen with its text unscaled.
type scale struct {
	// from is at 0 % and to at 100 %.
	from, to float64
	ticks    []float64
	log      bool
}

// share puts what a log scale cannot show at its foot.
func (s scale) share(x float64) float64 {
	if s.log {
		return math.Log(max(x, min(s.from, s.to))/s.from) / math.Log(s.to/s.from)
	}
	return (x - s.from) / (s.to - s.from)
}

func (s scale) at(x float64) string { return percent(min(max(s.share(x), 0), 1)) }
func percent(share float64) string  { return fmt.Sprintf("%.2f%%", 100*share) }

// tickStep is 1, 2 or 5 times a power of ten, and cuts a span into at most seven.
func tickStep(span float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(span / 7))))
	for _, multiple := range []float64{1, 2, 5} {
		if span/(multiple*power) <= 7 {
			return multiple * power
		}
	}
	return 10 * power
}

func ticksWithin(low, high, step float64) []float64 {
	const slack = 1e-9
	var ticks []float64
	for n := math.Ceil(low/step - slack); n <= high/step+slack; n++ {
		ticks = append(ticks, n*step+0) // + 0 turns −0 into 0
	}
	return ticks
}

func (v view) xScale() scale {
	values := v.outcome.Values
	low, high := min(values[0], values[len(values)-1]), max(values[0], values[len(values)-1])
	span := max(high-low, 1e-6)
	margin, step := span/float64(len(values)-1)/2, tickStep(span)
	if v.outcome.varied().Whole {
		step = max(step, 1)
	}
	return scale{from: low - margin, to: high + margin, ticks: ticksWithin(low, high, step)}
}

// yScale includes zero, so that a small effect looks small.
func (v view) yScale() scale {
	if v.measured().Circular {
		return scale{from: 1, to: 0, ticks: ticksWithin(0, 1, 0.25)}
	}
	if v.measured().Log {
		return v.logScale()
	}
	var low, high float64
	include := func(x float64) {
		if defined(x) {
			low, high = min(low, x), max(high, x)
		}
	}
	for _, point := range v.outcome.Points {
		s := point.Summary(v.measure)
		include(s.Mean + s.SD)
		for _, reading := range point.Readings {
			include(reading.Values[v.measure])
		}
	}
	if high-low < 1e-9 {
		high = low + 1
	}
	step := tickStep(high - low)
	low, high = math.Floor(low/step)*step, math.Ceil(high/step)*step
	return scale{from: high, to: low, ticks: ticksWithin(low, high, step)}
}

// logScale spans the whole decades that hold every run.
func (v view) logScale() scale {
	low, high := math.Inf(1), math.Inf(-1)
	for _, point := range v.outcome.Points {
		for _, reading := range point.Readings {
			if x := reading.Values[v.measure]; defined(x) && x > 0 {
				low, high = min(low, math.Floor(math.Log10(x))), max(high, math.Floor(math.Log10(x))+1)
			}
		}
	}
	if low > high {
		low, high = -1, 0
	}
	s := scale{from: math.Pow(10, high), to: math.Pow(10, low), log: true}
	for power := low; power <= high; power++ {
		s.ticks = append(s.ticks, math.Pow(10, power))
	}
	return s
}

func defined(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// joined leaves a gap where a mean is missing, or goes round the end of the cycle.
func (v view) joined(a, b sweep.Summary) bool {
	return a.N > 0 && b.N > 0 && (!v.measured().Circular || math.Abs(a.Mean-b.Mean) <= 0.5)
}

// typicalRun is the run nearest to a point's mean.
func (v view) typicalRun(point sweep.Point) int {
	mean, typical, least := point.Summary(v.measure).Mean, 0, math.Inf(1)
	for run, reading := range point.Readings {
		if distance := math.Abs(sweep.Difference(reading.Values[v.measure], mean, v.measured().Circular)); distance < least {
			typical, least = run, distance
		}
	}
	return typical
}

func (v view) pointLabel(point sweep.Point) string {
	value := "undefined"
	if s := point.Summary(v.measure); s.N > 0 {
		value = experiment.WithUnit(withSpread(s, v.measured()), v.measured().Unit)
	}
	return fmt.Sprintf("%s, %s: %s (%s)", point.Series.Label, v.outcome.at(point.Value), value, tally(point))
}

func (v view) runLabel(point sweep.Point, run int) string {
	reading := point.Readings[run]
	value := experiment.WithUnit(fixed(reading.Values[v.measure], v.measured()), v.measured().Unit)
	return fmt.Sprintf("%s, %s, seed %d: %s (%s)", point.Series.Label, v.outcome.at(point.Value), point.Seed(run), value, reading.Name)
}

// zone is a stretch of the x axis with one commonest behaviour, in shares of the width.
type zone struct {
	name        string
	left, width float64
}

func zonesOf(line []sweep.Point, x scale) []zone {
	var zones []zone
	width := 1 / float64(len(line))
	for _, point := range line {
		name, left := point.Behaviours()[0].Name, x.share(point.Value)-width/2
		if last := len(zones) - 1; last >= 0 && zones[last].name == name {
			zones[last] = zone{name, min(left, zones[last].left), zones[last].width + width}
		} else {
			zones = append(zones, zone{name, left, width})
		}
	}
	return zones
}
