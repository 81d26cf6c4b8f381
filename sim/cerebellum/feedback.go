package cerebellum

// gains are those of the Learning Feedback controller, for errors in degrees.
type gains struct{ kp, kv, ki, b float64 }

// feedback is one joint's Learning Feedback controller. It sums its terms, so
// K_v acts as a stiffness and K_p as an integral gain: they are no PID's gains.
type feedback struct {
	// command is B·S, in percent of the stall torque. Keeping it in place of S
	// lets B change in mid-run without a jolt.
	command   float64
	lastError float64
}

// torque takes S += K_p·e + K_v·Δe/Δt + K_i one step on.
func (f *feedback) torque(g gains, e float64) float64 {
	f.command = clip(f.command+g.b*(g.kp*e+g.kv*(e-f.lastError)*StepsPerSecond+g.ki), 100)
	f.lastError = e
	return f.command / 100 * TorqueLimit
}
