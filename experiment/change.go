package experiment

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"computatrix/sim"
)

// Kind says what a Change does.
type Kind uint8

const (
	Setting Kind = iota
	Lesioning
	Acting
)

// Change is one checked effect of an event, with its names turned into indexes.
type Change struct {
	Tick int
	Kind Kind
	// Damage changes are left out of the intact twin.
	Damage bool
	// Index is the parameter, part or action.
	Index int
	// Value is the setting, or the share of the part removed.
	Value     float64
	Target    int
	Arguments []float64
}

func (c *Change) apply(s sim.Simulation) {
	switch c.Kind {
	case Setting:
		s.Set(c.Index, c.Value)
	case Lesioning:
		s.Lesion(c.Index, c.Value)
	case Acting:
		s.Do(c.Index, c.Target, c.Arguments)
	}
}

// changesOf checks an event. It leaves the ticks at zero.
func (m *Model) changesOf(e Event) ([]Change, error) {
	changes, err := m.settings(e.Set)
	if err != nil {
		return nil, err
	}
	for _, c := range changes {
		if p := m.Parameters[c.Index]; p.StartOnly {
			return nil, fmt.Errorf(`%s can be set only at the start, in the experiment's own "set"`, p.Name)
		}
	}
	share := 1.0
	if e.Share != nil {
		if share = *e.Share; !(share > 0 && share <= 1) || len(e.Lesion) == 0 {
			return nil, fmt.Errorf(`"share" is %v; it goes with "lesion", and must be above 0 and at most 1`, share)
		}
	}
	for _, group := range []struct {
		names []string
		share float64
	}{{e.Lesion, share}, {e.Restore, 0}} {
		parts, err := m.PartNames.Match(group.names...)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			changes = append(changes, Change{Kind: Lesioning, Damage: true, Index: part, Value: group.share})
		}
	}
	if e.Do != nil {
		actions, err := m.actions(e.Do)
		if err != nil {
			return nil, err
		}
		changes = append(changes, actions...)
	}
	if len(changes) == 0 {
		return nil, errors.New(`it does nothing; give it "set", "lesion", "restore" or "do"`)
	}
	return changes, nil
}

// settings puts wider patterns first, so that a specific name overrides them.
func (m *Model) settings(set map[string]float64) ([]Change, error) {
	patterns := slices.SortedFunc(maps.Keys(set), func(a, b string) int {
		return cmp.Or(strings.Count(b, "*")-strings.Count(a, "*"), strings.Compare(strings.ToLower(a), strings.ToLower(b)))
	})
	var changes []Change
	for n, pattern := range patterns {
		if n > 0 && strings.EqualFold(pattern, patterns[n-1]) {
			return nil, fmt.Errorf("%.60q is set twice", strings.ToLower(pattern))
		}
		parameters, err := m.ParameterNames.Match(pattern)
		if err != nil {
			return nil, err
		}
		for _, i := range parameters {
			if err := CheckRange(m.Parameters[i], set[pattern]); err != nil {
				return nil, err
			}
			changes = append(changes, Change{Kind: Setting, Index: i, Value: set[pattern]})
		}
	}
	return changes, nil
}

func (m *Model) actions(do *Do) ([]Change, error) {
	index, err := m.ActionNames.Find(do.Action)
	if err != nil {
		return nil, err
	}
	action := m.Actions[index]
	targets := []int{0}
	switch {
	case len(action.Targets) == 0 && do.Target != "":
		return nil, fmt.Errorf(`%s takes no "target"`, action.Name)
	case len(action.Targets) > 0 && do.Target == "":
		return nil, fmt.Errorf(`%s needs a "target", such as %q`, action.Name, action.Targets[0])
	case len(action.Targets) > 0:
		names := namesOf(action.Name+" target", m.Wildcard, action.Targets, func(name string) string { return name })
		if targets, err = names.Match(do.Target); err != nil {
			return nil, err
		}
	}
	arguments, err := argumentsOf(action, do.With)
	if err != nil {
		return nil, err
	}
	changes := make([]Change, len(targets))
	for i, target := range targets {
		changes[i] = Change{Kind: Acting, Damage: action.Damage, Index: index, Target: target, Arguments: arguments}
	}
	return changes, nil
}

func argumentsOf(action sim.Action, given map[string]float64) ([]float64, error) {
	arguments := make([]float64, len(action.Arguments))
	for i, argument := range action.Arguments {
		arguments[i] = argument.Default
	}
	names := namesOf(action.Name+" argument", nil, action.Arguments, func(p sim.Parameter) string { return p.Name })
	for _, name := range slices.Sorted(maps.Keys(given)) {
		i, err := names.Find(name)
		if err != nil {
			return nil, err
		}
		if err := CheckRange(action.Arguments[i], given[name]); err != nil {
			return nil, err
		}
		arguments[i] = given[name]
	}
	return arguments, nil
}

// CheckRange refuses a value outside a parameter's range, and NaN.
func CheckRange(p sim.Parameter, value float64) error {
	if value >= p.Min && value <= p.Max {
		return nil
	}
	message := fmt.Sprintf("%s is %v; it must be from %v to %s", p.Name, value, p.Min, WithUnit(p.Max, p.Unit))
	if value < p.Min || value > p.Max {
		message += fmt.Sprintf(" (nearest: %v)", min(max(value, p.Min), p.Max))
	}
	return errors.New(message)
}

// WithUnit writes a number with its unit.
func WithUnit(number any, unit string) string {
	if unit == "" || unit == "°" {
		return fmt.Sprint(number, unit)
	}
	return fmt.Sprint(number, " ", unit)
}
