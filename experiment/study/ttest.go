package study

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Paired is a two-sided paired t-test.
type Paired struct {
	// Difference is the mean of first less second, and Low to High its 95 % confidence interval.
	Difference float64 `json:"difference"`
	Low        float64 `json:"low"`
	High       float64 `json:"high"`
	T          float64 `json:"t"`
	DF         int     `json:"df"`
	P          float64 `json:"p"`
}

// PairedTest compares two equally long lists of at least two values.
func PairedTest(first, second []float64) Paired {
	n := len(first)
	mean, sd := stat.MeanStdDev(floats.SubTo(make([]float64, n), first, second), nil)
	standardError := sd / math.Sqrt(float64(n))
	margin := student(n-1).Quantile(0.975) * standardError
	t := 0.0
	if mean != 0 { // equal lists would give 0/0
		t = mean / standardError
	}
	return Paired{Difference: mean, Low: mean - margin, High: mean + margin, T: t, DF: n - 1, P: twoSided(t, n-1)}
}

func student(df int) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(df)} }

func twoSided(t float64, df int) float64 { return 2 * student(df).Survival(math.Abs(t)) }
