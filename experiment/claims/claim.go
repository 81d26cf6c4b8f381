// Package claims holds the papers' claims as data, each with a way to measure
// it now. The tests verify the same claims that people are shown.
package claims

import (
	"slices"

	"computatrix/experiment"
)

// Kind says how a claim stands to its paper.
type Kind string

const (
	// Match is something that the model does as its paper says.
	Match Kind = "match"
	// Departure is something that it does otherwise. It passes while the departure shows.
	Departure Kind = "departure"
	// Extension is something that it does and that its paper did not test.
	Extension Kind = "extension"
	// Caveat is a difference that no run can show. It has no Measure.
	Caveat Kind = "caveat"
)

// Claim is a statement about a model, and the measurement that decides it.
type Claim struct {
	// ID never changes, since links and scripts hold it.
	ID        string `json:"id"`
	Model     string `json:"model"`
	Kind      Kind   `json:"kind"`
	Group     string `json:"group"`
	Statement string `json:"statement"`
	// Experiment shows the claim live, and Measure runs it or variants of it.
	// It is nil where the claim rests on an analysis.
	Experiment *experiment.Experiment `json:"experiment,omitempty"`
	// Seeds is how many trials are made, from seed 1 up.
	Seeds int `json:"seeds"`
	// EverySeed must pass, where otherwise 8 in 10 must.
	EverySeed bool `json:"every_seed"`
	// Needed, if not 0, is how many seeds must pass instead.
	Needed int `json:"-"`
	// Measure makes one trial. It must check the same things, in the same order, for every seed.
	Measure func(*Trial) `json:"-"`
}

// All returns every claim, in the order for showing. The caller may change them.
func All() []Claim {
	return slices.Concat(
		group("Gaits", Match, insectSeeds, gaitClaims()),
		group("Lesions and reflexes", Match, insectSeeds, lesionClaims()),
		group("Where the insect departs from the paper", Departure, insectSeeds, departures()),
		amputationClaims(),
		// Nothing in the lone cell is random.
		group("The pacemaker cell", Match, 1, pacemakerClaims()),
		animalClaims(),
		reflexClaims(),
		armClaims(),
	)
}

const insectSeeds = 10

// Find looks a claim up by its ID.
func Find(id string) (Claim, bool) {
	for _, claim := range All() {
		if claim.ID == id {
			return claim, true
		}
	}
	return Claim{}, false
}

// group fills in what its claims have in common.
func group(heading string, kind Kind, seeds int, claims []Claim) []Claim {
	for i := range claims {
		c := &claims[i]
		c.Group, c.Kind = heading, kind
		if c.Seeds == 0 {
			c.Seeds = seeds
		}
		if c.Experiment != nil {
			c.Model = c.Experiment.Model
		}
	}
	return claims
}
