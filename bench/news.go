package bench

import (
	"encoding/binary"
	"math"
)

// News is the slowly changing part of what a viewer is told, as JSON. Parts
// that have not changed are left out. docs/architecture.md has the protocol.
type News struct {
	Layout   *Layout   `json:"layout,omitempty"`
	Marks    *Marks    `json:"marks,omitempty"`
	Status   *Status   `json:"status,omitempty"`
	Readings []Reading `json:"readings,omitempty"`
	// Error answers a command that failed.
	Error string `json:"error,omitempty"`
}

// Layout says how to read the frames that follow, which start a new history.
type Layout struct {
	StepSeconds float64  `json:"step_seconds"`
	TicksPerRow int      `json:"ticks_per_row"`
	Numbers     []string `json:"numbers"`
	Levels      []string `json:"levels"`
	Flags       []string `json:"flags"`
	Curves      []string `json:"curves"`
}

// Marks replaces the viewer's list of interventions from an index on.
type Marks struct {
	From int    `json:"from"`
	List []Mark `json:"list"`
}

// Mark is one intervention.
type Mark struct {
	At    float64 `json:"at"`
	Label string  `json:"label"`
}

// Status is what the controls show.
type Status struct {
	Paused bool    `json:"paused"`
	Speed  float64 `json:"speed"`
	Seed   uint64  `json:"seed,string"`
	// Values holds the parameters that differ from their defaults, and Lesions
	// the share removed of each lesioned part.
	Values  map[string]float64 `json:"values"`
	Lesions map[string]float64 `json:"lesions"`
}

// Reading is a sim.Reading with null for NaN.
type Reading struct {
	Name   string     `json:"name"`
	Note   string     `json:"note"`
	Values []*float64 `json:"values"`
}

func (b *Bench) layout() *Layout {
	names := func(signals []int) []string {
		list := make([]string, len(signals))
		for i, signal := range signals {
			list[i] = b.plan.Declared.Signals[signal].Name
		}
		return list
	}
	trace := b.lane.trace
	return &Layout{
		StepSeconds: b.plan.StepSeconds(), TicksPerRow: trace.ticksPerRow,
		Numbers: names(b.setup.numbers), Levels: names(b.setup.levels), Flags: names(trace.flags), Curves: names(trace.curves),
	}
}

func (b *Bench) marksFrom(first int) *Marks {
	marks := &Marks{From: first, List: []Mark{}}
	for _, e := range b.plan.Events[first:] {
		marks.List = append(marks.List, Mark{e.At, e.Summary()})
	}
	return marks
}

func (b *Bench) status() *Status {
	model, now := b.plan.Declared, b.plan.ConditionsAt(b.tick())
	s := &Status{Paused: b.paused, Speed: b.speed, Seed: b.plan.Seed, Values: map[string]float64{}, Lesions: map[string]float64{}}
	for i, value := range now.Values {
		if p := &model.Parameters[i]; value != p.Default {
			s.Values[p.Name] = value
		}
	}
	for i, share := range now.Lesions {
		if share > 0 {
			s.Lesions[model.Parts[i].Name] = share
		}
	}
	return s
}

func (b *Bench) readings() []Reading {
	recent := b.lane.run.Simulation.Recent()
	reading := Reading{Name: recent.Name, Note: recent.Note, Values: make([]*float64, len(recent.Values))}
	for i, value := range recent.Values {
		if !math.IsNaN(value) {
			scale := math.Pow10(b.plan.Declared.Measures[i].Decimals)
			reading.Values[i] = new(math.Round(value*scale) / scale)
		}
	}
	return []Reading{reading}
}

// appendFrame writes the present, and every kept sample from a row on. It
// returns the row that the next frame should start from.
func (b *Bench) appendFrame(frame []byte, row int) ([]byte, int) {
	trace, simulation := b.lane.trace, b.lane.run.Simulation
	row = max(row, trace.first)
	for _, n := range [...]int{b.tick(), row, trace.next - row} {
		frame = binary.LittleEndian.AppendUint32(frame, uint32(n))
	}
	frame = appendNumbers(frame, simulation, b.setup.numbers)
	for _, signal := range b.setup.levels {
		frame = append(frame, byte(math.Round(255*simulation.Signal(signal))))
	}
	return trace.appendRows(frame, row), trace.next
}
