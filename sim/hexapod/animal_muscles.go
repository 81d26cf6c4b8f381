package hexapod

import (
	"computatrix/sim/hexapod/arena"
	"computatrix/sim/hexapod/gait"
)

const (
	lateralForce = 7  // at a lateral motor neuron's full rate
	escapeForce  = 28 // at an escape turn cell's
	biteEnergy   = 25
	fullEnergy   = 999
)

// Angle and Move make the animal its controller's Body.
func (a *animal) Angle(leg int) float64 { return a.body.Angle(leg) }

func (a *animal) Move(muscles *Muscles) {
	from := a.at()
	if a.carried {
		// The legs go on stepping, with nothing to push against or to fall on.
		a.body.unstableSteps = 0
		a.body.Move(muscles)
		a.body.x, a.body.y = from.X, from.Y
	} else {
		heading, lateral := a.body.heading, a.lateralForces()
		if h := &a.history; h.away != 0 && !a.body.fallen {
			h.turnSoFar += h.away * a.escapeSpin()
		}
		a.body.steer(&lateral)
		a.body.Move(muscles)
		if a.body.heading != heading {
			a.facing = arena.Direction(a.body.heading)
		}
		// A wall moves the feet with the body, so they skid and the gait goes on.
		end := a.walls.Resist(from, a.pose(), a.body.stepSeconds, &a.senses.contact)
		a.body.x, a.body.y = end.X, end.Y
	}
	a.moveMouth()
}

func (a *animal) lateralForces() (forces [Legs]float64) {
	n := a.network
	for side, front := range [2]int{gait.L1, gait.R1} {
		forces[front] = lateralForce*n.Rate(cells.frontLateral[side]) + escapeForce*n.Rate(cells.escapeTurn[1-side])
		forces[front+1] = lateralForce * n.Rate(cells.middleLateral[side])
		forces[front+2] = escapeForce * n.Rate(cells.escapeTurn[side])
	}
	return forces
}

// escapeSpin is the escape turn cells' part of this step's turn to the left. A weak escape does not stop the other turns.
func (a *animal) escapeSpin() float64 {
	push := func(side, front, rear int) float64 {
		return escapeForce * a.network.Rate(cells.escapeTurn[side]) * (oneIf(a.body.legs[front].down) + oneIf(a.body.legs[rear].down))
	}
	return turnPerForce * (push(0, gait.R1, gait.L3) - push(1, gait.L1, gait.R3)) * a.body.stepSeconds
}

// moveMouth takes a bite each time the mouth closes on food.
func (a *animal) moveMouth() {
	wasOpen := a.mouthOpen
	if a.mouthOpen = a.network.Rate(cells.mouth) > 0.5; a.mouthOpen || !wasOpen {
		return
	}
	if patch := a.patchAtMouth(); patch != nil {
		bite := min(biteEnergy, patch.Size)
		patch.Size, a.energy = patch.Size-bite, a.energy+bite
		a.history.noteBite()
	}
}
