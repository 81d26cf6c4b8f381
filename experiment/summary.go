package experiment

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Summary says in a few words what a checked event does.
func (e Event) Summary() string {
	var phrases []string
	for _, name := range slices.Sorted(maps.Keys(e.Set)) {
		phrases = append(phrases, fmt.Sprint(name, " ", e.Set[name]))
	}
	if len(e.Lesion) > 0 {
		phrase := "lesion " + fewOf(e.Lesion)
		if e.Share != nil && *e.Share < 1 {
			phrase += fmt.Sprintf(" by %.0f %%", 100**e.Share)
		}
		phrases = append(phrases, phrase)
	}
	if len(e.Restore) > 0 {
		phrases = append(phrases, "restore "+fewOf(e.Restore))
	}
	if e.Do != nil {
		phrases = append(phrases, strings.TrimSpace(e.Do.Action+" "+e.Do.Target))
	}
	return fewOf(phrases)
}

func fewOf(names []string) string {
	const shown = 3
	if len(names) > shown {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:shown-1], ", "), len(names)-shown+1)
	}
	return strings.Join(names, ", ")
}

// Continues reports whether an event is a further move of the control that made the one before.
func (e Event) Continues(before Event) bool {
	const longestGap = 0.5 // s
	return e.At-before.At <= longestGap && e.onlySets() && before.onlySets() &&
		maps.EqualFunc(e.Set, before.Set, func(_, _ float64) bool { return true })
}

func (e Event) onlySets() bool { return len(e.Lesion)+len(e.Restore) == 0 && e.Do == nil }
