package analysis

import (
	"testing"

	"computatrix/sim/reflex/ident"
)

func TestOnlyAMemoryThatNobodyAskedForIsCutToTheBudget(t *testing.T) {
	for free, want := range map[bool]int{true: 100, false: 400} {
		tr := &training{model: &ident.Model{Taps: 400}, settings: ident.Settings{Taps: 400}, tapsAreFree: free}
		got, err := withinBudget(tr, func() (int, error) {
			if tr.settings.Taps > 150 {
				return tr.settings.Taps, ident.ErrTooMuchWork
			}
			return tr.settings.Taps, nil
		})
		if got != want || (err == nil) != free || (tr.notes != nil) != free {
			t.Errorf("free %t: %d taps, %v, notes %q", free, got, err, tr.notes)
		}
	}
}
