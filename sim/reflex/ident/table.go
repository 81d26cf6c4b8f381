package ident

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"computatrix/internal/parallel"
)

// Bounds on the rows that a network trains on, which keep its time and memory apart from the record's length.
const fewRows, rowsToChoose, rowsToFinish = 2000, 6000, 20_000

// freshRows counts the rows that say something new, which a stimulus does about once in taps/rank samples.
func (p *problem) freshRows(rank int) int {
	return int(float64(len(p.u)-p.taps+1) * float64(rank) / float64(p.taps))
}

func (p *problem) rowsFor(rank, weights, most int) int {
	return min(len(p.u)-p.taps+1, max(min(3*p.freshRows(rank)/2, most), fewRows, 10*weights))
}

// table is evenly spread training rows, as a network sees them.
type table struct {
	inputs  [][]float64 // for each direction, the stimulus along it with unit variance
	targets []float64   // the response, with unit mean square
}

func (p *problem) project(ctx context.Context, each parallel.For, rank, count int) (*table, error) {
	rows := len(p.u) - p.taps + 1
	start := func(i int) int { return int(int64(i) * int64(rows) / int64(count)) }
	t := &table{inputs: make([][]float64, rank), targets: make([]float64, count)}
	for i := range t.targets {
		t.targets[i] = p.y[start(i)+p.taps-1] / p.scale
	}
	return t, each(ctx, rank, func(_ context.Context, k int) error {
		oldestFirst := make([]float64, p.taps)
		floats.ScaleTo(oldestFirst, 1/math.Sqrt(p.basis.variances[k]), p.basis.directions[k])
		slices.Reverse(oldestFirst)
		t.inputs[k] = make([]float64, count)
		for i := range count {
			t.inputs[k][i] = floats.Dot(oldestFirst, p.u[start(i):][:p.taps])
		}
		return nil
	})
}

// rotations returns the table four times, with another quarter last each time.
func (t *table) rotations() []*table {
	all := []*table{t}
	for quarter := 1; quarter < 4; quarter++ {
		by := quarter * len(t.targets) / 4
		turned := &table{targets: slices.Concat(t.targets[by:], t.targets[:by])}
		for _, input := range t.inputs {
			turned.inputs = append(turned.inputs, slices.Concat(input[by:], input[:by]))
		}
		all = append(all, turned)
	}
	return all
}
