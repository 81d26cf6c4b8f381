package identify

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"computatrix/experiment"
	"computatrix/experiment/analysis"
	"computatrix/internal/parallel"
	"computatrix/recording"
	"computatrix/sim/reflex"
	"computatrix/sim/reflex/ident"
)

// Beyond largeBytes, recordings wait their turn to be in memory.
const (
	largeBytes  = 4 << 20
	largeAtOnce = 2
)

// withRoom runs work once there is room for a recording of this size.
func (s *site) withRoom(ctx context.Context, bytes int64, work func() error) error {
	if bytes > largeBytes {
		select {
		case s.large <- struct{}{}:
			defer func() { <-s.large }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return work()
}

// withRecord lends use the analysis's recording, and what was assumed in reading it.
func (s *site) withRecord(ctx context.Context, each parallel.For, a Analysis, use func(r analysis.Record, notes []string) error) error {
	if a.Source != fromFile {
		noise, _ := experiment.ReflexExperiments(*a.Locust)
		r, err := recordLocust(ctx, each, noise)
		if err != nil {
			return err
		}
		return use(r, nil)
	}
	bytes, err := s.store.UseUpload(a.File.Code, false)
	if err != nil {
		return err
	}
	return s.withRoom(ctx, bytes, func() error {
		var picked *recording.Recording
		err := each(ctx, 1, func(context.Context, int) (err error) {
			picked, err = s.pick(a.File)
			return err
		})
		if err != nil {
			return err
		}
		return use(analysis.RecordOf(picked), picked.Notes)
	})
}

func (s *site) pick(file *upload) (*recording.Recording, error) {
	content, err := s.store.Upload(file.Code)
	if err != nil {
		return nil, err
	}
	table, err := recording.Decode(content)
	if err != nil {
		return nil, err
	}
	return table.Pick(recording.Choice{Stimulus: strconv.Itoa(file.Stimulus), Response: strconv.Itoa(file.Response), Rate: file.Rate})
}

func recordLocust(ctx context.Context, each parallel.For, e experiment.Experiment) (analysis.Record, error) {
	plan, err := experiment.Compile(e)
	if err != nil {
		return analysis.Record{}, err
	}
	label := func(name string) analysis.Label {
		i, _ := plan.Declared.SignalNames.Find(name) // RecordReflex needs the same names
		return analysis.Label{Name: plan.Declared.Signals[i].Label, Unit: plan.Declared.Signals[i].Unit}
	}
	r, err := plan.RecordReflex(ctx, each)
	return analysis.Record{
		Rate: r.Rate, Stimulus: r.Stimulus, Response: r.Response, StimulusLabel: label("stimulus"), ResponseLabel: label("response"),
	}, err
}

// optionsFor turns the memory into taps, at the rate that r will be fitted at.
func (a Analysis) optionsFor(ctx context.Context, each parallel.For, r analysis.Record) (analysis.Options, error) {
	const paperMemory = 0.2
	o, memory := a.Options, a.MemorySeconds
	if memory == 0 && a.Source != fromFile {
		memory = paperMemory + a.Locust.Set["delay"]/1000
	}
	if memory == 0 {
		return o, nil
	}
	rate := o.ResampleHz
	if rate == 0 && a.Source != fromFile {
		rate = r.Rate
	} else if rate == 0 {
		// The default rate follows the record, and the smallest fit tells it.
		probe, err := analysis.Fit(ctx, each, r, analysis.Options{Taps: 1, Hidden: []int{1}, NoFilter: o.NoFilter})
		if err != nil {
			return o, err
		}
		rate = probe.RateHz
	}
	taps := math.Round(memory * rate)
	if taps < 1 || taps > ident.MaxTaps {
		return o, fmt.Errorf("at %.6g Hz the memory may be from %.3g to %.4g s, not %g s; resample to another rate to change that", rate, 1/rate, ident.MaxTaps/rate, memory)
	}
	o.Taps = int(taps)
	return o, nil
}

// subject says what was recorded.
func (a Analysis) subject() string {
	if a.Source == fromFile {
		return a.File.Name
	}
	set := a.Locust.Set
	phrases := []string{fmt.Sprint("Synthetic locust ", max(1, set["animal"]))}
	if set["average"] == 1 {
		phrases[0] = "The average of eight synthetic locusts"
	}
	for _, e := range a.Locust.Events {
		phrases = append(phrases, e.Summary())
	}
	if len(phrases) == 1 {
		phrases = append(phrases, "intact")
	}
	for _, p := range reflex.Model.Parameters {
		if value, changed := set[p.Name]; changed && !p.Whole {
			phrases = append(phrases, strings.ToLower(p.Label)+" "+experiment.WithUnit(value, p.Unit))
		}
	}
	return strings.Join(phrases, ", ")
}

// caption goes under exported figures.
func (a Analysis) caption() string {
	return fmt.Sprintf("%s. Fitted with Computatrix, seed %d.", a.subject(), a.Options.Seed)
}
