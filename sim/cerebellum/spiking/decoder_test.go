package spiking

import (
	"math"
	"slices"
	"testing"
)

func TestTorqueIsProportionalToTheDifferenceOfNuclearRates(t *testing.T) {
	var d Decoder
	// Three plus cells and one minus cell fire in every tick.
	torque := d.Decode(slices.Repeat([]Out{{Purkinje: allCells, Nuclear: 0x0107}}, TickRate))
	wantNear(t, "plus rate", d.Rate(Plus), 1125, 1e-9)
	wantNear(t, "minus rate", d.Rate(Minus), 375, 1e-9)
	wantNear(t, "torque", torque, 7.5, 1e-9)
}

func TestOneSpikeDecodesToAnAlphaFunctionOf15ms(t *testing.T) {
	var d Decoder
	d.Decode([]Out{{Nuclear: 1}})
	for ms := TickMS; ms < 100; ms += TickMS {
		want := 1000.0 / CellsPerChannel * ms / (15 * 15) * math.Exp(-ms/15)
		wantNear(t, "rate", d.Rate(Plus), want, 0.02*want)
		d.Decode([]Out{{}})
	}
}
