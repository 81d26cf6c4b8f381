package bench

import (
	"cmp"
	"maps"

	"computatrix/experiment"
)

// View says what a page draws. Signal names may hold wildcards.
type View struct {
	// Numbers are sent once a frame. So are Levels, which lie between 0 and 1
	// and take a byte each.
	Numbers, Levels []string
	// Traced signals are sent every RowSeconds, so a missed frame leaves no hole.
	Traced     []string
	RowSeconds float64
	// Controls names the parameters that are always in view, which "restore all" leaves alone.
	Controls []string
	// Comparisons names the sets of runs that can stand beside the experiment, besides "twin".
	Comparisons map[string][]experiment.Variant
}

// Setup is what all the benches of one model share.
type Setup struct {
	// Opening is the experiment that a new bench has just finished.
	Opening *experiment.Plan

	numbers, levels, traced, controls []int
	rowSeconds                        float64
	comparisons                       map[string][]experiment.Variant
}

// NewSetup checks a view against the opening experiment's model.
func NewSetup(opening *experiment.Plan, view View) (*Setup, error) {
	s := &Setup{
		rowSeconds: view.RowSeconds, comparisons: map[string][]experiment.Variant{"": nil, "twin": {experiment.Twin}},
	}
	maps.Copy(s.comparisons, view.Comparisons)
	var errs [5]error
	names := opening.Declared.SignalNames
	s.numbers, errs[0] = names.Match(view.Numbers...)
	s.levels, errs[1] = names.Match(view.Levels...)
	s.traced, errs[2] = names.Match(view.Traced...)
	s.controls, errs[3] = opening.Declared.ParameterNames.Match(view.Controls...)
	// Its title would be wrong for whatever a visitor goes on to make of it.
	s.Opening, errs[4] = opening.Current().Titled("")
	return s, cmp.Or(errs[:]...)
}
