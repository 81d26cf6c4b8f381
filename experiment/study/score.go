package study

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"computatrix/experiment/analysis"
	"computatrix/sim/reflex"
	"computatrix/sim/reflex/ident"
)

// score tests another response's models on an animal, over the same samples as test its own.
func (s *study) score(m *ident.Model, r records) (Scores, error) {
	p, err := analysis.Predict(s.ctx, s.each, m, r.noise)
	if err != nil {
		return Scores{}, err
	}
	cut := 2 * len(p.Response) / 3
	// As in a fit, all three are taken about the whole response's mean.
	level := stat.Mean(p.Response, nil)
	for _, x := range [][]float64{p.Response, p.Linear, p.TDNN} {
		floats.AddConst(-level, x)
	}
	sine, err := s.scoreSine(m, r.sine)
	return Scores{GWN: pairFrom(p, cut), Sine: sine}, err
}

// scoreSine skips the first second, and centres the predictions: preprocessing
// has removed the mean that a rectifying reflex gives, and that a network predicts.
func (s *study) scoreSine(m *ident.Model, sine analysis.Record) (Pair, error) {
	p, err := analysis.Predict(s.ctx, s.each, m, sine)
	if err != nil {
		return Pair{}, err
	}
	const from = reflex.Rate
	for _, x := range [][]float64{p.Response, p.Linear, p.TDNN} {
		floats.AddConst(-stat.Mean(x[from:], nil), x)
	}
	return pairFrom(p, from), nil
}

func pairFrom(p *analysis.Prediction, from int) Pair {
	return Pair{Linear: ident.NMSE(p.Response[from:], p.Linear[from:]), TDNN: ident.NMSE(p.Response[from:], p.TDNN[from:])}
}
