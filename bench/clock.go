package bench

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"
)

const (
	// FramesPerSecond is how often a running bench advances and wakes its viewers.
	FramesPerSecond = 30
	frameTime       = time.Second / FramesPerSecond
	// longestCatchUp keeps a stalled or sleeping server from racing afterwards.
	longestCatchUp = 500 * time.Millisecond
)

// clock exists only while the bench runs, so an unwatched bench costs no CPU.
type clock struct {
	stop chan struct{}
	last time.Time
	owed float64 // part of a tick
}

func (b *Bench) runClock(run bool) {
	switch running := b.clock.stop != nil; {
	case run && !running:
		b.clock = clock{stop: make(chan struct{}), last: time.Now()}
		go b.keepTime(b.clock.stop)
	case running && !run:
		close(b.clock.stop)
		b.clock.stop = nil
	}
}

func (b *Bench) keepTime(stop chan struct{}) {
	ticker := time.NewTicker(frameTime)
	defer ticker.Stop()
	for {
		if b.frame(stop) {
			continue
		}
		select {
		case <-stop:
			return
		case <-ticker.C:
		}
	}
}

// frame does one frame's work, and reports whether a seek has more to do. A long
// seek comes in slices, so that commands get through and progress shows.
func (b *Bench) frame(stop chan struct{}) (more bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.clock.stop != stop {
		return false
	}
	defer b.changed()
	defer b.wakeViewers()
	defer b.survive()

	now := time.Now()
	if b.seeking {
		b.seeking = !b.approach(now.Add(frameTime))
		b.clock.last = time.Now()
		return b.seeking
	}
	b.clock.owed += min(now.Sub(b.clock.last), longestCatchUp).Seconds() * b.speed / b.plan.StepSeconds()
	ticks := int(b.clock.owed)
	b.clock.last, b.clock.owed = now, b.clock.owed-float64(ticks)
	b.advance(ticks)
	for _, l := range b.lanes {
		l.advanceTo(b.tick)
	}
	if err := b.lanes[0].run.Failure(); err != nil {
		b.halt(err.Error())
	}
	return false
}

// approach steps the lanes towards the present, and reports whether they got there in time.
func (b *Bench) approach(deadline time.Time) bool {
	stepsPerLook := b.plan.StepsPerTurn()
	for _, l := range b.lanes {
		for {
			if l.advanceTo(min(b.tick, l.run.Tick()+stepsPerLook)); l.run.Tick() == b.tick {
				break
			}
			if time.Now().After(deadline) {
				return false
			}
		}
	}
	return true
}

// survive keeps a fault in a model from ending anyone else's bench. The
// experiment stays, back at its start.
func (b *Bench) survive() {
	if fault := recover(); fault != nil {
		slog.Error("a simulation failed", "fault", fault, "stack", string(debug.Stack()))
		start := b.moment
		start.tick = 0
		b.jump(start)
		b.halt(fmt.Sprintf("the simulation failed (%v) and went back to its start", fault))
	}
}
