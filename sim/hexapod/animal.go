package hexapod

import (
	"computatrix/sim"
	"computatrix/sim/hexapod/arena"
)

// animal is the whole animal's changing state, and its arena's.
type animal struct {
	sim.Bound[*animal]
	chassis

	walls arena.Walls
	food  arena.Food
	puff  arena.Puff

	facing        arena.Point
	senses        senses
	energy, drain float64
	mouthOpen     bool
	carried       bool

	doing   watcher
	history history
}

func newAnimal(declared *animalDeclaration, seed uint64, stepMS float64, values []float64) *animal {
	a := &animal{chassis: newChassis(creature, seed, stepMS), walls: arena.NewWalls(), energy: fullEnergy}
	a.Bound = declared.Bind(a)
	for spare := range SpareNeurons {
		a.setSpare(spare, false, false)
	}
	declared.SetAll(a, values)
	a.stand()
	a.place(arena.Point{}, 0)
	return a
}

func (a *animal) dead() bool { return a.energy <= 0 }

func (a *animal) at() arena.Point { return arena.Point{X: a.body.x, Y: a.body.y} }

func (a *animal) pose() arena.Pose { return arena.Pose{At: a.at(), Facing: a.facing} }

// stand starts the animal afresh where it is, walking, and as hungry as its energy makes it.
func (a *animal) stand() {
	if a.dead() {
		return
	}
	a.restart(creature)
	a.network.Restart(cells.source, commandStart)
	a.network.Restart(commandNeuron, commandStart/10)
	a.settleAppetite()
	a.doing = watcher{}
}

// place moves the body without walking, and leaves what it was touching behind.
func (a *animal) place(at arena.Point, heading float64) {
	a.body.x, a.body.y, a.body.heading, a.facing = at.X, at.Y, heading, arena.Direction(heading)
	a.senses = senses{contact: arena.Contact{Nearest: a.walls.Distance(at)}}
	a.smell()
}

func (a *animal) Step() {
	from, heading := a.at(), a.body.heading
	if !a.dead() {
		a.sense()
		a.step(a)
		a.setEnergy(a.energy - a.drain*a.body.stepSeconds)
	}
	a.puff.Age += a.body.stepSeconds
	a.doing.watch(a.activity(), a.body.stepSeconds)
	a.record(a.at().Minus(from).Length(), a.body.heading-heading)
}

// setEnergy kills the animal at zero, and revives it above.
func (a *animal) setEnergy(energy float64) {
	wasDead := a.dead()
	a.energy = max(0, energy)
	if a.dead() {
		a.mouthOpen = false
		for i := range creature.neurons {
			a.network.Restart(i, min(0, a.network.Neuron(i).Threshold))
		}
	} else if wasDead {
		a.stand()
	}
}

func (a *animal) Clone() sim.Simulation {
	clone := *a
	clone.Rebind(&clone)
	clone.network = a.network.Clone()
	return &clone
}
