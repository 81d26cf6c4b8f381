package bench

import (
	"errors"
	"time"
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
	commands, rebuilds, logs int
	changes, events, row     int
	reading                  time.Time
	frame                    []byte
}

// Watch adds a viewer, which must be closed.
func (b *Bench) Watch() (*Viewer, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.viewers) >= MaxViewers {
		return nil, errors.New("this bench is open in too many tabs; close one")
	}
	v := &Viewer{bench: b, ready: make(chan struct{}, 1)}
	b.viewers[v] = struct{}{}
	b.changed()
	return v, nil
}

// Close removes the viewer. The bench stops when it has none.
func (v *Viewer) Close() {
	b := v.bench
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.viewers, v)
	b.lastUsed = time.Now()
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
// newest frame, which is valid until the next call.
func (v *Viewer) Next() (*News, []byte) {
	b := v.bench
	b.mu.Lock()
	defer b.mu.Unlock()

	var news News
	if v.rebuilds != b.rebuilds {
		v.rebuilds, v.row = b.rebuilds, 0
		news.Layout = b.layout()
	}
	if restarted := v.logs != b.logs; restarted || v.events != len(b.plan.Events) {
		if restarted {
			v.events = 0
		}
		news.Marks = b.marksFrom(v.events)
		v.logs, v.events = b.logs, len(b.plan.Events)
	}
	if changes := len(b.plan.ChangesUntil(b.tick())); news.Layout != nil || v.commands != b.commands || v.changes != changes {
		v.commands, v.changes = b.commands, changes
		news.Status = b.status()
	}
	if now := time.Now(); news.Layout != nil || b.paused || now.Sub(v.reading) >= readingInterval {
		v.reading = now
		news.Readings = b.readings()
	}
	v.frame, v.row = b.appendFrame(v.frame[:0], v.row)
	if news.Layout == nil && news.Marks == nil && news.Status == nil && news.Readings == nil {
		return nil, v.frame
	}
	return &news, v.frame
}
