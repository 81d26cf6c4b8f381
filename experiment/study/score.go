package study

import (
	"computatrix/experiment/analysis"
	"computatrix/sim/reflex"
	"computatrix/sim/reflex/ident"
)

// score tests another response's models on an animal, exactly as its own are tested.
func (s *study) score(m *ident.Model, r records) (Scores, error) {
	p, err := analysis.Compare(s.ctx, s.each, m, r.noise)
	if err != nil {
		return Scores{}, err
	}
	linear, tdnn := p.NMSE(2*len(p.Response)/3, len(p.Response))
	sine, err := s.scoreSine(m, r.sine)
	return Scores{GWN: Pair{linear, tdnn}, Sine: sine}, err
}

// scoreSine skips the first second.
func (s *study) scoreSine(m *ident.Model, sine analysis.Record) (Pair, error) {
	t, err := analysis.Try(s.ctx, s.each, m, sine, reflex.Rate)
	if err != nil {
		return Pair{}, err
	}
	return Pair{t.LinearNMSE, t.TDNNNMSE}, nil
}
