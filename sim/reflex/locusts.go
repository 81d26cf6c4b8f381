package reflex

import (
	"fmt"
	"math"
)

const (
	longestDelayMS = 300
	// nerveSteps holds the longest extra delay and the slowest animal's own.
	nerveSteps = 256
)

// locusts is the synthetic preparation. All eight feel the same stimulus all the time,
// so that another animal, or the average, can be shown at any moment.
type locusts struct {
	animals [Animals]locust
	nerve   [nerveSteps]float64
	steps   uint

	shown       int
	averaged    bool
	delayMS     float64
	spontaneous float64
	kept        [partCount]float64
}

var _ Preparation = (*locusts)(nil)

// start brings in intact animals, with spontaneous movement that is new for each record of a seed.
func (l *locusts) start(seed, record uint64) {
	l.kept = [partCount]float64{1, 1, 1, 1}
	for i, t := range population {
		l.animals[i] = newLocust(t, seed, 1+record*Animals+uint64(i))
	}
}

func (l *locusts) Label() string {
	if l.averaged {
		return "the average of eight synthetic locusts"
	}
	return fmt.Sprint("synthetic locust ", l.shown+1)
}

func (l *locusts) StepSeconds() float64 { return stepSeconds }

func (l *locusts) Move(flexion float64) Sample {
	l.steps++
	l.nerve[l.steps%nerveSteps] = flexion / Span
	for i := range l.animals {
		animal := &l.animals[i]
		late := uint(math.Round((animal.conduction + l.delayMS/1000) * Rate))
		animal.step(l.nerve[(l.steps-late)%nerveSteps], &l.kept, l.spontaneous)
	}
	return Sample{flexion, l.read(response)}
}

// read gives a quantity of the animal shown, or its mean over all.
func (l *locusts) read(quantity int) float64 {
	if !l.averaged {
		return l.animals[l.shown].now[quantity]
	}
	sum := 0.0
	for i := range l.animals {
		sum += l.animals[i].now[quantity]
	}
	return sum / Animals
}
