package experiment

import (
	"maps"
	"slices"
)

// Intervention is one thing that the experimenter did: an event, or the many
// events of a dragged slider.
type Intervention struct {
	// From and To are the ticks of its first and last events.
	From, To int
	// Last is the event that it ended with.
	Last Event
	// Damage means that a variant is spared all of it.
	Damage bool
}

// dragSeconds is the longest pause within one drag of a slider.
const dragSeconds = 0.5

// Interventions lists what was done, in order.
func (p *Plan) Interventions() []Intervention {
	var list []Intervention
	for _, e := range p.Events {
		tick := p.TickOf(e.At)
		if n := len(list) - 1; n >= 0 && tick-list[n].To <= p.TickOf(dragSeconds) && sameSlider(list[n].Last, e) {
			list[n].To, list[n].Last = tick, e
			continue
		}
		changes, _ := p.Declared.changesOf(e) // a plan's events have been checked
		shared := slices.ContainsFunc(changes, func(c Change) bool { return !c.Damage })
		list = append(list, Intervention{From: tick, To: tick, Last: e, Damage: !shared})
	}
	return list
}

func sameSlider(a, b Event) bool {
	onlySets := func(e Event) bool { return len(e.Lesion)+len(e.Restore) == 0 && e.Do == nil }
	return onlySets(a) && onlySets(b) && maps.EqualFunc(a.Set, b.Set, func(_, _ float64) bool { return true })
}
