package study

import (
	"math"
	"slices"
	"strconv"

	"computatrix/sim/reflex"
)

// The paper's figures, as printed.
var (
	// table1 is the average's hidden layers, then each animal's.
	table1 = [1 + reflex.Animals][]int{{4}, {3}, {5}, {5, 1}, {2, 1}, {3, 1}, {3}, {4}, {3}}

	publishedAverage = Scores{GWN: Pair{Linear: 27.18, TDNN: 13.85}, Sine: Pair{Linear: 4.6, TDNN: 4.3}}

	table2 = printedTable{
		NetworkNoise: {cells{"15.4", "28.6", "20.8", "17.1", "28.0", "28.7", "39.5", "42.7"}, 26.1, 9.2},
		NetworkSine:  {cells{"10.9", "11.0", ">100", "26.8", "55.9", "99.5", "20.0", ">100"}, 97.5, 128.9},
		LinearNoise:  {cells{"27.2", "81.3", "41.5", "49.9", "71.1", "82.6", "38.2", "33.9"}, 53.5, 21.7},
		LinearSine:   {cells{"4.6", "11.8", "13.0", "80.4", "61.4", "33.2", "<100", "13.7"}, 43.8, 41.1},
	}
	table3 = printedTable{
		NetworkNoise: {cells{"34.4", "27.3", "34.1", "36.7", "46.5", "34.6", "38.6", "23.4"}, 34.5, 7.0},
		NetworkSine:  {cells{"7.7", "14.1", ">100", "12.7", "33.4", ">100", "19.3", "9.0"}, 45.1, 56.0},
		LinearNoise:  {cells{">100", "41.5", "55.7", "65.0", ">100", "32.8", "35.3", "29.8"}, 70.8, 53.9},
		LinearSine:   {cells{"11.8", "13.0", "80.4", "61.4", "33.2", ">100", "13.7", "13.5"}, 43.8, 41.1},
	}
)

type (
	cells        = [reflex.Animals]string
	printedTable = [columnCount]printedColumn
)

type printedColumn struct {
	cells    cells
	mean, sd float64
}

// values has +Inf for a cell that hides its number, which leaves the median right.
// That goes for the one "<100" too, since its column's mean needs it to be above 100.
func (c printedColumn) values() []float64 {
	values := make([]float64, len(c.cells))
	for i, cell := range c.cells {
		var err error
		if values[i], err = strconv.ParseFloat(cell, 64); err != nil {
			values[i] = math.Inf(1)
		}
	}
	return values
}

func (c printedColumn) complete() bool { return !slices.Contains(c.values(), math.Inf(1)) }
