package hexapod

import (
	"math"
	"path"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"computatrix/internal/property"
	"computatrix/sim"
	"computatrix/sim/hexapod/gait"
)

func insectAt(seed uint64, drive float64) *insect {
	values := Model.Defaults()
	values[insectParameter("drive")] = drive
	return Model.Start(seed, values).(*insect)
}

func insectParameter(name string) int {
	return slices.IndexFunc(Model.Parameters, func(p sim.Parameter) bool { return p.Name == name })
}

func insectAction(name string) int {
	return slices.IndexFunc(Model.Actions, func(a sim.Action) bool { return a.Name == name })
}

func lesionMatching(s sim.Simulation, pattern string, share float64) {
	for i, part := range Model.Parts {
		if matches, _ := path.Match(pattern, part.Name); matches {
			s.Lesion(i, share)
		}
	}
}

func walkFor(s sim.Simulation, seconds float64) {
	for range int(math.Round(seconds / s.StepSeconds())) {
		s.Step()
	}
}

func insectSignals(s sim.Simulation) []float64 {
	values := make([]float64, len(Model.Signals))
	for i := range values {
		values[i] = s.Signal(i)
	}
	return values
}

func TestWalkingStepAllocatesNothing(t *testing.T) {
	for _, drive := range []float64{0, 0.15, 1} {
		in := insectAt(1, drive)
		in.Do(insectAction("pulse"), commandNeuron, []float64{0.01, 5000})
		// One long run, because AllocsPerRun rounds its average down.
		if allocations := testing.AllocsPerRun(1, func() { walkFor(in, 20) }); allocations != 0 {
			t.Errorf("20 s at drive %v made %v allocations", drive, allocations)
		}
	}
}

func TestNoVoltageTurnsSubnormalAtRest(t *testing.T) {
	const smallestNormal = 0x1p-1022
	in := insectAt(1, 0)
	// The slowest cell, C, would need 532 s to decay that far.
	for second := range 600 {
		walkFor(in, 1)
		for i, neuron := range walker.neurons {
			if v := in.network.Voltage(i); v != 0 && math.Abs(v) < smallestNormal {
				t.Fatalf("%s is at %g mV after %d s", neuron.Name, v, second+1)
			}
		}
	}
}

func TestSeedDecidesTheWalk(t *testing.T) {
	walked := func(seed uint64) []float64 {
		in := insectAt(seed, 0.4)
		walkFor(in, 2)
		return insectSignals(in)
	}
	first := walked(1)
	if !slices.Equal(first, walked(1)) {
		t.Error("one seed gave two walks")
	}
	if slices.Equal(first, walked(2)) {
		t.Error("two seeds gave one walk")
	}
}

func TestClonedInsectIsIndependent(t *testing.T) {
	original, untouched := insectAt(1, 0.4), insectAt(1, 0.4)
	for _, in := range []*insect{original, untouched} {
		walkFor(in, 3)
		in.Do(insectAction("pulse"), commandNeuron, []float64{0.2, 500})
	}
	twin, abused := original.Clone(), original.Clone()
	for i, p := range Model.Parameters {
		if !p.StartOnly {
			abused.Set(i, p.Max)
		}
	}
	lesionMatching(abused, "*", 0.5)
	abused.Do(insectAction("pulse"), commandNeuron, []float64{-100, 5000})
	walkFor(abused, 3)

	walkFor(untouched, 3)
	for name, s := range map[string]sim.Simulation{"original": original, "second clone": twin} {
		// These read back the stored weights and lesions, which a step does not.
		lesionMatching(s, "*.P->*", 0)
		s.Set(insectParameter("C->L1.P.weight"), 10)
		s.Set(insectParameter("C.gain"), 0.1)
		walkFor(s, 3)
		if !slices.Equal(insectSignals(s), insectSignals(untouched)) || !slices.Equal(s.Recent().Values, untouched.Recent().Values) {
			t.Errorf("the %s differs from an insect that was never cloned", name)
		}
	}
}

func TestFallenInsectSaysWhyAndLiesStillUntilStoodUp(t *testing.T) {
	in := insectAt(1, 1)
	walkFor(in, 5)
	lesionMatching(in, "*.P->*.P", 1)
	walkFor(in, 20)
	if r := in.Recent(); r.Name != string(gait.Fallen) || !strings.Contains(r.Note, "off the ground") {
		t.Fatalf("without coupling it is %q: %s", r.Name, r.Note)
	}
	lesionMatching(in, "*.P->*.P", 0)
	in.Set(insectParameter("push"), 20)
	fellAt := in.body.x
	if walkFor(in, 5); in.body.x != fellAt || in.Recent().Name != string(gait.Fallen) {
		t.Fatalf("it moved %v u after falling and is %q", in.body.x-fellAt, in.Recent().Name)
	}
	in.Set(insectParameter("push"), 0)
	in.Do(insectAction("stand"), 0, nil)
	if !in.body.stable() || in.body.x != fellAt || in.Recent().Name != string(gait.Starting) {
		t.Errorf("stood up: stable %v, moved %v u, %q", in.body.stable(), in.body.x-fellAt, in.Recent().Name)
	}
	if walkFor(in, 5); in.Recent().Name != string(gait.Tripod) {
		t.Errorf("5 s after standing up it is %q", in.Recent().Name)
	}
}

func TestStandingUpLeavesAWalkingInsectAlone(t *testing.T) {
	in := insectAt(1, 0.4)
	walkFor(in, 1)
	before := insectSignals(in)
	if in.Do(insectAction("stand"), 0, nil); !slices.Equal(insectSignals(in), before) {
		t.Error("its state changed")
	}
}

func TestValidInterventionsKeepEverySignalFinite(t *testing.T) {
	property.Check(t, func(t *rapid.T) {
		value := func(p sim.Parameter) float64 {
			return rapid.OneOf(rapid.Just(p.Min), rapid.Just(p.Max), rapid.Float64Range(p.Min, p.Max)).Draw(t, p.Name)
		}
		index := func(count int) int { return rapid.IntRange(0, count-1).Draw(t, "index") }

		// From one parameter in thirty, which mostly still walks, to all of them.
		values, stride := Model.Defaults(), rapid.SampledFrom([]int{30, 5, 1}).Draw(t, "stride")
		for i := index(stride); i < len(values); i += stride {
			values[i] = value(Model.Parameters[i])
		}
		s := Model.Start(rapid.Uint64().Draw(t, "seed"), values)
		for range 20 {
			if i := index(len(values)); !Model.Parameters[i].StartOnly {
				s.Set(i, value(Model.Parameters[i]))
			}
			s.Lesion(index(len(Model.Parts)), value(sim.Parameter{Name: "share", Max: 1}))
			action := index(len(Model.Actions))
			var arguments []float64
			for _, p := range Model.Actions[action].Arguments {
				arguments = append(arguments, value(p))
			}
			s.Do(action, index(max(1, len(Model.Actions[action].Targets))), arguments)
			for range index(400) {
				s.Step()
			}
			for i, v := range insectSignals(s) {
				if math.IsNaN(v) || math.IsInf(v, 0) {
					t.Fatalf("%s is %v", Model.Signals[i].Name, v)
				}
			}
		}
	})
}
