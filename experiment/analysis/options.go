package analysis

import (
	"cmp"
	"fmt"
	"math"

	"computatrix/sim/reflex/ident"
)

// Options adjust an analysis. The zero value gives defaults that follow the record's rate and length.
type Options struct {
	Taps       int     `json:"taps,omitempty"`
	Hidden     []int   `json:"hidden,omitempty"`
	ResampleHz float64 `json:"resample_hz,omitempty"`
	// NoFilter only removes the means, unless ResampleHz is given too.
	NoFilter bool   `json:"no_filter,omitempty"`
	Seed     uint64 `json:"seed,omitempty"`
}

// Check refuses options that would suit no record.
func (o Options) Check() error {
	if !(o.ResampleHz >= 0) || math.IsInf(o.ResampleHz, 0) {
		return fmt.Errorf("the rate to resample to is %g Hz; allowed: above 0, up to the record's own", o.ResampleHz)
	}
	return ident.Settings{Taps: cmp.Or(o.Taps, 1), Hidden: o.Hidden}.Check()
}

// The paper's settings, from which the defaults are scaled.
const (
	paperRateHz     = 500
	paperHighPassHz = 0.2
	paperMemory     = 0.2 // seconds
	paperTaps       = 100
	filterOrder     = 3
	antiAlias       = 0.4 // of the new rate
)

const (
	keptSamples    = 3000 // a brief record is resampled to no fewer
	highPassCycles = 5    // in a record with fewer periods of the cutoff, the filter is all edge
	samplesPerTap  = 10
	maxDefaultTaps = 400
)

// sameRate allows for rates worked out from rounded times.
func sameRate(a, b float64) bool { return math.Abs(a-b) <= 1e-6*b }

// preprocessing gives the rate to fit at, and the filters, for a record of this rate and length.
func (o Options) preprocessing(recordedHz float64, samples int) (rate float64, p ident.Preprocessing, err error) {
	p.RecordedHz, rate = recordedHz, o.ResampleHz
	seconds := float64(samples) / recordedHz
	switch {
	case rate > recordedHz && !sameRate(rate, recordedHz):
		return 0, p, fmt.Errorf("cannot resample up to %g Hz; allowed: up to the record's %g Hz", rate, recordedHz)
	case rate == 0 && o.NoFilter:
		rate = recordedHz
	case rate == 0:
		rate = min(recordedHz, paperRateHz*math.Ceil(keptSamples/seconds/paperRateHz))
	}
	if sameRate(rate, recordedHz) {
		rate = recordedHz
	} else {
		p.LowPassHz = antiAlias * rate
	}
	// The cutoff's period is kept to five default memories or more.
	if cutoff := min(paperHighPassHz, rate/(5*paperTaps)); !o.NoFilter && cutoff*seconds >= highPassCycles {
		p.HighPassHz = cutoff
	}
	return rate, p, nil
}

// longestTaps is the paper's memory, or its tap count if that is longer, as far as the record allows.
func longestTaps(rate float64, trainingSamples int) int {
	taps := int(min(max(math.Round(paperMemory*rate), paperTaps), maxDefaultTaps))
	return max(1, min(taps, trainingSamples*3/2/samplesPerTap))
}
