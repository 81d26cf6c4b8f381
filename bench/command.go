package bench

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"computatrix/experiment"
	"computatrix/internal/strictjson"
	"computatrix/sim"
)

// Command is one request from a viewer. Exactly one field is set.
type Command struct {
	// Event is an intervention. The bench stamps it with the present time.
	Event      *experiment.Event `json:"event"`
	RestoreAll bool              `json:"restore_all"`
	Pause      *bool             `json:"pause"`
	Speed      *float64          `json:"speed"`
	// Step pauses, and moves on by this many seconds.
	Step *float64 `json:"step"`
	// Reset starts the opening experiment again.
	Reset bool `json:"reset"`
	// NewSeed starts again from another seed, with the present settings and lesions.
	NewSeed bool `json:"new_seed"`
}

var (
	speedRange = sim.Parameter{Name: "speed", Min: 0.1, Max: 10}
	stepRange  = sim.Parameter{Name: "step", Unit: "s", Min: 0, Max: 10}
)

// ParseCommand reads a command from JSON.
func ParseCommand(text []byte) (Command, error) {
	var c Command
	if err := strictjson.Unmarshal(text, &c); err != nil {
		return c, fmt.Errorf("malformed command: %w", err)
	}
	given := 0
	for _, field := range reflect.ValueOf(c).Fields() {
		if !field.IsZero() {
			given++
		}
	}
	if given != 1 {
		return c, fmt.Errorf("malformed command: it must ask for one thing, not %d", given)
	}
	return c, nil
}

// Do carries out a command. One that fails leaves the bench as it was.
func (b *Bench) Do(c Command) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.do(c); err != nil {
		return err
	}
	b.commands++
	b.changed()
	return nil
}

func (b *Bench) do(c Command) error {
	switch {
	case c.Event != nil:
		return b.intervene(*c.Event)
	case c.RestoreAll:
		return b.restoreAll()
	case c.Pause != nil:
		return b.pause(*c.Pause)
	case c.Speed != nil:
		return b.setSpeed(*c.Speed)
	case c.Step != nil:
		return b.step(*c.Step)
	case c.Reset:
		b.load(b.setup.Opening.Until(0), 0)
		b.paused = false
		return nil
	case c.NewSeed:
		return b.newSeed()
	}
	return errors.New("the command asks for nothing")
}

func (b *Bench) intervene(e experiment.Event) error {
	e.At = b.plan.TimeOf(b.tick())
	plan, err := b.plan.With(e)
	if errors.Is(err, experiment.ErrTooManyChanges) {
		return fmt.Errorf("this experiment holds its limit of %d changes; New seed starts another with the same settings", experiment.MaxChanges)
	}
	if err != nil {
		return err
	}
	b.plan = plan
	b.lane.run.Follow(plan)
	return nil
}

func (b *Bench) restoreAll() error {
	var e experiment.Event
	for part, share := range b.plan.ConditionsAt(b.tick()).Lesions {
		if share > 0 {
			e.Restore = append(e.Restore, b.plan.Declared.Parts[part].Name)
		}
	}
	if len(e.Restore) == 0 {
		return nil
	}
	return b.intervene(e)
}

func (b *Bench) pause(paused bool) error {
	if last := b.plan.LastTick(); !paused && b.tick() == last {
		return fmt.Errorf("this experiment has reached the limit of %v s; reset to start another", b.plan.TimeOf(last))
	}
	b.paused = paused
	return nil
}

func (b *Bench) setSpeed(speed float64) error {
	if err := experiment.CheckRange(speedRange, speed); err != nil {
		return err
	}
	b.speed = speed
	return nil
}

func (b *Bench) step(seconds float64) error {
	if err := experiment.CheckRange(stepRange, seconds); err != nil {
		return err
	}
	b.paused = true
	b.advance(max(1, b.plan.TickOf(seconds)))
	return nil
}

func (b *Bench) newSeed() error {
	// Short seeds are easy to note down. This one differs from the last.
	const seeds = 100_000
	plan, err := experiment.Compile(b.plan.Afresh(b.tick(), (b.plan.Seed+1+rand.Uint64N(seeds-1))%seeds))
	if err != nil {
		return err
	}
	b.load(plan, 0)
	return nil
}
