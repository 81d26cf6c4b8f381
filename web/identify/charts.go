package identify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"computatrix/experiment/analysis"
	"computatrix/figure"
	"computatrix/sim/reflex/ident"
	"computatrix/web/plot"
)

// chart is a figure, for the page and for export alike.
type chart struct {
	figure.XY
	name, meaning string
	// classes styles each series in the page.
	classes []string
}

func (c chart) with(class string, s figure.Series) chart {
	c.Series, c.classes = append(c.Series, s), append(c.classes, class)
	return c
}

func (c chart) withModels(x, tdnn, linear []float64) chart {
	return c.with("network", curve("Network", x, tdnn)).with("linear", curve("Linear model", x, linear))
}

// curve thins evenly spaced values to about a point for each pixel.
func curve(label string, x, y []float64) figure.Series {
	const buckets = 700
	step := (x[len(x)-1] - x[0]) / float64(max(1, len(x)-1))
	return plot.Thin(label, x[0], step, y[:len(x)], buckets)
}

func secondsAxis(label string, x []float64) figure.Axis {
	return figure.Axis{Label: label, Unit: "s", Min: x[0], Max: x[len(x)-1]}
}

func axisOf(c ident.Channel, fallback string) figure.Axis {
	return figure.Axis{Label: fmt.Sprintf("%.24s", cmp.Or(c.Name, fallback)), Unit: fmt.Sprintf("%.12s", c.Unit)}
}

// opening is the times of a trace's first so many seconds.
func opening(t analysis.Trace, seconds float64) []float64 {
	n, _ := slices.BinarySearch(t.Seconds, t.Seconds[0]+seconds)
	return t.Seconds[:min(n+1, len(t.Seconds))]
}

func (f *fitted) charts() []chart {
	// Beyond this many cycles of the fastest stimulus, three curves cannot be told apart.
	const cycles = 50
	test, hz := f.Plots.Test, f.Plots.Spectrum.Hz
	times := opening(test, cycles/hz[len(hz)-1])
	seconds := short(times[len(times)-1] - times[0])
	charts := []chart{
		f.overlay("prediction", "Prediction over recording", test, times,
			"The first "+seconds+" s of the test part. Each model was given the stimulus alone."),
		chart{
			name: "residuals", meaning: "Recording minus prediction, over the same stretch. A perfect model would leave only noise around zero.",
			XY: figure.XY{Title: "Residuals", X: secondsAxis("Time", times), Y: figure.Axis{Label: "Error", Unit: axisOf(f.Model.Response, "").Unit}},
		}.withModels(times, test.TDNNResidual, test.LinearResidual),
		chart{
			name: "stimulus", meaning: "What the models were given over that stretch.",
			XY: figure.XY{Title: "Stimulus", X: secondsAxis("Time", times), Y: axisOf(f.Model.Stimulus, "Stimulus")},
		}.with("recorded", curve("", times, test.Stimulus)),
	}
	if sine := f.sine; sine != nil {
		charts = append(charts, f.overlay("sine", fmt.Sprintf("On a %g Hz sine", sine.hz), sine.trace, opening(sine.trace, 3/sine.hz),
			"A stimulus of a kind that neither model was trained on."))
	}
	return slices.Concat(charts, []chart{f.training()}, f.kernels())
}

func (f *fitted) overlay(name, title string, t analysis.Trace, times []float64, meaning string) chart {
	c := chart{name: name, meaning: meaning, XY: figure.XY{Title: title, X: secondsAxis("Time", times), Y: axisOf(f.Model.Response, "Response")}}
	return c.withModels(times, t.TDNN, t.Linear).with("recorded", curve("Recording", times, t.Response))
}

func (f *fitted) training() chart {
	t := f.TDNN.Training
	return chart{
		name:    "training",
		meaning: fmt.Sprintf("The network's error as it learns. Validation rows, held back to choose among %d starts, join in at the end. It stopped when %s.", t.Starts, t.Stop),
		XY:      figure.XY{Title: "Training curve", X: figure.Axis{Label: "Iteration"}, Y: figure.Axis{Label: "NMSE", Unit: "%"}},
	}.with("network", plot.Thin("Training rows", 0, 1, t.Curve, len(t.Curve))).
		with("validation", plot.Thin("Validation rows", 0, 1, t.Validation, len(t.Curve)))
}

func (f *fitted) kernels() []chart {
	impulse, spectrum := f.Plots.Impulse, f.Plots.Spectrum
	frequency := figure.Axis{Label: "Frequency", Unit: "Hz", Max: spectrum.Hz[len(spectrum.Hz)-1]}
	ratio := ""
	if out, in := axisOf(f.Model.Response, "").Unit, axisOf(f.Model.Stimulus, "").Unit; out != "" && in != "" {
		ratio = out + " per " + in
	}
	return []chart{
		chart{
			name: "impulse", meaning: "The answer to one brief pulse. It is known only within the stimulus's band, which leaves ripples.",
			XY: figure.XY{Title: "Impulse response", X: secondsAxis("Lag", impulse.LagSeconds), Y: figure.Axis{Label: "Weight", Unit: ratio}},
		}.withModels(impulse.LagSeconds, impulse.TDNN, impulse.Linear),
		chart{
			name: "gain", meaning: "How large the answer to a sine is, at each frequency that the stimulus held.",
			XY: figure.XY{Title: "Gain", X: frequency, Y: figure.Axis{Label: "Gain", Unit: ratio}},
		}.withModels(spectrum.Hz, spectrum.TDNN.Gain, spectrum.Linear.Gain),
		chart{
			name: "phase", meaning: "How far the answer trails a sine; −360° is a whole cycle. A pure delay gives a straight line.",
			XY: figure.XY{Title: "Phase", X: frequency, Y: figure.Axis{Label: "Phase", Unit: "°"}},
		}.withModels(spectrum.Hz, inSameCycle(spectrum.TDNN.PhaseDegrees, spectrum.Linear.PhaseDegrees[0]), spectrum.Linear.PhaseDegrees),
	}
}

// inSameCycle shifts phases by whole turns to start near another: an inverted response may start at either ±180°.
func inSameCycle(degrees []float64, start float64) []float64 {
	shifted := slices.Clone(degrees)
	floats.AddConst(360*math.Round((start-degrees[0])/360), shifted)
	return shifted
}
