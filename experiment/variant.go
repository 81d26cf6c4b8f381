package experiment

// Variant is an experiment without its own damage, to set beside it: the same
// seed and the same other interventions.
type Variant struct {
	Label string
	// Lesions lists the parts that it lacks from the start.
	Lesions []int
}

// Twin is the intact control.
var Twin = Variant{Label: "Intact twin"}

// StartVariant begins a run of a variant at tick 0.
func (p *Plan) StartVariant(v Variant) *Run {
	r := &Run{Simulation: p.origin.Clone(), spared: true}
	for _, part := range v.Lesions {
		r.Simulation.Lesion(part, 1)
	}
	r.Follow(p)
	return r
}

// Damaged reports whether the twin would be spared anything.
func (p *Plan) Damaged() bool {
	for _, c := range p.Changes {
		if c.Damage {
			return true
		}
	}
	return false
}
