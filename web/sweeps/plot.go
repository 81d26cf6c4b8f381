package sweeps

import (
	"fmt"
	"math"

	"computatrix/experiment"
	"computatrix/experiment/sweep"
	"computatrix/web/plot"
)

func (v view) xScale() plot.Scale {
	values := v.outcome.Values
	low, high := min(values[0], values[len(values)-1]), max(values[0], values[len(values)-1])
	span := max(high-low, 1e-6)
	margin, step := span/float64(len(values)-1)/2, plot.TickStep(span)
	if v.outcome.varied().Whole {
		step = max(step, 1)
	}
	return plot.Scale{From: low - margin, To: high + margin, Ticks: plot.TicksWithin(low, high, step)}
}

// yScale includes zero, so that a small effect looks small.
func (v view) yScale() plot.Scale {
	if v.measured().Circular {
		return plot.Scale{From: 1, To: 0, Ticks: plot.TicksWithin(0, 1, 0.25)}
	}
	if v.measured().Log {
		return v.logScale()
	}
	var low, high float64
	include := func(x float64) {
		if plot.Defined(x) {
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
	return plot.Linear(low, high).Upward()
}

// logScale spans the whole decades that hold every run.
func (v view) logScale() plot.Scale {
	var values []float64
	for _, point := range v.outcome.Points {
		for _, reading := range point.Readings {
			values = append(values, reading.Values[v.measure])
		}
	}
	return plot.Decades(values).Upward()
}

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

func zonesOf(line []sweep.Point, x plot.Scale) []zone {
	var zones []zone
	width := 1 / float64(len(line))
	for _, point := range line {
		name, left := point.Behaviours()[0].Name, x.Share(point.Value)-width/2
		if last := len(zones) - 1; last >= 0 && zones[last].name == name {
			zones[last] = zone{name, min(left, zones[last].left), zones[last].width + width}
		} else {
			zones = append(zones, zone{name, left, width})
		}
	}
	return zones
}
