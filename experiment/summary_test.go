package experiment_test

import (
	"testing"

	"computatrix/experiment"
)

func TestASummaryNamesChoicesAndPartsAsThePageDoes(t *testing.T) {
	plan, err := experiment.Compile(experiment.Experiment{Format: 1, Model: "reflex", Seconds: 1, Events: []experiment.Event{
		{At: 0.5, Set: map[string]float64{"stimulus": 2}, Lesion: []string{"feco.velocity"}},
		{At: 0.9, Lesion: []string{"levator"}, Restore: []string{"feco.position", "feco.velocity", "depressor"}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	if got := plan.Interventions(); got[0].Summary != "stimulus step, lesion velocity signal" || got[1].Summary != "lesion levator alone" {
		t.Errorf("got %+v", got)
	}
}
