package neural

// Pacemaker holds the constants of the two intrinsic currents, IH and IL.
type Pacemaker struct {
	HighCurrent float64 // IH, nA
	LowCurrent  float64 // IL, nA
	BurstMS     float64 // how long IH lasts
	// IL lasts PauseMS − PauseSlope·V∞, and for ever when V∞ ≤ Cutoff.
	PauseMS    float64
	PauseSlope float64 // ms per mV
	Cutoff     float64 // mV
}

// pacemaker is the intrinsic currents of one cell.
type pacemaker struct {
	Pacemaker
	rhythm
	cell       int
	resistance float64
}

type rhythm struct {
	high  bool
	above bool    // the voltage was at or over threshold one step ago
	timer float64 // ms since the current began
	// steady is V∞, where the last step's total current would leave the membrane.
	steady float64
}

// advance chooses the current for the coming step.
func (p *pacemaker) advance(above bool, stepMS float64) {
	rose, fell := above && !p.above, !above && p.above
	p.above = above
	pauseOver := !p.high && p.steady > p.Cutoff && p.timer >= p.PauseMS-p.PauseSlope*p.steady
	switch {
	case rose || pauseOver:
		p.high, p.timer = true, 0
	// Inhibition that cuts a burst short ends IH too, and so resets the rhythm.
	case p.high && (p.timer >= p.BurstMS || fell):
		p.high, p.timer = false, 0
	default:
		p.timer += stepMS
	}
}

func (p *pacemaker) current() float64 {
	if p.high {
		return p.HighCurrent
	}
	return p.LowCurrent
}
