package sweep

import (
	"encoding/csv"
	"io"
	"math"
	"strconv"

	"computatrix/experiment"
)

// WriteCSV writes a row for each point, with each measure's mean, spread and count.
func (r *Result) WriteCSV(w io.Writer) error {
	rows := [][]string{append([]string{"series", r.Parameter, "runs", "behaviours"}, r.measureColumns(".mean", ".sd", ".n")...)}
	for _, p := range r.Points {
		row := p.cells()
		for measure := range r.Model().Measures {
			row = append(row, p.Summary(measure).cells()...)
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteRunsCSV writes a row for each run.
func (r *Result) WriteRunsCSV(w io.Writer) error {
	rows := [][]string{append([]string{"series", r.Parameter, "seed", "behaviour"}, r.measureColumns("")...)}
	for _, p := range r.Points {
		for run, reading := range p.Readings {
			row := []string{p.Series.Label, cell(p.Value), strconv.FormatUint(p.Seed(run), 10), reading.Name}
			for _, value := range reading.Values {
				row = append(row, cell(value))
			}
			rows = append(rows, row)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// WriteCSV writes a row for each part at each value, with each measure's change from the control.
func (s *Screened) WriteCSV(w io.Writer) error {
	header := []string{"part", s.Parameter, "runs", "behaviours", "control_behaviours", "changed"}
	rows := [][]string{append(header, s.measureColumns(".change", ".sd", ".n")...)}
	for part := range s.Model().Parts {
		for value := range s.Values {
			e := s.Effect(part, value)
			row := append(e.Lesioned.cells(), e.Control.Behaviours().String(), strconv.Itoa(e.Changed()))
			for measure := range s.Model().Measures {
				row = append(row, e.Change(measure).cells()...)
			}
			rows = append(rows, row)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

func (s Sweep) measureColumns(suffixes ...string) []string {
	var columns []string
	for _, measure := range s.Model().Measures {
		for _, suffix := range suffixes {
			columns = append(columns, measure.Name+suffix)
		}
	}
	return columns
}

func (p Point) cells() []string {
	return []string{p.Series.Label, cell(p.Value), strconv.Itoa(len(p.Readings)), p.Behaviours().String()}
}

func (s Summary) cells() []string { return []string{cell(s.Mean), cell(s.SD), strconv.Itoa(s.N)} }

// cell leaves an undefined number empty.
func cell(x float64) string {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return ""
	}
	return strconv.FormatFloat(experiment.Tidy(x), 'f', -1, 64)
}
