package hw

import (
	"context"
	"errors"

	"computatrix/experiment"
)

// Perform runs an experiment on a binding from start to end, with no viewer, and leaves the
// devices at rest. If the run is cut short, it returns what was recorded beside the error.
func Perform(ctx context.Context, binding Binding, e experiment.Experiment) (*Recording, Timing, error) {
	s := NewStation(binding)
	plan, err := s.Prepare(e)
	if err != nil {
		return nil, Timing{}, err
	}
	if plan.Seconds*s.Slowdown > LongestRun.Seconds() {
		return nil, Timing{}, ErrTooLong
	}
	s.cycle() // connects
	defer s.shutDown()
	if ctx.Err() != nil {
		return nil, Timing{}, ErrShutDown
	}
	ended := make(chan struct{})
	err = s.Arm(plan, func(run *experiment.Run) Controller { return &performer{s, run, run.Tick() + plan.EndTick(), ended} })
	if err != nil {
		return nil, Timing{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		<-ended
		cancel()
	}()
	s.Run(ctx)
	status := s.Status()
	if !status.Unconfirmed && errors.Is(status.Stopped, errFinished) {
		status.Stopped = nil
	}
	return s.Recording(), s.Timing(), status.Stopped
}

var errFinished = errors.New("the experiment has ended")

type performer struct {
	station *Station
	run     *experiment.Run
	last    int
	ended   chan struct{}
}

func (p *performer) Step(ticks int, observe func()) error {
	p.station.Renew()
	for range min(ticks, p.last-p.run.Tick()) {
		if p.run.Step(); p.run.Failure() != nil {
			return p.run.Failure()
		}
		observe()
	}
	if p.run.Tick() == p.last {
		return errFinished
	}
	return nil
}

func (p *performer) End() { close(p.ended) }
