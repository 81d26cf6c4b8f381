package analysis

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestPreprocessingFrom10kHzAgreesWithSciPy(t *testing.T) {
	var c struct {
		Frequencies, Values []float64
		At                  []int
	}
	text, err := os.ReadFile("testdata/reference.json")
	if err != nil || json.Unmarshal(text, &c) != nil {
		t.Fatal("the reference cannot be read:", err)
	}
	const rate = 10_000
	x := make([]float64, 400_000)
	for i := range x {
		seconds := float64(i) / rate
		x[i] = 3 + 0.05*seconds
		for _, f := range c.Frequencies {
			x[i] += math.Sin(2*math.Pi*f*seconds + f)
		}
	}
	got, err := condition(x, stat.Mean(x, nil), rate, paperRateHz, paperHighPassHz)
	if err != nil || len(got) != 20_000 || len(c.At) == 0 {
		t.Fatalf("%d samples, %d to compare (%v)", len(got), len(c.At), err)
	}
	for i, at := range c.At {
		if !(math.Abs(got[at]-c.Values[i]) <= 1e-6) {
			t.Errorf("sample %d is %v, want %v", at, got[at], c.Values[i])
		}
	}
}
