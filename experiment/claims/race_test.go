//go:build race

package claims_test

import "computatrix/experiment/claims"

// The race detector slows stepping some thirty times, and more seeds reach no new code.
// Two of the arm's claims are enough to share a run.
func init() {
	mostSeeds = 2
	tooSlow = func(c claims.Claim) bool {
		return c.Model == "arm" && c.ID != "arm-learns-quickly" && c.ID != "arm-spikes-carry-early-torque"
	}
}
