package gait

import "math"

// Name is a gait's name.
type Name string

const (
	Starting      Name = "starting"
	Standing      Name = "standing"
	Sliding       Name = "sliding"
	Limping       Name = "limping"
	Wave          Name = "wave"
	Ripple        Name = "ripple"
	Tripod        Name = "tripod"
	Reversed      Name = "reversed wave"
	OtherOrder    Name = "other order"
	Changing      Name = "changing"
	Uncoordinated Name = "uncoordinated"
	Fallen        Name = "fallen"
)

// Meaning explains a name in a sentence.
func (n Name) Meaning() string { return meanings[n] }

var meanings = map[Name]string{
	Starting:      "Too few steps yet to name a gait.",
	Standing:      "No leg is stepping and the body is still.",
	Sliding:       "The body moves, but no leg is stepping.",
	Limping:       "Some legs step and others do not.",
	Wave:          "Steps run from rear to front along each side, then that side rests.",
	Ripple:        "Waves run from rear to front, and the two sides overlap.",
	Tripod:        "Three legs swing together while the other three carry the body.",
	Reversed:      "Steps run steadily from front to rear.",
	OtherOrder:    "The legs keep a steady order that is neither a wave nor a tripod.",
	Changing:      "The legs have no steady order just now. They may yet find one.",
	Uncoordinated: "Every leg steps, but they keep no steady order.",
	Fallen:        "The centre of mass stayed outside the planted feet for too long.",
}

func (n Name) isWave() bool       { return n == Wave || n == Ripple }
func (n Name) isOtherOrder() bool { return n == Reversed || n == OtherOrder }

// Name names the gait.
func (m *Measures) Name() Name { return m.nameAfter(Starting) }

// nameAfter gives the name already held a little slack at each of its borders,
// so that a gait lying on a border keeps one name.
func (m *Measures) nameAfter(held Name) Name {
	slack := func(amount float64, names ...Name) float64 {
		for _, name := range names {
			if name == held {
				return amount
			}
		}
		return 0
	}
	fewest, most := math.MaxInt, 0
	for _, steps := range m.Steps {
		fewest, most = min(fewest, steps), max(most, steps)
	}
	switch {
	case m.Fallen:
		return Fallen
	case most == 0 && math.Abs(m.Speed) < stillSpeed:
		return Standing
	case most == 0:
		return Sliding
	case most < 3:
		return Starting
	case fewest == 0:
		return Limping
	case m.Tripod >= 0.5-slack(0.05, Tripod):
		return Tripod
	case m.Wave >= 0.9, m.Wave >= 0.9-slack(0.15, Wave, Ripple) && m.Lock >= 0.9:
		if m.Lag < 0.25+slack(0.01, Wave)-slack(0.01, Ripple) {
			return Wave
		}
		return Ripple
	// Legs of nearly equal period drift slowly and look locked for a few cycles,
	// so leaving "uncoordinated" takes a tighter lock.
	case !(m.Lock >= 0.9+slack(0.05, Uncoordinated)):
		return Uncoordinated
	case min(m.Phase[0], m.Phase[1], m.Phase[2], m.Phase[3]) > 0.55:
		return Reversed
	}
	return OtherOrder
}

// stillSpeed, in u/s, is too slow to see.
const stillSpeed = 0.5
