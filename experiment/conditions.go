package experiment

import "slices"

// Conditions is what has been set and lesioned at one moment.
type Conditions struct {
	// Values holds each parameter's value, and Lesions the share of each part removed.
	Values, Lesions []float64
}

// ConditionsAt works the conditions out from the changes up to a tick.
func (p *Plan) ConditionsAt(tick int) Conditions {
	now := Conditions{Values: slices.Clone(p.start), Lesions: make([]float64, len(p.Declared.Parts))}
	for _, c := range p.ChangesUntil(tick) {
		switch c.Kind {
		case Setting:
			now.Values[c.Index] = c.Value
		case Lesioning:
			now.Lesions[c.Index] = c.Value
		}
	}
	return now
}

// Afresh returns an experiment that starts, from another seed, under the
// settings and lesions in force at a tick.
func (p *Plan) Afresh(tick int, seed uint64) Experiment {
	model, now := p.Declared, p.ConditionsAt(tick)
	e := Experiment{
		Format: Format, Model: model.Name, Revision: model.Revision, Seed: seed,
		Seconds: p.TimeOf(1), SampleMS: p.SampleMS, Set: map[string]float64{}, Record: p.Record,
	}
	for i, value := range now.Values {
		if parameter := model.Parameters[i]; value != parameter.Default {
			e.Set[parameter.Name] = value
		}
	}
	for i, share := range now.Lesions {
		if share > 0 {
			event := Event{Lesion: []string{model.Parts[i].Name}}
			if share < 1 {
				event.Share = &share
			}
			e.Events = append(e.Events, event)
		}
	}
	return e
}
