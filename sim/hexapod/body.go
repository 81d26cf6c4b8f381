package hexapod

import (
	"math"

	"computatrix/sim"
	"computatrix/sim/hexapod/gait"
)

const (
	degree = math.Pi / 180

	legLength     = 17   // u
	speedPerForce = 0.5  // u/s for each unit of force on a planted foot
	swingPerForce = 0.16 // rad/s for each unit of force on a lifted leg
	// stopBeyond is how far the joint stops lie past the sensors' limits.
	stopBeyond = 15 * degree
	// fallSeconds of unbroken instability is a fall.
	fallSeconds = 0.060
)

// segments describes the front, middle and rear legs; limits are in degrees.
var segments = [3]struct {
	hipOut, hipForward float64
	backward, forward  float64
	source             sim.Source
}{
	{8, 15, 0, 36, sim.Published},
	{12, 0, -17, 17, sim.Tuned},
	{9, -23, -22.5, 15, sim.Published},
}

// body is the simulated two-dimensional body. It has no inertia.
type body struct {
	stepSeconds float64
	legs        [Legs]leg
	push        float64 // u/s
	// A leg can be both: it is then still held when it is given back.
	held, amputated gait.Set

	x, y, heading float64
	distance      float64 // u moved in the last step
	support       support
	unstableSteps int
	fallen        bool
	// fall is kept because legs can be given back while the body lies fallen.
	fall fall
}

func newBody(stepSeconds float64) body {
	b := body{stepSeconds: stepSeconds}
	for i := range b.legs {
		side, segment := 1.0, segments[i%3]
		if i >= gait.R1 {
			side = -1
		}
		b.legs[i] = leg{side: side, hip: point{segment.hipForward, side * segment.hipOut}}
	}
	return b
}

// setRange puts a leg's joint stops around its sensors' limits, even crossed ones.
func (b *body) setRange(leg int, r angleRange) {
	b.legs[leg].stops = angleRange{min(r.backward, r.forward) - stopBeyond, max(r.backward, r.forward) + stopBeyond}
}

// stand plants every foot that is free to, at the given angle.
func (b *body) stand(angles [Legs]float64) {
	for i := range b.legs {
		if !b.absent().Has(i) {
			b.legs[i].turnTo(angles[i])
			b.legs[i].plant()
		}
	}
	b.fallen, b.unstableSteps = false, 0
	b.placeSupport()
}

// absent is the legs that take no part in walking.
func (b *body) absent() gait.Set { return b.held | b.amputated }

// hold keeps a leg off the ground at an angle, or at the joint stop on the way to it.
func (b *body) hold(leg int, angle float64) {
	b.held |= 1 << leg
	b.legs[leg].turnTo(angle)
	b.unload(leg)
}

func (b *body) amputate(leg int) {
	b.amputated |= 1 << leg
	b.unload(leg)
}

func (b *body) unload(leg int) {
	b.legs[leg].down = false
	b.placeSupport()
}

func (b *body) Angle(leg int) float64 {
	if b.amputated.Has(leg) {
		return math.NaN()
	}
	return b.legs[leg].angle
}

func (b *body) Move(muscles *Muscles) {
	// A fallen body keeps the pose that shows why it fell.
	if b.fallen {
		b.distance = 0
		return
	}
	b.distance = b.speed(muscles) * b.stepSeconds
	sin, cos := 0.0, 1.0
	if b.heading != 0 { // most walks are straight, and are spared the call
		sin, cos = math.Sincos(b.heading)
	}
	b.x += b.distance * cos
	b.y += b.distance * sin

	feetMoved := false
	for i := range b.legs {
		l, muscle := &b.legs[i], &muscles[i]
		if l.down && muscle.Down {
			feetMoved = l.stay(b.distance) || feetMoved
			continue
		}
		if b.absent().Has(i) {
			continue
		}
		l.turnTo(l.angle + swingPerForce*muscle.Force*b.stepSeconds)
		feetMoved = feetMoved || l.down != muscle.Down
		if l.down = false; muscle.Down {
			l.plant()
		}
	}
	if feetMoved || !b.support.advance(b.distance) {
		b.placeSupport()
	}
	b.balance()
}

// speed = 0.5 × Σ(backward − forward force) over the planted feet, plus any push.
func (b *body) speed(muscles *Muscles) float64 {
	speed, absent := b.push, b.absent()
	for i := range muscles {
		// A leg against its back stop has nothing left to push with.
		if l, muscle := &b.legs[i], &muscles[i]; muscle.Down && l.angle > l.stops.backward && !absent.Has(i) {
			speed -= speedPerForce * muscle.Force
		}
	}
	return speed
}

func (b *body) balance() {
	if b.stable() {
		b.unstableSteps = 0
		return
	}
	b.unstableSteps++
	b.fallen = float64(b.unstableSteps)*b.stepSeconds > fallSeconds+b.stepSeconds/2
	if b.fallen {
		b.fall = fall{lifted: b.up(), held: b.held &^ b.amputated, amputated: b.amputated}
	}
}

func (b *body) stable() bool { return b.support.margin > 0 }

// up is the legs that have lifted their own feet.
func (b *body) up() gait.Set {
	var up gait.Set
	for i := range b.legs {
		if !b.legs[i].down {
			up |= 1 << i
		}
	}
	return up &^ b.absent()
}

func (b *body) placeSupport() {
	var room [Legs]point
	feet := room[:0]
	for i := range b.legs {
		if b.legs[i].down {
			feet = append(feet, b.legs[i].foot())
		}
	}
	b.support.place(feet)
}

// moment is the last step, as the gait measures see it.
func (b *body) moment() gait.Moment {
	return gait.Moment{
		Seconds: b.stepSeconds, Up: b.up(), Absent: b.absent(),
		Distance: b.distance, Margin: b.support.margin, Fallen: b.fallen,
	}
}
