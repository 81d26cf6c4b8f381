package claims

import (
	"math"

	"computatrix/experiment"
)

func escapeClaims() []Claim {
	return []Claim{{
		ID: "animal-recoils", Statement: "Meeting a wall head on, it steps backward and does not fall. " +
			"Without the recoil command it gives no more ground than its antenna takes as it turns.",
		Experiment: example("animal-recoil.json"), Needed: 18,
		Measure: func(t *Trial) {
			retreat, whole := retreatFromWall(t.start())
			t.Check("Retreat from the wall", "u", retreat, AtLeast(2*antennaSwing))
			whole.check("fell", Exactly(0))
			retreat, _ = retreatFromWall(t.start(lacking("RC")))
			t.Check("Retreat without the recoil command", "u", retreat, Below(antennaSwing))
		},
	}, {
		ID: "animal-escapes", Statement: "It turns away from a puff of air from either side, and does not fall.",
		Experiment: example("animal-escape.json"), Needed: 18,
		Measure: func(t *Trial) {
			for _, side := range puffSides {
				whole := t.start(withoutEvents, adding(puffAt(firstPuff, side.bearing))).measure(0, firstPuff+2)
				whole.check("escape_turn", AtLeast(escapeDegrees), side.words)
				whole.check("fell", Exactly(0), side.words)
			}
		},
	}, {
		ID: "animal-escape-needs-cerci", Statement: "With the wind sensors of its cerci lesioned, a puff changes nothing: it turns only as it would have anyway.",
		Experiment: inArena("A puff with the cerci lesioned", 6, nil, experiment.Event{Lesion: []string{"WSL", "WSR"}}, puffAt(firstPuff, 90)),
		Needed:     18,
		Measure: func(t *Trial) {
			turning := func(variations ...variation) stretch { return t.start(variations...).measure(firstPuff, firstPuff+0.5) }
			unpuffed := turning(withoutEvents).value("turning")
			for _, side := range puffSides {
				puffed := turning(adding(puffAt(firstPuff, side.bearing))) // in place of the puff of that moment
				puffed.check("escape_turn", Below(escapeDegrees), side.words)
				t.Check("Change in turning "+side.words, "°/s", math.Abs(puffed.value("turning")-unpuffed), AtMost(1))
			}
		},
	}, {
		ID: "animal-habituates",
		Statement: "With a puff every 2 s, the tenth escape turn is under half the first, and it recovers after a minute's rest. " +
			"Without synaptic depression it does not wane. The animal is put back in the middle before each puff.",
		Experiment: example("animal-habituation.json"), Needed: 18,
		Measure: func(t *Trial) {
			const tenth, rested = firstPuff + 18, firstPuff + 78
			turnAt := func(p probe, at float64) float64 { return p.measure(at, at+0.6).value("escape_turn") }
			p := t.start()
			first := turnAt(p, firstPuff)
			t.Check("First turn", "°", first, AtLeast(escapeDegrees))
			t.Check("Tenth turn over the first", "", turnAt(p, tenth)/first, Below(0.5))
			t.Check("Turn after rest over the first", "", turnAt(p, rested)/first, AtLeast(0.8))
			p = t.start(starting("WSL->GIL.depression", 0), starting("WSR->GIR.depression", 0))
			first = turnAt(p, firstPuff)
			t.Check("Tenth over the first, without depression", "", turnAt(p, tenth)/first, AtLeast(0.8))
		},
	}}
}

const (
	// firstPuff, in s, comes once the random bursters have begun to steer.
	firstPuff = 3
	// escapeDegrees is more than the turn cells can give in half a second: 7/6 rad/s is 33°.
	escapeDegrees = 35
	// antennaSwing, in u, is how much further an antenna reaches ahead once the body has turned: 71.6 − 65, rounded up.
	antennaSwing = 7
)

var puffSides = []struct {
	bearing float64
	words   string
}{{90, "for a puff from the left"}, {-90, "for a puff from the right"}}

func puffAt(at, bearing float64) experiment.Event {
	return doAt(at, "puff_from", map[string]float64{"bearing": bearing})
}

// retreatFromWall is the furthest that the animal falls back along the x axis in its first 2.5 s.
func retreatFromWall(p probe) (float64, stretch) {
	x, furthest, retreat := p.signal("x"), 0.0, 0.0
	whole := p.watch(0, 2.5, func() {
		furthest = max(furthest, x())
		retreat = max(retreat, furthest-x())
	})
	return retreat, whole
}
