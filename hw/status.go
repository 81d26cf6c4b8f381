package hw

import (
	"slices"
	"sync"
	"time"
)

// Status is a station at one moment.
type Status struct {
	State State
	// Problem says why the link is down, and Stopped why the last run ended.
	Problem string
	Stopped error
	// Unconfirmed says that the last stop may not have reached the devices, which have not answered since.
	Unconfirmed bool
	Channels    []Channel
}

// Timing describes the latest cycles of a run.
type Timing struct {
	Hz float64
	// Jitter is how far from nominal 99 % of the periods stay.
	Jitter time.Duration
}

// board is what a station shows.
type board struct {
	mu        sync.Mutex
	status    Status
	periods   periods
	heard     time.Time
	recording *Recording
}

func (b *board) update(change func(*board)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change(b)
}

// Status returns the station as it is now. Its channels are shared: do not change them.
func (s *Station) Status() (status Status) {
	s.shown.update(func(b *board) { status = b.status })
	return status
}

// Timing returns that of the present or latest run.
func (s *Station) Timing() Timing {
	var latest periods
	s.shown.update(func(b *board) { latest = b.periods })
	return latest.timing(s.Period)
}

// Recording returns the present or latest run's, or nil.
func (s *Station) Recording() (recording *Recording) {
	s.shown.update(func(b *board) { recording = b.recording })
	return recording
}

// periods is a ring of the latest times between cycles.
type periods struct {
	ring  [1500]time.Duration
	count int
}

func (p *periods) add(period time.Duration) {
	p.ring[p.count%len(p.ring)] = period
	p.count++
}

// timing uses the ring up.
func (p *periods) timing(nominal time.Duration) Timing {
	kept := p.ring[:min(p.count, len(p.ring))]
	if len(kept) == 0 {
		return Timing{}
	}
	var total time.Duration
	for i, period := range kept {
		total += period
		kept[i] = (period - nominal).Abs()
	}
	slices.Sort(kept)
	return Timing{Hz: float64(len(kept)) / total.Seconds(), Jitter: kept[(99*len(kept)+99)/100-1]}
}
