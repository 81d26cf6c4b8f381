package hexapod

import "math"

const (
	// nearWall is the distance, from the body's centre, that counts as near.
	nearWall = 80
	// longestBiteGap, in s, parts one meal from the next.
	longestBiteGap = 1
	// escapeSeconds after a puff is when its turn is measured.
	escapeSeconds = 0.5
	// recentSeconds is the least that the recent measures cover, and half the most.
	recentSeconds = 5
)

// totals only grow, so the measures of any stretch come from two copies of them.
type totals struct {
	seconds, distance, turned float64
	nearWall, fallen          float64 // s
	doing                     [activityCount]float64
	bites, recoils, escapes   int
	// biteGaps counts the intervals between bites within meals, and biting adds them up.
	biteGaps int
	biting   float64
}

// history is what the measures need of the animal's past.
type history struct {
	totals
	older, newer        totals
	firstBite, lastBite float64
	recoiling           bool

	// away is +1 while a turn to the left is being measured as away from a puff, and −1 for the right.
	away, turnedAtPuff float64
	escapeTurn         float64 // rad
}

func (a *animal) record(distance, turn float64) {
	h, seconds := &a.history, a.body.stepSeconds
	h.seconds += seconds
	h.distance += distance
	h.turned += turn
	h.doing[a.doing.shown] += seconds
	if a.senses.contact.Nearest <= nearWall {
		h.nearWall += seconds
	}
	if a.body.fallen {
		h.fallen += seconds
	}
	recoiling := a.network.Rate(cells.recoil) > 0
	if recoiling && !h.recoiling {
		h.recoils++
	}
	h.recoiling = recoiling
	if h.away != 0 && a.puff.Age >= escapeSeconds {
		h.escapeTurn, h.away = h.away*(h.turned-h.turnedAtPuff), 0
		h.escapes++
	}
	if h.seconds-h.newer.seconds >= recentSeconds {
		h.older, h.newer = h.newer, h.totals
	}
}

func (h *history) noteBite() {
	if h.bites == 0 {
		h.firstBite = h.seconds
	} else if gap := h.seconds - h.lastBite; gap <= longestBiteGap {
		h.biteGaps, h.biting = h.biteGaps+1, h.biting+gap
	}
	h.bites, h.lastBite = h.bites+1, h.seconds
}

// notePuff starts measuring the turn away from a source that lies so far to the left.
func (h *history) notePuff(left float64) {
	h.away, h.turnedAtPuff = -math.Copysign(1, left), h.turned
}
