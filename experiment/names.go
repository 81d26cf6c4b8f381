package experiment

import (
	"fmt"
	"strings"

	"computatrix/internal/suggest"
)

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
	return 0, n.unknownAmong(name, n.list)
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
	return n.unknownAmong(pattern, known)
}

func (n Names) unknownAmong(name string, known []string) error {
	err := suggest.Unknown(n.kind, name, known)
	if len(known) > suggest.LongestList {
		return fmt.Errorf("%w (computatrix describe lists them all)", err)
	}
	return err
}

// Generalise puts a * for everything in a name that one can stand for.
func Generalise(name string, wildcard []string) string {
	for _, meaning := range wildcard {
		name = strings.ReplaceAll(name, meaning, "*")
	}
	return name
}
