// Package phantomx binds the insect to a PhantomX-type hexapod of 18 AX-12A servos. The
// model's body plans where the feet go, inverse kinematics puts them there, and the hips'
// measured angles are what the network's sensors feel.
package phantomx

import (
	"errors"
	"fmt"
	"math"
	"time"

	"computatrix/experiment"
	"computatrix/hw"
	"computatrix/hw/wire"
	"computatrix/sim/hexapod"
)

const (
	// The network starts once every joint is within arrived degrees of its starting angle.
	arrived = 10
	// longestArrival is how long a joint may take over that, once its goal is there. It is read twice meanwhile.
	longestArrival = 500 * time.Millisecond
)

// Robot is the insect's hw.Binding.
type Robot struct {
	config   Config
	line     wire.Opener
	emulated bool

	servos *servos
	// walk is nil at rest.
	walk *walk
}

// walk is the time from arming to rest.
type walk struct {
	legs legs
	goal posture
	// easing lasts until the robot stands in the model's first pose.
	easing bool
	waited time.Duration
	// The model's time is counted in cycles, so a late one never makes the legs hurry.
	ticksPerCycle, ticksDue float64
}

var _ hw.Binding = (*Robot)(nil)

// New opens nothing. The configuration must be valid.
func New(config Config, line wire.Opener, emulated bool) *Robot {
	return &Robot{config: config, line: line, emulated: emulated}
}

func (r *Robot) Describe() hw.Description {
	return hw.Description{
		Name: "hexapod", Model: hexapod.Model.Name, Emulated: r.emulated, Period: period, Slowdown: r.config.slowdown(),
		Title:     "A hexapod of 18 AX-12A servos",
		SafeState: "the servos go limp, and the robot sinks onto its belly",
		Notes: []string{
			fmt.Sprintf("The network runs %v times slower than life, so that no joint need pass %v°/s.", r.config.slowdown(), r.config.MaxSpeed),
			"The legs' angles are measured at the hips, and are what the angle sensors feel.",
			"Footfalls, and so the gait, are those commanded. Distance, stability and falls are the simulated body's.",
		},
		Simulated: []string{"push", "amputate", "regrow"},
	}
}

func (r *Robot) Connect() (err error) {
	r.servos, err = connect(r.config, r.line)
	return err
}

func (r *Robot) Arm(plan *experiment.Plan) (run *experiment.Run, err error) {
	run = plan.Start()
	w := &walk{easing: true, ticksPerCycle: period.Seconds() / r.config.slowdown() / plan.StepSeconds()}
	if w.legs.wanted, err = hexapod.Attach(run.Simulation, &w.legs); err != nil {
		return nil, err
	}
	if w.goal, err = r.servos.power(); err != nil {
		return nil, errors.Join(err, r.Rest())
	}
	r.walk = w
	return run, nil
}

func (r *Robot) Sense() (int, error) {
	w := r.walk
	if w == nil {
		return 0, r.servos.readAll()
	}
	if err := r.servos.readInTurn(); err != nil {
		return 0, err
	}
	for leg := range w.legs.measured {
		w.legs.measured[leg] = r.servos.angle(leg*jointsPerLeg+hip) * degree
	}
	if w.easing {
		return 0, r.awaitStart(w)
	}
	var ticks float64
	ticks, w.ticksDue = math.Modf(w.ticksDue + w.ticksPerCycle)
	return int(ticks), nil
}

// awaitStart ends the easing once the joints have arrived.
func (r *Robot) awaitStart(w *walk) error {
	if w.goal != r.config.postureOf(w.legs.wanted) {
		return nil
	}
	w.waited += period
	for i, goal := range w.goal {
		switch angle := r.servos.angle(i); {
		case math.Abs(angle-goal) <= arrived:
		case w.waited > longestArrival:
			return fmt.Errorf("%s stopped at %.0f° on its way to %.0f°. Free it, check its offset and direction, or raise max_effort", jointName(i), angle, goal)
		default:
			return nil
		}
	}
	w.easing = false
	return nil
}

func (r *Robot) Act() error {
	w, speed := r.walk, r.config.speed()
	if w == nil {
		return nil // A goal would switch the torque back on.
	}
	if w.easing {
		speed = easingSpeed
	}
	w.goal.approach(r.config.postureOf(w.legs.wanted), speed)
	return r.servos.send(w.goal)
}

func (r *Robot) Rest() error {
	if r.walk = nil; r.servos == nil {
		return errors.New("the servos are not connected")
	}
	return r.servos.release()
}

func (r *Robot) Close() {
	if r.servos != nil {
		r.servos.bus.Close()
	}
	r.servos, r.walk = nil, nil
}

func (r *Robot) Channels() []hw.Channel {
	channels, none := make([]hw.Channel, servoCount), math.NaN()
	for i := range channels {
		c := hw.Channel{Name: jointName(i), Unit: "°", Commanded: none, Measured: none, Celsius: none, Volts: none}
		if r.servos != nil {
			c.Measured, c.Celsius, c.Volts = r.servos.angle(i), r.servos.states[i].Celsius, r.servos.states[i].Volts
		}
		if r.walk != nil {
			c.Commanded = r.walk.goal[i]
		}
		channels[i] = c
	}
	return channels
}
