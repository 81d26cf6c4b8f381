package hexapod

import (
	"math"
	"slices"
	"strings"
	"testing"

	"computatrix/sim/hexapod/gait"
)

func doTo(in *insect, action string, leg int, arguments ...float64) {
	in.Do(insectAction(action), leg, arguments)
}

func slowWalker() *insect {
	in := insectAt(1, 0.15)
	walkFor(in, 10)
	return in
}

func sensorsFiring(in *insect, leg int) (forward, backward bool) {
	return in.network.Rate(neuronOf(leg, forwardSensor)) > 0, in.network.Rate(neuronOf(leg, backwardSensor)) > 0
}

func TestAHeldLegStaysUpAndItsSensorsReportTheAngle(t *testing.T) {
	for _, c := range []struct {
		asked, got        float64
		forward, backward bool
	}{{25, 25, true, false}, {0, 0, false, false}, {-25, -25, false, true}, {45, 32, true, false}} {
		in := slowWalker()
		doTo(in, "hold", gait.L2, c.asked)
		walkFor(in, 1)
		l := in.body.legs[gait.L2]
		forward, backward := sensorsFiring(in, gait.L2)
		if l.down || math.Abs(l.angle/degree-c.got) > 1e-9 || forward != c.forward || backward != c.backward {
			t.Errorf("%+v: down %v at %v°, FAS %v, BAS %v", c, l.down, l.angle/degree, forward, backward)
		}
	}
}

func TestAnAbsentLegGivesNoPushAndNoSupport(t *testing.T) {
	for _, action := range []string{"hold", "amputate"} {
		in := insectAt(1, 0.15)
		before := in.body.support.margin
		doTo(in, action, gait.L3, 0)
		var muscles Muscles
		muscles[gait.L3].Down, muscles[gait.L3].Force = true, -10
		if speed := in.body.speed(&muscles); speed != 0 || in.body.support.margin >= before {
			t.Errorf("%s: speed %v, margin from %v to %v", action, speed, before, in.body.support.margin)
		}
	}
}

func TestAnAmputatedLegsSensorsAreSilentWhileItsPacemakerCarriesOn(t *testing.T) {
	in := slowWalker()
	doTo(in, "hold", gait.L2, 25)
	doTo(in, "amputate", gait.L2)
	walkFor(in, 0.1)
	burst := false
	for range 5000 {
		in.Step()
		if forward, backward := sensorsFiring(in, gait.L2); forward || backward || in.body.legs[gait.L2].down {
			t.Fatalf("FAS %v, BAS %v, down %v", forward, backward, in.body.legs[gait.L2].down)
		}
		burst = burst || in.network.Rate(neuronOf(gait.L2, pacemaker)) > 0
	}
	if !burst {
		t.Error("the pacemaker never fired")
	}
}

func TestStandingUpRespectsAbsentLegsUntilTheyAreGivenBack(t *testing.T) {
	in := slowWalker()
	doTo(in, "amputate", gait.L2)
	doTo(in, "hold", gait.R2, 5)
	walkFor(in, 10)
	doTo(in, "stand", 0)
	if legs := &in.body.legs; in.body.fallen || legs[gait.L2].down || legs[gait.R2].down || math.Abs(legs[gait.R2].angle/degree-5) > 1e-9 {
		t.Errorf("fallen %v, with L2 %+v and R2 %+v", in.body.fallen, legs[gait.L2], legs[gait.R2])
	}
	doTo(in, "regrow", gait.L2)
	doTo(in, "release", gait.R2)
	walkFor(in, 20)
	if name := in.watcher.Name(); name != gait.Wave {
		t.Errorf("on six legs again the gait is %q", name)
	}
}

func TestAFallsNoteNamesTheMissingLegEvenOnceItIsBack(t *testing.T) {
	in := slowWalker()
	doTo(in, "amputate", gait.L2)
	walkFor(in, 5)
	doTo(in, "regrow", gait.L2)
	if note := in.Recent().Note; !strings.HasPrefix(note, "With L2 amputated and with ") {
		t.Errorf("the note is %q", note)
	}
}

func TestALegHeldBackStopsItsNeighbours(t *testing.T) {
	in := slowWalker()
	doTo(in, "hold", gait.L2, -25)
	walkFor(in, 15)
	m := in.watcher.Measures()
	if in.watcher.Name() != gait.Limping || m.Steps[gait.L1]+m.Steps[gait.L3]+m.Steps[gait.R2] != 0 {
		t.Errorf("the gait is %q, with steps %v", in.watcher.Name(), m.Steps)
	}
}

func TestGivingBackALegThatWasNeverTakenChangesNothing(t *testing.T) {
	in, twin := slowWalker(), slowWalker()
	doTo(in, "release", gait.L1)
	doTo(in, "regrow", gait.R3)
	walkFor(in, 1)
	walkFor(twin, 1)
	if !slices.Equal(insectSignals(in), insectSignals(twin)) {
		t.Error("the walk changed")
	}
}

func TestAStepWithAnAbsentLegAllocatesNothing(t *testing.T) {
	for _, action := range []string{"hold", "amputate"} {
		in := slowWalker()
		doTo(in, action, gait.L2, -25)
		if allocations := testing.AllocsPerRun(1, func() { walkFor(in, 10) }); allocations != 0 {
			t.Errorf("%s: %v allocations", action, allocations)
		}
	}
}
