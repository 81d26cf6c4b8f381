package bench

import (
	"slices"

	"computatrix/experiment"
)

const (
	// A lane copies its state every firstSpacing seconds. At mostCopies it drops
	// every other copy and doubles the spacing, which bounds its memory.
	firstSpacing = 10
	mostCopies   = 128
)

// lane is one run of the bench's experiment, with its latest samples and copies of its past.
type lane struct {
	// variant is nil for the experiment itself.
	variant *experiment.Variant
	run     *experiment.Run
	trace   *trace
	series  series
	spikes  spikeRing
	// copies[i] is the run at tick (i+1) × spacing.
	copies  []*experiment.Run
	spacing int
}

// restart resumes from the last copy before an empty trace begins, forgetting
// those that the plan has outdated.
func (l *lane) restart(plan *experiment.Plan, keepBefore int, t *trace) {
	l.keepPast(plan, keepBefore)
	if len(l.copies) == 0 {
		l.spacing = plan.TickOf(firstSpacing)
	}
	l.trace = t
	switch earlier := min(len(l.copies), t.nextTick()/l.spacing); {
	case earlier > 0:
		l.run = l.copies[earlier-1].Clone()
	case l.variant != nil:
		l.run = plan.StartVariant(*l.variant)
	default:
		l.run = plan.Start()
	}
}

// keepPast drops the copies and samples from a tick on. The other copies let go of their old plan.
func (l *lane) keepPast(plan *experiment.Plan, before int) {
	l.series.keep(before)
	l.copies = slices.DeleteFunc(l.copies, func(c *experiment.Run) bool { return c.Tick() >= before })
	for _, c := range l.copies {
		c.Follow(plan)
	}
}

func (l *lane) advanceTo(tick int) {
	for {
		nextCopy := (len(l.copies) + 1) * l.spacing
		l.run.StepTo(min(tick, nextCopy, l.trace.nextTick(), l.series.nextTick()))
		if l.run.Tick() == l.trace.nextTick() {
			if l.variant == nil {
				l.spikes.record(l.trace.next, l.run.Simulation)
			}
			l.trace.record(l.run.Simulation)
		}
		if l.run.Tick() == l.series.nextTick() {
			l.series.record(l.run.Simulation)
		}
		if l.run.Tick() == nextCopy {
			l.keepCopy()
		}
		if l.run.Tick() >= tick {
			return
		}
	}
}

func (l *lane) keepCopy() {
	l.copies = append(l.copies, l.run.Clone())
	if len(l.copies) == mostCopies {
		l.spacing *= 2
		l.copies = slices.DeleteFunc(l.copies, func(c *experiment.Run) bool { return c.Tick()%l.spacing != 0 })
	}
}
