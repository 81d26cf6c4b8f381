package hexapod

import (
	"math"
	"testing"

	"computatrix/sim/hexapod/arena"
	"computatrix/sim/hexapod/gait"
)

func TestLateralForcesTurnAndSlipTheBodyOverFeetThatStayPut(t *testing.T) {
	b, _ := squareStance()
	footOnGround := func(leg int) arena.Point {
		foot := b.legs[leg].foot()
		return arena.Pose{At: arena.Point{X: b.x, Y: b.y}, Facing: arena.Direction(b.heading)}.Place(arena.Point{X: foot.forward, Y: foot.left})
	}
	var before [Legs]arena.Point
	for leg := range before {
		before[leg] = footOnGround(leg)
	}
	for range 100 {
		b.steer(&[Legs]float64{gait.L1: 6, gait.R2: 5})
	}
	if seconds := 100 * b.stepSeconds; math.Abs(b.heading+seconds) > 1e-9 || math.Abs(b.y-10*seconds) > 0.01 {
		t.Errorf("heading %v and y %v, want 1 rad/s to the right and 10 u/s to the left", b.heading, b.y)
	}
	for leg, l := range b.legs {
		if moved := footOnGround(leg).Minus(before[leg]).Length(); moved > 1e-4 || math.Abs(l.angle-math.Atan2(l.ahead, l.out)) > 1e-9 {
			t.Errorf("%s moved %v u, and is at %v rad with its foot at (%v, %v)", gait.LegNames[leg], moved, l.angle, l.ahead, l.out)
		}
	}
}

func TestALiftedFootCannotSteer(t *testing.T) {
	b, _ := squareStance()
	b.legs[gait.L1].down = false
	if b.steer(&[Legs]float64{gait.L1: 6}); b.heading != 0 {
		t.Errorf("it turned by %v rad", b.heading)
	}
}
