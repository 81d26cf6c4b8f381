package hw

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"computatrix/experiment"
)

const (
	// LongestStall is how late a cycle may be before the devices are brought to rest.
	LongestStall = 500 * time.Millisecond
	// Lease is how long a driver may stay silent.
	Lease = 3 * time.Second
	// LongestRun bounds a recording's memory, and a forgotten robot's wear.
	LongestRun = 30 * time.Minute

	idlePeriod      = 100 * time.Millisecond
	reconnectPeriod = time.Second
)

// The reasons for a stop that a station finds by itself.
var (
	ErrStalled    = errors.New("the control loop stalled")
	ErrDriverLost = errors.New("the driver's page stopped answering")
	ErrShutDown   = errors.New("the program is stopping")
	ErrTooLong    = fmt.Errorf("a run lasts at most %v minutes", LongestRun.Minutes())
)

// Warning is what to say while a stop is unconfirmed.
const Warning = "The stop was not confirmed, so switch the power off"

// UnconfirmedStop is the cause of a stop that the devices did not acknowledge.
type UnconfirmedStop struct{ Cause error }

func (u UnconfirmedStop) Error() string { return u.Cause.Error() + ". " + Warning }
func (u UnconfirmedStop) Unwrap() error { return u.Cause }

// State is that of a station's link.
type State string

const (
	Offline State = "offline"
	Ready   State = "ready"
	Armed   State = "armed"
)

// Controller steps the run that a station has started.
type Controller interface {
	// Step advances the run, calling observe after each tick. An error stops the station.
	Step(ticks int, observe func()) error
	// End says that no more steps will come.
	End()
}

// Station is a binding with its loop and its safeguards. Its methods are safe for concurrent use.
type Station struct {
	Description
	// Log hears of every stop. Set it before Run.
	Log *slog.Logger
	// wake tells the loop that the state has changed.
	wake chan struct{}

	// devices is held for every call of the binding, and never while the controller runs.
	devices   lock
	binding   Binding
	connected bool
	session   *session

	// shown has a lock of its own, so that no viewer holds up the loop, or waits for a slow link.
	shown board
}

// lock is a mutex that may be held across a wait in a test's virtual time, which sync.Mutex may not.
type lock chan struct{}

func (l lock) Lock()   { l <- struct{}{} }
func (l lock) Unlock() { <-l }

// session is the time from arming to the next stop.
type session struct {
	controller Controller
	recording  *Recording
	watchdog   *time.Timer
	lastCycle  time.Time
	// channels is what was sensed for the steps of one cycle.
	channels []Channel
}

// NewStation returns a station that does nothing until it is run.
func NewStation(binding Binding) *Station {
	s := &Station{Description: binding.Describe(), Log: slog.New(slog.DiscardHandler), binding: binding, devices: make(lock, 1), wake: make(chan struct{}, 1)}
	s.shown.status = Status{State: Offline}
	return s
}

// Run keeps the link up until the context ends, and leaves the devices at rest.
func (s *Station) Run(ctx context.Context) {
	period := reconnectPeriod
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for ctx.Err() == nil {
		if next := s.cycle(); next != period {
			period = next
			ticker.Reset(period)
		}
		select {
		case <-ticker.C:
		case <-s.wake:
		case <-ctx.Done():
		}
	}
	s.shutDown()
}

func (s *Station) shutDown() {
	s.devices.Lock()
	defer s.devices.Unlock()
	s.disconnect(ErrShutDown)
}

// cycle does one round of whatever the state calls for, and returns the period of such rounds.
func (s *Station) cycle() time.Duration {
	s.devices.Lock()
	defer s.devices.Unlock()
	if !s.connected {
		if err := s.binding.Connect(); err != nil {
			s.shown.update(func(b *board) { b.status.Problem = err.Error() })
			return reconnectPeriod
		}
		s.connected = true
		s.shown.update(func(b *board) { b.status.State, b.status.Problem, b.status.Unconfirmed = Ready, "", false })
	}
	if s.session != nil {
		if err := s.overdue(); err != nil {
			s.stop(err)
		}
	}
	if status := s.Status(); status.Unconfirmed { // Connecting afresh brings the devices to rest.
		s.disconnect(errors.Unwrap(status.Stopped))
		return reconnectPeriod
	}
	ticks, err := s.binding.Sense()
	if err == nil && s.session != nil {
		err = s.control(ticks)
	}
	if err != nil {
		s.disconnect(err)
		return reconnectPeriod
	}
	channels := s.binding.Channels()
	s.shown.update(func(b *board) { b.status.Channels = channels })
	if s.session == nil {
		return idlePeriod
	}
	return s.Period
}

// overdue notes the start of a cycle, and says which time limit has passed, if any.
func (s *Station) overdue() (err error) {
	now, session := time.Now(), s.session
	s.shown.update(func(b *board) {
		switch period := now.Sub(session.lastCycle); {
		case period > LongestStall:
			err = ErrStalled
		case now.Sub(b.heard) > Lease:
			err = ErrDriverLost
		case now.Sub(session.recording.Began) > LongestRun:
			err = ErrTooLong
		case session.channels != nil:
			b.periods.add(period)
		}
	})
	session.lastCycle = now
	session.watchdog.Reset(LongestStall)
	return err
}

// control steps the model and sends its commands. Only a fault of the link is returned.
func (s *Station) control(ticks int) error {
	session := s.session
	session.channels = s.binding.Channels()
	s.devices.Unlock()
	err := session.step(ticks)
	s.devices.Lock()
	switch {
	case s.session != session: // It was stopped meanwhile.
		return nil
	case err != nil:
		s.stop(err)
		return nil
	}
	return s.binding.Act()
}

// step turns a fault in the model into a stop, since a crash would leave the motors on.
func (s *session) step(ticks int) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the controller failed (%v)", fault)
		}
	}()
	return s.controller.Step(ticks, func() { s.recording.observe(s.channels) })
}

// Arm starts a plan from Prepare on the devices. The caller must then Renew it within every Lease.
func (s *Station) Arm(plan *experiment.Plan, control func(*experiment.Run) Controller) error {
	s.devices.Lock()
	defer s.devices.Unlock()
	switch {
	case !s.connected:
		return fmt.Errorf("the hardware is not connected: %s", cmp.Or(s.Status().Problem, "still looking for it"))
	case s.session != nil:
		return errors.New("the hardware is armed already")
	case s.Status().Unconfirmed:
		return errors.New("the hardware has not confirmed its last stop")
	}
	run, err := s.binding.Arm(plan)
	if err != nil {
		s.disconnect(err)
		return err
	}
	session := &session{recording: newRecording(s.Description, run, s.binding.Channels())}
	session.controller, session.lastCycle = control(run), time.Now()
	session.watchdog = time.AfterFunc(LongestStall, func() {
		s.devices.Lock()
		defer s.devices.Unlock()
		if s.session == session && time.Since(session.lastCycle) >= LongestStall {
			s.stop(ErrStalled)
		}
	})
	s.session = session
	s.shown.update(func(b *board) {
		b.status.State, b.status.Stopped = Armed, nil
		b.heard, b.periods, b.recording = time.Now(), periods{}, session.recording
	})
	select {
	case s.wake <- struct{}{}:
	default:
	}
	return nil
}

// Renew says that the driver is still there.
func (s *Station) Renew() { s.shown.update(func(b *board) { b.heard = time.Now() }) }

// Stop brings the devices to rest, if they are armed, and returns once that is done.
func (s *Station) Stop(why error) {
	s.devices.Lock()
	defer s.devices.Unlock()
	s.stop(why)
}

func (s *Station) stop(why error) {
	session := s.session
	if session == nil {
		return
	}
	s.session = nil
	session.watchdog.Stop()
	unconfirmed := s.binding.Rest() != nil
	if unconfirmed {
		why = UnconfirmedStop{why}
	}
	s.shown.update(func(b *board) { b.status.State, b.status.Stopped, b.status.Unconfirmed = Ready, why, unconfirmed })
	s.Log.Info("stopped", "rig", s.Name, "cause", why)
	go session.controller.End() // It may be what has stalled.
}

func (s *Station) disconnect(why error) {
	if !s.connected {
		return
	}
	s.stop(why)
	s.binding.Close()
	s.connected = false
	s.shown.update(func(b *board) { b.status.State, b.status.Problem, b.status.Channels = Offline, why.Error(), nil })
}
