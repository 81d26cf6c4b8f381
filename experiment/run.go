package experiment

import (
	"context"

	"computatrix/sim"
)

// Run is a plan being carried out, with no clock. At any tick, the events of
// that tick have been applied.
type Run struct {
	Simulation sim.Simulation
	plan       *Plan
	tick       int
	applied    int  // changes
	spared     bool // from damage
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
		if c := &changes[r.applied]; !c.Damage || !r.spared {
			c.apply(r.Simulation)
		}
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

// Advance is StepTo for long stretches: it stops with an error when ctx ends.
func (r *Run) Advance(ctx context.Context, tick int) error { return r.advance(ctx, tick, nil) }

func (r *Run) advance(ctx context.Context, tick int, meter sim.Meter) error {
	const stepsPerCheck = 1024
	for r.tick < tick {
		if r.tick%stepsPerCheck == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		if r.Step(); meter != nil {
			meter.Observe()
		}
	}
	return nil
}

// Measure advances to the end of a window, in seconds, and sums that window up.
func (r *Run) Measure(ctx context.Context, from, to float64) (sim.Reading, error) {
	if err := r.Advance(ctx, r.plan.TickOf(from)); err != nil {
		return sim.Reading{}, err
	}
	meter := r.Simulation.NewMeter()
	if err := r.advance(ctx, r.plan.TickOf(to), meter); err != nil {
		return sim.Reading{}, err
	}
	return meter.Reading(), nil
}

// Clone returns an independent copy.
func (r *Run) Clone() *Run {
	clone := *r
	clone.Simulation = r.Simulation.Clone()
	return &clone
}
