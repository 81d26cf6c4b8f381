// Package insect is the walking insect's page.
package insect

import (
	"computatrix/bench"
	"computatrix/experiment"
	"computatrix/web/ui"
)

var model = ui.Must(experiment.FindModel("hexapod"))

// Page is the insect's bench.
var Page = ui.BenchPage{
	Model:   model,
	Opening: "walk.json",
	Diagram: circuit(),
	Body:    page(),
	View: bench.View{
		Controls:   []string{"drive", "push"},
		RowSeconds: 0.005,
		Numbers:    []string{"x", "y", "heading", "*.foot_forward", "*.foot_left"},
		Levels:     append(ofEveryNeuron(".rate"), "*.held", "*.amputated"),
		Traced:     append([]string{"*.down", "stable", "fallen"}, ofEveryNeuron(".firing")...),
	},
}

func ofEveryNeuron(suffix string) []string {
	var names []string
	for _, part := range model.Parts {
		if part.From == "" {
			names = append(names, part.Name+suffix)
		}
	}
	return names
}

func lesion(pattern string) experiment.Event { return experiment.Event{Lesion: []string{pattern}} }

var presets = []ui.Preset{
	{Label: "Remove all forward sensors", Question: "Try it slow, then fast. Which gait needs them?", Event: lesion("*.FAS")},
	{Label: "Remove all backward sensors", Question: "Can the pacemakers keep time alone?", Event: lesion("*.BAS")},
	{Label: "Cut the pacemakers apart", Question: "What keeps neighbours from lifting together?", Event: lesion("*.P->*.P")},
	{Label: "Cut command to pacemakers", Question: "Then raise Drive. Does it still set the pace?", Event: lesion("C->*.P")},
	{
		Label: "Shorten the rear stride", Question: "Why do slow waves start at the rear?",
		Event: experiment.Event{Set: map[string]float64{"L3.backward_limit": -14, "R3.backward_limit": -14}},
	},
	{
		Label: "Silence it, then push", Question: "Can reflexes alone make it step?",
		Event: experiment.Event{Set: map[string]float64{"drive": -2, "push": 10}},
	},
}
