package experiment

import (
	"context"
	"io"
	"strconv"

	"computatrix/internal/parallel"
)

// WriteCSV runs the plan and writes its signals: a header, then a row at the
// step nearest to each sample time, from 0 to the end inclusive. A run that
// diverges ends its rows there, and the error is a Diverged.
func (p *Plan) WriteCSV(w io.Writer) error {
	return p.WriteSignals(context.Background(), parallel.InTurn, w)
}

// WriteSignals is WriteCSV on shared workers. It writes between tasks, so a slow
// reader holds no worker.
func (p *Plan) WriteSignals(ctx context.Context, each parallel.For, w io.Writer) error {
	chunk := []byte("t")
	for _, column := range p.Columns {
		chunk = append(append(chunk, ','), p.Declared.Signals[column].Name...)
	}
	chunk = append(chunk, '\n')
	rows := signalRows{plan: p, run: p.Start()}
	for ; !rows.done(); chunk = chunk[:0] {
		err := each(ctx, 1, func(context.Context, int) error {
			chunk = rows.appendTurn(chunk)
			return nil
		})
		if err != nil {
			return err
		}
		if _, err := w.Write(chunk); err != nil {
			return err
		}
	}
	return rows.run.Failure()
}

type signalRows struct {
	plan    *Plan
	run     *Run
	written int
}

func (s *signalRows) nextTick() int {
	return s.plan.TickOf(float64(s.written) * s.plan.SampleSeconds())
}

func (s *signalRows) done() bool { return s.nextTick() > s.plan.EndTick() || s.run.Failure() != nil }

// appendTurn stops at a turn's steps, as rows may be far apart, or at a chunk's bytes, as they may be wide.
func (s *signalRows) appendTurn(chunk []byte) []byte {
	const chunkBytes = 64 << 10
	for limit := s.run.Tick() + s.plan.StepsPerTurn(); len(chunk) < chunkBytes && !s.done(); s.written++ {
		tick := s.nextTick()
		if s.run.StepTo(min(tick, limit)); tick > limit {
			break
		}
		chunk = appendNumber(chunk, s.plan.TimeOf(tick))
		for _, column := range s.plan.Columns {
			chunk = appendNumber(append(chunk, ','), s.run.Simulation.Signal(column))
		}
		chunk = append(chunk, '\n')
	}
	return chunk
}

func appendNumber(line []byte, x float64) []byte {
	return strconv.AppendFloat(line, Tidy(x), 'f', -1, 64)
}
