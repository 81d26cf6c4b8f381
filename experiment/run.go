package experiment

import "computatrix/sim"

// Run is a plan being carried out, with no clock. At any tick, the events of
// that tick have been applied.
type Run struct {
	Simulation sim.Simulation
	plan       *Plan
	tick       int
	applied    int // changes
}

// Start begins a run at tick 0.
func (p *Plan) Start() *Run {
	r := &Run{Simulation: p.origin.Clone()}
	r.Follow(p)
	return r
}

// Follow switches to a plan that agrees with the old one on all that has been
// applied so far, and applies what is due.
func (r *Run) Follow(p *Plan) {
	r.plan = p
	r.applyDue()
}

func (r *Run) applyDue() {
	for changes := r.plan.Changes; r.applied < len(changes) && changes[r.applied].Tick <= r.tick; r.applied++ {
		changes[r.applied].apply(r.Simulation)
	}
}

// Tick is the number of steps taken.
func (r *Run) Tick() int { return r.tick }

// Step advances by one tick.
func (r *Run) Step() {
	r.Simulation.Step()
	r.tick++
	r.applyDue()
}

// StepTo advances to a tick, unless the run is there or past it.
func (r *Run) StepTo(tick int) {
	for r.tick < tick {
		r.Step()
	}
}

// Measure advances to the end of a window, in seconds, and sums that window up.
func (r *Run) Measure(from, to float64) sim.Reading {
	r.StepTo(r.plan.TickOf(from))
	meter := r.Simulation.NewMeter()
	for end := r.plan.TickOf(to); r.tick < end; {
		r.Step()
		meter.Observe()
	}
	return meter.Reading()
}

// Clone returns an independent copy.
func (r *Run) Clone() *Run {
	clone := *r
	clone.Simulation = r.Simulation.Clone()
	return &clone
}
