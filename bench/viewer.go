package bench

import (
	"errors"
	"reflect"
	"time"

	"computatrix/experiment"
	"computatrix/sim"
)

// MaxViewers is how many pages may show one bench at once.
const MaxViewers = 16

// readingInterval is as quick as changing numbers can be read.
const readingInterval = 250 * time.Millisecond

// Viewer is one page's place in a bench's output. The bench only wakes it, and
// the viewer fetches what it has missed, so a slow one delays nobody.
type Viewer struct {
	bench *Bench
	ready chan struct{}

	// What it has been sent, guarded by the bench's lock.
	commands, jumps, rewrites  int
	changes, events, row       int
	spikeRow                   int
	seriesRewrites, seriesSent int
	reading                    time.Time
	frame                      []byte
}

// Watch adds a viewer, which must be closed.
func (b *Bench) Watch() (*Viewer, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.viewers) >= MaxViewers {
		return nil, errors.New("this bench is open in too many tabs; close one")
	}
	v := &Viewer{bench: b, commands: -1, ready: make(chan struct{}, 1)}
	b.viewers[v] = struct{}{}
	b.viewing.Store(int32(len(b.viewers)))
	b.changed()
	return v, nil
}

// Close removes the viewer. The bench stops when it has none.
func (v *Viewer) Close() {
	b := v.bench
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.viewers, v)
	b.viewing.Store(int32(len(b.viewers)))
	b.changed()
}

// Ready delivers when Next has something new.
func (v *Viewer) Ready() <-chan struct{} { return v.ready }

func (v *Viewer) wake() {
	select {
	case v.ready <- struct{}{}:
	default:
	}
}

// Next returns the news since the last call, nil if there is none, and the
// newest frame, which is valid until the next call and nil during a seek.
func (v *Viewer) Next() (*News, []byte) {
	news, events, frame := v.gather()
	// Wording a long list takes time, which the bench need not wait for.
	if news.Marks != nil {
		news.Marks.List = marksOf(events)
	}
	if reflect.ValueOf(news).IsZero() {
		return nil, frame
	}
	return &news, frame
}

func (v *Viewer) gather() (news News, events []experiment.Event, frame []byte) {
	b := v.bench
	b.mu.Lock()
	defer b.mu.Unlock()

	if rewritten := v.rewrites != b.rewrites; rewritten || v.events != len(b.plan.Events) {
		if rewritten {
			v.events = 0
		}
		news.Marks, events = &Marks{Replace: rewritten}, b.plan.Events[v.events:]
		v.rewrites, v.events = b.rewrites, len(b.plan.Events)
	}
	if changes := len(b.plan.ChangesUntil(b.tick)); v.commands != b.commands || v.changes != changes {
		v.commands, v.changes = b.commands, changes
		news.Status = b.status()
	}
	if b.seeking {
		news.Seeking = new(b.seekProgress())
		return news, events, nil
	}
	if v.jumps != b.jumps {
		v.jumps, v.row, v.spikeRow = b.jumps, 0, 0
		news.Layout = b.layout()
	}
	if now := time.Now(); news.Layout != nil || b.paused || now.Sub(v.reading) >= readingInterval {
		v.reading = now
		news.Readings = b.readings()
		if detailed, ok := b.lanes[0].run.Simulation.(sim.Detailed); ok {
			news.Details = detailed.Details()
		}
	}
	news.Series = v.newSeries()
	v.frame, v.row = b.appendFrame(v.frame[:0], v.row)
	v.frame, v.spikeRow = b.appendSpikes(v.frame, v.spikeRow)
	return news, events, v.frame
}
