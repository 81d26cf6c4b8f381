package experiment

import (
	"bufio"
	"io"
	"strconv"
)

// WriteCSV runs the plan and writes its signals: a header, then a row at the
// step nearest to each sample time, from 0 to the end inclusive.
func (p *Plan) WriteCSV(w io.Writer) error {
	out := bufio.NewWriterSize(w, 64<<10)
	line := []byte("t")
	for _, column := range p.Columns {
		line = append(append(line, ','), p.Declared.Signals[column].Name...)
	}
	run := p.Start()
	for row := 0; ; row++ {
		if _, err := out.Write(append(line, '\n')); err != nil {
			return err
		}
		tick := p.TickOf(float64(row) * p.SampleSeconds())
		if tick > p.EndTick() {
			return out.Flush()
		}
		run.StepTo(tick)
		line = appendNumber(line[:0], p.TimeOf(tick))
		for _, column := range p.Columns {
			line = appendNumber(append(line, ','), run.Simulation.Signal(column))
		}
	}
}

func appendNumber(line []byte, x float64) []byte {
	return strconv.AppendFloat(line, Tidy(x), 'f', -1, 64)
}
