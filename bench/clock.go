package bench

import "time"

const (
	// FramesPerSecond is how often a running bench advances and wakes its viewers.
	FramesPerSecond = 30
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
	ticker := time.NewTicker(time.Second / FramesPerSecond)
	defer ticker.Stop()
	for {
		select {
		case <-stop:
			return
		case <-ticker.C:
			b.frame(stop)
		}
	}
}

func (b *Bench) frame(stop chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.clock.stop != stop {
		return
	}
	now := time.Now()
	b.clock.owed += min(now.Sub(b.clock.last), longestCatchUp).Seconds() * b.speed / b.plan.StepSeconds()
	ticks := int(b.clock.owed)
	b.clock.last, b.clock.owed = now, b.clock.owed-float64(ticks)
	b.advance(ticks)
	b.changed()
}
