// Package reflex is the locust's tarsal reflex of Costalago Meruelo and others: flexing
// the hind tibia raises the foot. The paper's recordings are not public, so the eight
// locusts here are synthetic, tuned to its scores and not to physiology.
package reflex

// The paper's rate after preprocessing, at which the locusts are stepped.
const (
	Rate        = 500
	stepSeconds = 1.0 / Rate
)

// Span is how far the paper flexes and extends the tibia from its rest at 60°, in degrees.
const Span = 40

// Preparation is a leg whose tibia can be moved and whose tarsus can be watched.
type Preparation interface {
	// Label says what is being recorded, for showing beside any result. It may be called at any time.
	Label() string
	// StepSeconds is the fixed interval between calls of Move.
	StepSeconds() float64
	// Move sends the tibia to a flexion, in degrees from rest, for one step.
	Move(flexion float64) Sample
}

// frozen stands in for a rig in a copy of its run, which must not move it.
type frozen struct {
	label string
	last  Sample
}

func (f frozen) Label() string        { return f.label }
func (f frozen) StepSeconds() float64 { return stepSeconds }
func (f frozen) Move(float64) Sample  { return f.last }

// Sample is what a preparation measures in one step.
type Sample struct {
	// Stimulus is the flexion reached, which on a rig may trail the one asked for.
	Stimulus float64
	// Response is the position of the tarsus, levation positive.
	Response float64
}

// Record is a stimulus and its response, sampled together at Rate Hz.
type Record struct {
	Rate               float64
	Stimulus, Response []float64
}
