//go:build race

package claims_test

import (
	"strings"

	"computatrix/experiment/claims"
)

// The race detector slows stepping some thirty times, and more seeds reach no new code.
// Two of the arm's claims are enough to share a run. The reflex's claims with no experiment rest on many fits.
func init() {
	mostSeeds = 2
	tooSlow = func(c claims.Claim) bool {
		if c.Model == "reflex" {
			return c.Experiment == nil
		}
		return strings.HasPrefix(c.ID, "animal-survives") || c.Model == "arm" && c.ID != "arm-learns-quickly" && c.ID != "arm-spikes-carry-early-torque"
	}
}
