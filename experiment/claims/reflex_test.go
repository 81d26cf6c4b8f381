package claims_test

import (
	"testing"

	"computatrix/experiment"
)

func TestAReflexClaimFailsWithoutThePartThatItRestsOn(t *testing.T) {
	for id, part := range map[string]string{
		"reflex-flexion-raises-the-foot":   "levator",
		"reflex-lag":                       "feco.velocity",
		"reflex-velocity-shortens-the-lag": "feco.velocity",
	} {
		claim := find(t, id)
		claim.Seeds = 1
		claim.Experiment.Events = append(claim.Experiment.Events, experiment.Event{Lesion: []string{part}})
		if result := verify(t, claim); result.Passed {
			t.Errorf("%s still passes, on %s", id, report(result))
		}
	}
}
