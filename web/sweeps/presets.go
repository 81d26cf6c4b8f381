package sweeps

import (
	"fmt"

	"computatrix/experiment"
)

// preset is a filled-in form that takes one click.
type preset struct {
	label, question string
	form            form
}

// presets is keyed by model. The first of each also fills the form of a new visitor.
var presets = map[string][]preset{
	"hexapod": {
		{"Speed against drive", "How does one current set the pace?", form{sweepKind, "drive", "0.1", "1", "19", "10", "20", "none", "speed"}},
		{"Lag against drive", "Does the wave jump to a tripod, or slide?", form{sweepKind, "drive", "0.1", "1", "19", "10", "20", "none", "lag"}},
		{"The paper's figure of gaits", "Do its gaits resemble those of real insects?", form{gaitsKind, "drive", "0.1", "1", "19", "10", "20", "none", ""}},
		{"Lesion screen", "Which parts matter slow, and which fast?", form{screenKind, "drive", "0.15", "1", "19", "3", "40", "none", ""}},
	},
	"animal": {
		{"Survival against food", "How large must one patch be to keep it alive?", form{sweepKind, "food.size", "0", "6000", "7", "5", "240", "none", "alive"}},
		{"Bites against energy", "How hungry must it be to eat the food on your bench?", form{sweepKind, "energy", "200", "950", "16", "5", "12", "bench", "bites"}},
		{"Lesion screen", "Which parts does following a wall need?", form{screenKind, "drive", "0.66", "1", "9", "1", "30", "none", "following"}},
	},
	"pacemaker": {
		{"Rhythm against current", "Does more current mean more bursts?", form{sweepKind, "P.inject", "-2", "13", "31", "1", "20", "none", "frequency"}},
	},
	"reflex": {
		{"Lag against top frequency", "Does the foot trail fast noise by as much as slow?", form{sweepKind, "band", "1", "10", "10", "5", "30", "none", "lag"}},
		{"Gain against top frequency", "How fast a movement can the foot follow?", form{sweepKind, "band", "1", "20", "20", "5", "30", "none", "gain"}},
		{"Gain against amplitude", "A linear reflex would give a flat line. Does this one?", form{sweepKind, "amplitude", "4", "40", "10", "5", "30", "none", "gain"}},
		{"Lesion screen", "Which parts matter slow, and which fast?", form{screenKind, "band", "1", "5", "5", "5", "30", "none", "gain"}},
	},
	"arm": {
		{"Error against amplitude", "Are large circles harder to learn?", form{sweepKind, "amplitude", "300", "1100", "9", "3", "30", "none", "nmse"}},
		{"Error against delay", "How late may a command arrive?", form{sweepKind, "delay", "0", "8", "9", "3", "30", "none", "nmse"}},
		{"Error against learning rate", "Can a cerebellum learn too fast?", form{sweepKind, "learning.pf_pc", "0", "3", "13", "3", "12", "none", "nmse"}},
		{"Lesion screen", "Which parts does early learning need?", form{screenKind, "amplitude", "500", "900", "9", "3", "12", "none", "nmse"}},
	},
}

func openingForm(model *experiment.Model) form {
	if own := presets[model.Name]; len(own) > 0 {
		return own[0].form
	}
	p := model.Parameters[0]
	return form{sweepKind, p.Name, fmt.Sprint(p.Min), fmt.Sprint(p.Max), "10", "3", "20", "none", ""}
}
