// Package bench runs one experiment against the wall clock: commands come in,
// and frames go out to any number of viewers.
package bench

import (
	"sync"
	"time"

	"computatrix/experiment"
)

// Bench is one live experiment. Its methods are safe for concurrent use.
type Bench struct {
	setup *Setup

	mu     sync.Mutex
	plan   *experiment.Plan
	lane   *lane
	clock  clock
	paused bool
	speed  float64

	viewers  map[*Viewer]struct{}
	lastUsed time.Time
	// These count changes, so that each viewer can tell what it has missed.
	commands, rebuilds, logs int
}

// New returns a bench at the end of the setup's opening experiment.
func New(setup *Setup) *Bench {
	b := &Bench{setup: setup, speed: 1, viewers: map[*Viewer]struct{}{}, lastUsed: time.Now()}
	b.load(setup.Opening, setup.Opening.EndTick())
	return b
}

// load puts another experiment on the bench.
func (b *Bench) load(plan *experiment.Plan, tick int) {
	b.plan = plan.Until(plan.EndTick()) // a copy of our own to append to
	b.lane = newLane(b.plan, b.setup.traced)
	b.lane.advanceTo(tick)
	b.rebuilds++
	b.logs++
}

func (b *Bench) tick() int { return b.lane.run.Tick() }

// advance steps forward, and pauses at the limit of an experiment's length.
func (b *Bench) advance(ticks int) {
	last := b.plan.LastTick()
	b.lane.advanceTo(min(b.tick()+ticks, last))
	if b.tick() == last {
		b.paused = true
		b.commands++
	}
}

// Snapshot is a bench at one moment.
type Snapshot struct {
	// Plan is the whole experiment so far. It reproduces the bench without a clock.
	Plan *experiment.Plan
	Tick int
	// Variants are the runs shown beside it, such as the intact twin.
	Variants []experiment.Variant
}

// Snapshot returns the bench as it is now.
func (b *Bench) Snapshot() Snapshot {
	b.mu.Lock()
	defer b.mu.Unlock()
	return Snapshot{Plan: b.plan.Until(b.endTick()), Tick: b.tick()}
}

func (b *Bench) endTick() int { return max(b.plan.EndTick(), b.tick()) }

// changed follows every change: it starts or stops the clock and wakes the viewers.
func (b *Bench) changed() {
	b.runClock(len(b.viewers) > 0 && !b.paused)
	for v := range b.viewers {
		v.wake()
	}
}
