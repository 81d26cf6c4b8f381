package ident

import (
	"math"
	"math/rand/v2"
	"testing"

	"computatrix/internal/parallel"
)

func white(n int, seed uint64) []float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	x := make([]float64, n)
	for i := range x {
		x[i] = random.NormFloat64()
	}
	return x
}

// rectifying is a record that no linear filter explains: a filter, a bend, and a little noise.
func rectifying(n int) (u, y []float64) {
	u = white(n, 1)
	y = Linear{Weights: []float64{0, 0.8, 0.5, -0.3}}.Predict(u)
	for i, noise := range white(n, 2) {
		y[i] = math.Tanh(2*y[i]-1) + 0.35 + 0.02*noise
	}
	return u, y
}

func fit(t testing.TB, u, y []float64, s Settings) *Fitted {
	t.Helper()
	fitted, err := Fit(t.Context(), parallel.InTurn, u, y, s)
	if err != nil {
		t.Fatal(err)
	}
	return fitted
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %g, want %g ± %g", what, got, want, tolerance)
	}
}
