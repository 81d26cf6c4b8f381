package bench

import (
	"cmp"

	"computatrix/experiment"
)

// View names the signals that a page draws. Names may hold wildcards.
type View struct {
	// Numbers are sent once a frame. So are Levels, which lie between 0 and 1
	// and take a byte each.
	Numbers, Levels []string
	// Traced signals are sent at every sample, so a missed frame leaves no hole.
	Traced []string
	// Controls names the parameters that are always in view, which "restore all" leaves alone.
	Controls []string
}

// Setup is what all the benches of one model share.
type Setup struct {
	// Opening is the experiment that a new bench has just finished.
	Opening *experiment.Plan

	numbers, levels, traced []int
}

// NewSetup checks a view against the opening experiment's model.
func NewSetup(opening *experiment.Plan, view View) (*Setup, error) {
	names := opening.Declared.SignalNames
	numbers, err1 := names.Match(view.Numbers...)
	levels, err2 := names.Match(view.Levels...)
	traced, err3 := names.Match(view.Traced...)
	return &Setup{opening, numbers, levels, traced}, cmp.Or(err1, err2, err3)
}
