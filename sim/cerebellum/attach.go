package cerebellum

import (
	"errors"

	"computatrix/sim"
)

// Attach gives a run that has not yet stepped another body, which should be near Wanted by the first step.
// The body is called only within a step. A clone of the run has the simulated body.
func Attach(simulation sim.Simulation, body Body) error {
	a, ok := simulation.(*arm)
	if !ok || a.steps > 0 || len(a.modules) > 1 {
		return errors.New("a real arm needs a fresh run of the arm, with one module")
	}
	a.modules[0].body = body
	return nil
}

// Wanted returns the angles that a run of the arm asks for. Within a step, they are that step's.
func Wanted(simulation sim.Simulation) Pair {
	a := simulation.(*arm)
	return a.planner.path().at(a.steps).angle
}
