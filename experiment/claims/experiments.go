package claims

import (
	"bytes"
	"fmt"

	"computatrix/examples"
	"computatrix/experiment"
)

// example opens a file of examples/. Those are built in, so a bad one is a bug.
func example(file string) *experiment.Experiment {
	text, err := examples.Files.ReadFile(file)
	if err != nil {
		panic(err)
	}
	plan, err := experiment.Read(bytes.NewReader(text))
	if err != nil {
		panic(fmt.Errorf("example %s: %w", file, err))
	}
	return &plan.Experiment
}

func walk(title string, drive, seconds float64, events ...experiment.Event) *experiment.Experiment {
	return &experiment.Experiment{
		Format: experiment.Format, Model: "hexapod", Title: title, Seed: 1, Seconds: seconds,
		Set: map[string]float64{"drive": drive}, Events: events,
	}
}

func loneCell(title string, events ...experiment.Event) *experiment.Experiment {
	return &experiment.Experiment{
		Format: experiment.Format, Model: "pacemaker", Title: title, Seconds: 12,
		Set: map[string]float64{"P.inject": burstingCurrent}, Events: events,
	}
}

func setAt(at float64, parameter string, value float64) experiment.Event {
	return experiment.Event{At: at, Set: map[string]float64{parameter: value}}
}

// driveRamp changes the drive evenly over two seconds, as a hand on the slider would.
func driveRamp(at, from, to float64) []experiment.Event {
	const stairs = 20
	events := make([]experiment.Event, stairs)
	for i := range events {
		share := float64(i+1) / stairs
		events[i] = setAt(experiment.Tidy(at+2*share), "drive", experiment.Tidy(from+share*(to-from)))
	}
	return events
}

// variation changes a trial's own copy of the claim's experiment.
type variation func(*experiment.Experiment)

// withoutEvents makes the control: the same start, left alone.
func withoutEvents(e *experiment.Experiment) { e.Events = nil }

// byDefault drops the starting settings.
func byDefault(e *experiment.Experiment) { clear(e.Set) }

func starting(parameter string, value float64) variation {
	return func(e *experiment.Experiment) { e.Set[parameter] = value }
}

func adding(event experiment.Event) variation {
	return func(e *experiment.Experiment) { e.Events = append(e.Events, event) }
}

func lacking(parts ...string) variation { return adding(experiment.Event{Lesion: parts}) }

func seeded(seed uint64) variation {
	return func(e *experiment.Experiment) { e.Seed = seed }
}
