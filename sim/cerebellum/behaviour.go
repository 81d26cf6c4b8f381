package cerebellum

import (
	"math"
	"slices"
)

// behaviour is a name for how the arm is doing, and a sentence that explains it.
type behaviour struct{ name, note string }

var (
	starting = behaviour{"starting", "The arm has not yet gone round often enough to be judged."}
	offTrack = behaviour{"off track", "The arm misses its path, and the error is not falling."}
	learning = behaviour{"learning", "The arm still misses its path, but the error is falling."}
	tracking = behaviour{"tracking", "The arm follows its path to within about a tenth of the path's size."}
	diverged = behaviour{"diverged", "Control became unstable, so the run was stopped."}
)

const (
	// An arm starts tracking below one nMSE and stops above another, so that the name does not flicker.
	trackingBelow, trackingUpTo = 0.01, 0.02
	// falling is the share of an earlier nMSE that a learning arm has got below.
	falling = 0.85
)

// judge names a stretch from its nMSE, and from the nMSE of an earlier and a later circle.
func judge(nmse, limit, earlier, later float64) behaviour {
	switch {
	case nmse < limit:
		return tracking
	case math.IsNaN(earlier):
		return starting
	case later < falling*earlier:
		return learning
	}
	return offTrack
}

// history follows the run circle by circle.
type history struct {
	present, last tally
	// errors holds the nMSE of the latest circles, the newest first.
	errors    [8]float64
	behaviour behaviour
}

func (h *history) endCircle() {
	first := h.last.steps == 0
	h.last, h.present = h.present, tally{}
	earlier, limit := slices.Max(h.errors[:]), trackingBelow
	if first {
		earlier = math.NaN()
	}
	if h.behaviour == tracking {
		limit = trackingUpTo
	}
	copy(h.errors[1:], h.errors[:])
	h.errors[0] = h.last.nmse()
	h.behaviour = judge(h.errors[0], limit, earlier, h.errors[0])
}
