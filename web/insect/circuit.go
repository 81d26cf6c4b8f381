package insect

import (
	"fmt"
	"math"
	"strings"

	"computatrix/sim"
	"computatrix/web/ui"
)

// The circuit is laid out like the body seen from above: head to the right,
// left legs at the top, the midline at y = 0.
const (
	legSpacing = 196
	cellRadius = 20
	// endGap leaves room between a synapse's end and the cell, for its symbol.
	endGap = 7
)

type point struct{ x, y float64 }

var commandAt = point{2*legSpacing + 138, 0}

// cellPlaces is measured from a leg's root: x ahead, y out from the midline.
var cellPlaces = map[string]point{
	"P": {0, 44}, "Swing": {-50, 108}, "Foot": {0, 108}, "Stance": {50, 108}, "FAS": {22, 170}, "BAS": {-62, 170},
}

// bends holds the control points of the leg's synapses that must go round cells.
var bends = map[string][2]point{
	"BAS->P": {{-102, 112}, {-82, 66}},
	"FAS->P": {{104, 158}, {104, 66}},
}

// inLeg places a point of a leg's circuit.
func inLeg(leg string, p point) point {
	side := 1.0
	if leg[0] == 'L' {
		side = -1
	}
	return point{float64('3'-leg[1])*legSpacing + p.x, side * p.y}
}

func placeOf(neuron string) point {
	leg, cell, ok := strings.Cut(neuron, ".")
	if !ok {
		return commandAt
	}
	return inLeg(leg, cellPlaces[cell])
}

func cellLabel(neuron string) string { return neuron[strings.Index(neuron, ".")+1:] }

func translate(p point) string { return fmt.Sprintf("translate(%v %v)", p.x, p.y) }

// wire is a synapse as drawn.
type wire struct {
	// path is the whole axon, and grip the stretch that belongs to this synapse alone.
	path, grip string
	// end places and turns the symbol at the receiving cell.
	end    string
	weight float64
}

func wireOf(synapse sim.Part) wire {
	from, to := placeOf(synapse.From), placeOf(synapse.To)
	trunk := ""
	var first, second point
	switch bend, bent := bends[cellLabel(synapse.From)+"->"+cellLabel(synapse.To)]; {
	case bent:
		first, second = inLeg(synapse.To, bend[0]), inLeg(synapse.To, bend[1])
		from = from.towards(first, cellRadius)
	case from == commandAt:
		// The command neuron's axon runs down the midline and branches to each side.
		trunk = fmt.Sprintf("M%v 0L", from.x-cellRadius)
		from, first, second = point{to.x + 26, 0}, point{to.x + 6, 0}, point{to.x, to.y / 8}
		if cellLabel(synapse.To) == "P" {
			from, first, second = point{to.x + 46, 0}, point{to.x + 32, 0}, point{to.x + 27, to.y / 3}
		}
	case cellLabel(synapse.From) == cellLabel(synapse.To):
		// A pair that runs both ways keeps to the right, like traffic.
		along := point{}.towards(point{to.x - from.x, to.y - from.y}, 7)
		from, to = point{from.x - along.y, from.y + along.x}, point{to.x - along.y, to.y + along.x}
		fallthrough
	default:
		from = from.towards(to, cellRadius-1)
		first, second = from, from
	}
	to = to.towards(second, cellRadius+endGap)
	curve := fmt.Sprintf("%vC%v %v %v", from, first, second, to)
	w := wire{
		path: "M" + curve, grip: "M" + curve,
		end:    fmt.Sprintf("translate(%v) rotate(%.0f)", to, math.Atan2(to.y-second.y, to.x-second.x)*180/math.Pi),
		weight: ui.Parameter(model, synapse.Name+".weight").Default,
	}
	if trunk != "" {
		w.path = trunk + curve
	}
	return w
}

func (p point) towards(q point, distance float64) point {
	share := distance / math.Hypot(q.x-p.x, q.y-p.y)
	return point{p.x + share*(q.x-p.x), p.y + share*(q.y-p.y)}
}

func (p point) String() string { return fmt.Sprintf("%.1f %.1f", p.x, p.y) }
