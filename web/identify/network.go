package identify

import (
	"fmt"
	"slices"
	"strings"
)

// The drawing of a network is this large.
const drawingWidth, drawingHeight = 300.0, 150.0

// drawnTaps stand for all the taps.
const drawnTaps = 7

type node struct{ x, y, radius float64 }

// layOut places the taps, each hidden layer and the output in columns.
func layOut(hidden []int) [][]node {
	const margin, labelHeight = 26, 20
	counts := slices.Concat([]int{drawnTaps}, hidden, []int{1})
	columns := make([][]node, len(counts))
	for c, count := range counts {
		x := margin + (drawingWidth-2*margin)*float64(c)/float64(len(counts)-1)
		pitch := min(20, (drawingHeight-labelHeight)/float64(count))
		for i := range count {
			y := (drawingHeight-labelHeight)/2 + pitch*(float64(i)-float64(count-1)/2)
			columns[c] = append(columns[c], node{x, y, 0.36 * pitch})
		}
	}
	return columns
}

// wiring joins every node to every node of the next column.
func wiring(columns [][]node) string {
	var path strings.Builder
	for c, column := range columns[1:] {
		for _, from := range columns[c] {
			for _, to := range column {
				fmt.Fprintf(&path, "M%.0f %.0fL%.0f %.0f", from.x, from.y, to.x, to.y)
			}
		}
	}
	return path.String()
}
