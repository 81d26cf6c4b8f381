package experiment

import (
	"fmt"
	"strings"

	"computatrix/internal/suggest"
	"computatrix/sim"
	"computatrix/sim/hexapod"
)

// Models lists every model.
var Models = []*Model{newModel(hexapod.Model)}

// Model is a model's declaration with its names indexed.
type Model struct {
	*sim.Model
	ParameterNames, PartNames, ActionNames, SignalNames, MeasureNames Names
}

func newModel(m *sim.Model) *Model {
	return &Model{
		Model:          m,
		ParameterNames: namesOf("parameter", m.Wildcard, m.Parameters, func(p sim.Parameter) string { return p.Name }),
		PartNames:      namesOf("part", m.Wildcard, m.Parts, func(p sim.Part) string { return p.Name }),
		ActionNames:    namesOf("action", nil, m.Actions, func(a sim.Action) string { return a.Name }),
		SignalNames:    namesOf("signal", m.Wildcard, m.Signals, func(s sim.Signal) string { return s.Name }),
		MeasureNames:   namesOf("measure", nil, m.Measures, func(m sim.Measure) string { return m.Name }),
	}
}

// FindModel looks a model up by name.
func FindModel(name string) (*Model, error) {
	i, err := namesOf("model", nil, Models, func(m *Model) string { return m.Name }).Find(name)
	if err != nil {
		return nil, err
	}
	return Models[i], nil
}

// Names finds places in one of a model's lists. Letter case does not matter.
type Names struct {
	kind     string
	list     []string
	index    map[string]int
	wildcard []string
}

func namesOf[T any](kind string, wildcard []string, items []T, name func(T) string) Names {
	n := Names{kind: kind, wildcard: wildcard, index: make(map[string]int, len(items))}
	for i, item := range items {
		n.list = append(n.list, name(item))
		n.index[strings.ToLower(name(item))] = i
	}
	return n
}

// Find returns the index of one name.
func (n Names) Find(name string) (int, error) {
	if i, ok := n.index[strings.ToLower(name)]; ok {
		return i, nil
	}
	return 0, suggest.Unknown(n.kind, name, n.list)
}

// mostWildcards is one for each end of a synapse.
const mostWildcards = 2

// Match returns the indexes of every name that the patterns stand for.
func (n Names) Match(patterns ...string) ([]int, error) {
	var found []int
	for _, pattern := range patterns {
		before := len(found)
		if strings.Count(pattern, "*") <= mostWildcards {
			found = n.appendMatches(found, pattern)
		}
		if len(found) == before {
			return nil, n.unknown(pattern)
		}
		if len(found) > MaxChanges {
			return nil, fmt.Errorf("more than %d %ss in one list", MaxChanges, n.kind)
		}
	}
	return found, nil
}

func (n Names) appendMatches(found []int, pattern string) []int {
	if i, ok := n.index[strings.ToLower(pattern)]; ok {
		return append(found, i)
	}
	if strings.Contains(pattern, "*") {
		for _, meaning := range n.wildcard {
			found = n.appendMatches(found, strings.Replace(pattern, "*", meaning, 1))
		}
	}
	return found
}

// unknown answers a pattern with the nearest pattern.
func (n Names) unknown(pattern string) error {
	known := n.list
	if strings.Contains(pattern, "*") {
		known = make([]string, len(n.list))
		for i, name := range n.list {
			known[i] = Generalise(name, n.wildcard)
		}
	}
	return suggest.Unknown(n.kind, pattern, known)
}

// Generalise puts a * for everything in a name that one can stand for.
func Generalise(name string, wildcard []string) string {
	for _, meaning := range wildcard {
		name = strings.ReplaceAll(name, meaning, "*")
	}
	return name
}
