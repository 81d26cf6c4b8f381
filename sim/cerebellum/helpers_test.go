package cerebellum

import (
	"slices"

	"computatrix/sim"
)

type values = map[string]float64

func parameter(name string) int {
	return slices.IndexFunc(Model.Parameters, func(p sim.Parameter) bool { return p.Name == name })
}

func part(name string) int {
	return slices.IndexFunc(Model.Parts, func(p sim.Part) bool { return p.Name == name })
}

func armWith(seed uint64, set values) *arm {
	start := Model.Defaults()
	for name, value := range set {
		start[parameter(name)] = value
	}
	return Model.Start(seed, start).(*arm)
}

func (a *arm) read(name string) float64 {
	return a.Signal(slices.IndexFunc(Model.Signals, func(s sim.Signal) bool { return s.Name == name }))
}

func (a *arm) act(name string, arguments ...float64) {
	a.Do(slices.IndexFunc(Model.Actions, func(action sim.Action) bool { return action.Name == name }), 0, arguments)
}

// goRound takes some circles, and returns the nMSE of the last.
func goRound(s sim.Simulation, circles int) float64 {
	for range circles * StepsPerCircle {
		s.Step()
	}
	return s.Recent().Values[0]
}

func allSignals(s sim.Simulation) []float64 {
	signals := make([]float64, len(Model.Signals))
	for i := range signals {
		signals[i] = s.Signal(i)
	}
	return signals
}

var triangle = []float64{-30, -20, 30, -20, 0, 35}
