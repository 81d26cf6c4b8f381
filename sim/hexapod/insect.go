package hexapod

import (
	"computatrix/sim"
	"computatrix/sim/hexapod/gait"
)

// commandStart, in mV, starts the animal at a brisk pace, from which it finds
// the wave far more often than from rest.
const commandStart = 5.5

// insect is the walker's changing state.
type insect struct {
	sim.Bound[*insect]
	chassis
	watcher gait.Watcher
}

func newInsect(declared *sim.Declaration[*insect], seed uint64, stepMS float64, values []float64) *insect {
	in := &insect{chassis: newChassis(walker, seed, stepMS)}
	in.Bound = declared.Bind(in)
	declared.SetAll(in, values)
	in.stand()
	return in
}

func (in *insect) stand() {
	in.restart(walker)
	in.network.Restart(commandNeuron, commandStart)
	in.watcher = gait.NewWatcher()
}

func (in *insect) Step() {
	if in.robot != nil {
		in.step(in.robot)
	} else {
		in.step(&in.body)
	}
	in.watcher.Add(in.body.moment())
}

func (in *insect) Recent() sim.Reading { return in.reading(in.watcher.Name(), in.watcher.Measures()) }

func (in *insect) reading(name gait.Name, measures gait.Measures) sim.Reading {
	note := name.Meaning()
	if in.body.fallen {
		note = in.body.fall.note()
	} else if measures.Absent != 0 {
		note += " This leaves out " + measures.Absent.String() + "."
	}
	return sim.Reading{Name: string(name), Note: note, Values: measureValues(&measures)}
}

func (in *insect) NewMeter() sim.Meter { return &meter{insect: in} }

func (in *insect) Clone() sim.Simulation {
	clone := *in
	clone.Rebind(&clone)
	clone.network, clone.robot = in.network.Clone(), nil
	return &clone
}

type meter struct {
	insect *insect
	record gait.Record
}

func (m *meter) Observe() { m.record.Add(m.insect.body.moment()) }

func (m *meter) Reading() sim.Reading {
	measures := m.record.Measures()
	return m.insect.reading(measures.Name(), measures)
}
