package sweep

import (
	"slices"

	"computatrix/experiment"
)

// Series is one condition of a sweep, and one line of its plot.
type Series struct {
	Label string
	Base  *experiment.Plan
	// Events are added to those of the base.
	Events []experiment.Event
	// Intact runs the twin, which is spared all damage.
	Intact bool
}

func (s Series) start(plan *experiment.Plan) *experiment.Run {
	if s.Intact {
		return plan.StartVariant(experiment.Twin)
	}
	return plan.Start()
}

// twinOf writes a plan's intact twin out as an experiment of its own.
func twinOf(plan *experiment.Plan) (*experiment.Plan, error) {
	model, e := plan.Declared, plan.Experiment
	e.Events = slices.Clone(e.Events)
	for i := range e.Events {
		event := &e.Events[i]
		event.Lesion, event.Share, event.Restore = nil, nil, nil
		if event.Do != nil {
			if action, err := model.ActionNames.Find(event.Do.Action); err == nil && model.Actions[action].Damage {
				event.Do = nil
			}
		}
	}
	e.Events = slices.DeleteFunc(e.Events, func(event experiment.Event) bool { return len(event.Set) == 0 && event.Do == nil })
	return experiment.Compile(e)
}
