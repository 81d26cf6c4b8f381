package experiment

import (
	"context"

	"computatrix/internal/parallel"
)

// stepsPerTurn is a few milliseconds of work, after which others get the worker.
const stepsPerTurn = 4096

// StepInTurns advances to a tick in short tasks, one after another, so that a long
// run shares its worker. observe, which may be nil, is called after every step.
func (r *Run) StepInTurns(ctx context.Context, each parallel.For, tick int, observe func()) error {
	for r.Tick() < tick {
		err := each(ctx, 1, func(context.Context, int) error {
			for end := min(tick, r.Tick()+stepsPerTurn); r.Tick() < end; {
				if r.Step(); observe != nil {
					observe()
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
