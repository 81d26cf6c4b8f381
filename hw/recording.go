package hw

import (
	"encoding/csv"
	"io"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"computatrix/experiment"
)

// Recording is what was measured in one run. It cannot be replayed, since the body was real.
type Recording struct {
	Began time.Time
	// Names begins with the columns that a simulated run would have.
	Names []string
	// SampleSeconds is the model's time between rows.
	SampleSeconds float64

	run       *experiment.Run
	plan      *experiment.Plan
	firstTick int
	emulated  float64

	mu sync.Mutex
	// A row never changes once added.
	rows [][]float64
}

func newRecording(d Description, run *experiment.Run, channels []Channel) *Recording {
	plan := run.Plan()
	r := &Recording{Began: time.Now(), Names: []string{"t"}, SampleSeconds: plan.SampleSeconds(), run: run, plan: plan, firstTick: run.Tick()}
	for _, column := range plan.Columns {
		r.Names = append(r.Names, plan.Declared.Signals[column].Name)
	}
	r.Names = append(r.Names, "hw.clock", "hw.emulated")
	for _, c := range channels {
		r.Names = append(r.Names, "hw."+c.Name+".commanded", "hw."+c.Name+".measured")
	}
	if d.Emulated {
		r.emulated = 1
	}
	return r
}

// observe adds a row if one is due. The first is at the first sample time after the start.
func (r *Recording) observe(channels []Channel) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.run.Tick()-r.firstTick < r.plan.TickOf(float64(len(r.rows)+1)*r.SampleSeconds) {
		return
	}
	row := append(make([]float64, 0, len(r.Names)), r.plan.TimeOf(r.run.Tick()))
	for _, column := range r.plan.Columns {
		row = append(row, r.run.Simulation.Signal(column))
	}
	row = append(row, time.Since(r.Began).Round(time.Microsecond).Seconds(), r.emulated)
	for _, c := range channels {
		row = append(row, c.Commanded, c.Measured)
	}
	r.rows = append(r.rows, row)
}

// Rows returns the rows so far, which the caller must not change.
func (r *Recording) Rows() [][]float64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clip(r.rows)
}

// Column returns one of Names so far, or nil.
func (r *Recording) Column(name string) []float64 {
	var values []float64
	if i := slices.Index(r.Names, name); i >= 0 {
		for _, row := range r.Rows() {
			values = append(values, row[i])
		}
	}
	return values
}

// WriteCSV writes the rows so far. A value that was not measured is left empty.
func (r *Recording) WriteCSV(w io.Writer) error {
	out, cells := csv.NewWriter(w), slices.Clone(r.Names)
	err := out.Write(cells)
	for _, row := range r.Rows() {
		if err != nil {
			return err
		}
		for i, x := range row {
			if cells[i] = ""; !math.IsNaN(x) {
				cells[i] = strconv.FormatFloat(experiment.Tidy(x), 'f', -1, 64)
			}
		}
		err = out.Write(cells)
	}
	out.Flush()
	return out.Error()
}
