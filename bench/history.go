package bench

import (
	"errors"
	"slices"
	"time"

	"computatrix/experiment"
)

const (
	mostUndos = 50
	// mostUndoChanges bounds the memory of long experiments kept for undoing.
	mostUndoChanges = 2 * experiment.MaxChanges
	// longestDragPause is the wall time within which moves of one control are undone together.
	longestDragPause = time.Second
)

// history holds the moments that undo returns to, newest last.
type history struct {
	moments []moment
	// last is the newest intervention, while a drag may still be adding to it.
	last   experiment.Event
	lastAt time.Time
}

func (h *history) push(m moment) {
	h.moments, h.lastAt = append(h.moments, m), time.Time{}
	changes := 0
	for i, kept := range slices.Backward(h.moments) {
		if changes += len(kept.plan.Changes); changes > mostUndoChanges || len(h.moments)-i > mostUndos {
			h.moments = slices.Delete(h.moments, 0, i+1)
			return
		}
	}
}

// pushEvent keeps the moment before an intervention, unless that only continues a drag.
func (h *history) pushEvent(before moment, e experiment.Event) {
	e.At = 0 // Only wall time tells a drag, since the bench may run at any speed.
	if time.Since(h.lastAt) > longestDragPause || !e.Continues(h.last) {
		h.push(before)
	}
	h.last, h.lastAt = e, time.Now()
}

func (b *Bench) undo() error {
	h := &b.history
	n := len(h.moments)
	if n == 0 {
		return errors.New("there is nothing to undo")
	}
	to := h.moments[n-1]
	h.moments, h.lastAt = slices.Delete(h.moments, n-1, n), time.Time{}
	b.note = ""
	b.jump(to)
	return nil
}

// Open puts an experiment on the bench and plays it from its start. Undo brings back what was there.
func (b *Bench) Open(plan *experiment.Plan) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.open(plan, plan.EndTick(), "")
	b.speed = 1
	b.commands++
	b.changed()
}

func (b *Bench) open(plan *experiment.Plan, end int, comparison string) {
	b.history.push(b.moment)
	b.paused, b.note = false, plan.RevisionNote()
	b.jump(moment{plan: plan.Current(), end: end, comparison: comparison})
}

// branch forgets what came after the present.
func (b *Bench) branch() {
	if b.plan.LastChangeTick() > b.tick {
		b.plan = b.plan.Until(b.tick)
		b.rewrites++
	}
	b.end = b.tick
	for _, l := range b.lanes {
		l.keepCopies(b.plan, b.tick+1)
		l.run.Follow(b.plan)
	}
}
