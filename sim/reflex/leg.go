package reflex

import "computatrix/sim"

// leadInSeconds are simulated before time 0, so that a record starts in full swing.
const leadInSeconds = 4

// leg is the live preparation's changing state.
type leg struct {
	sim.Bound[*leg]
	stimulus   Stimulus
	stimulator *Stimulator
	locusts    locusts
	flexion    float64
	history    history
}

func start(d *declaration, seed uint64, values []float64) *leg {
	l := &leg{}
	l.Bound = d.Bind(l)
	d.SetAll(l, values)
	// The noise and sine records of one seed must not share their spontaneous movement.
	l.locusts.start(seed, uint64(l.stimulus.Waveform))
	l.stimulator = NewStimulator(l.stimulus, seed, stepSeconds, leadInSeconds)
	for range leadInSeconds * Rate {
		l.Step()
	}
	return l
}

func (l *leg) StepSeconds() float64 { return stepSeconds }

func (l *leg) Step() {
	sample := l.locusts.Move(l.stimulator.Next())
	l.flexion = sample.Stimulus
	if l.atGlance() {
		l.history.add(glance{sample, l.locusts.read(evoked)})
	}
}

func (l *leg) atGlance() bool { return l.locusts.steps%stepsPerGlance == 0 }

func (l *leg) Recent() sim.Reading {
	var t tally
	for i := max(0, l.history.count-recentGlances); i < l.history.count; i++ {
		t.add(&l.history, i)
	}
	return t.reading(l.locusts.Label())
}

func (l *leg) NewMeter() sim.Meter { return &meter{leg: l} }

func (l *leg) Clone() sim.Simulation {
	clone := *l
	clone.Rebind(&clone)
	clone.stimulator = l.stimulator.Clone()
	return &clone
}

type meter struct {
	leg   *leg
	tally tally
}

func (m *meter) Observe() {
	if m.leg.atGlance() {
		m.tally.add(&m.leg.history, m.leg.history.count-1)
	}
}

func (m *meter) Reading() sim.Reading { return m.tally.reading(m.leg.locusts.Label()) }
