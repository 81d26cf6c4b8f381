package bench

import "computatrix/experiment"

// lane is one run of the bench's experiment, with its latest samples.
type lane struct {
	run   *experiment.Run
	trace *trace
}

func newLane(plan *experiment.Plan, traced []int) *lane {
	l := &lane{run: plan.Start(), trace: newTrace(plan, traced)}
	l.trace.record(l.run.Simulation)
	return l
}

func (l *lane) advanceTo(tick int) {
	for l.trace.nextTick() <= tick {
		l.run.StepTo(l.trace.nextTick())
		l.trace.record(l.run.Simulation)
	}
	l.run.StepTo(tick)
}
