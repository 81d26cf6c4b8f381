package ident

import "math"

// Beyond tanhReach, tanh is ±1 to the last bit.
const tanhReach, tanhSteps = 20, 64

var tanhTable = func() (table [2*tanhReach*tanhSteps + 1]float64) {
	for i := range table {
		table[i] = math.Tanh(float64(i)/tanhSteps - tanhReach)
	}
	return table
}()

// tanh replaces math.Tanh, which took a third of a search. It steps from the nearest table entry a
// by tanh(a + d) = (tanh a + tanh d)/(1 + tanh a·tanh d), with a series for the small tanh d.
func tanh(x float64) float64 {
	if !(math.Abs(x) < tanhReach) {
		return math.Tanh(x)
	}
	i := int(x*tanhSteps + (tanhReach*tanhSteps + 0.5))
	d := x - (float64(i)/tanhSteps - tanhReach)
	d += d * d * d * (2.0/15*d*d - 1.0/3)
	return (tanhTable[i] + d) / (1 + tanhTable[i]*d)
}
