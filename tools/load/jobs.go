package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync/atomic"
	"time"
)

// longWork is what a student can start, and where its progress shows.
var longWork = []struct {
	start, progress string
	// success is in the outcome of one that worked.
	success string
	form    url.Values
}{
	{"/sweeps", "/sweeps/progress", "/sweeps/download", url.Values{
		"kind": {"sweep"}, "parameter": {"drive"}, "from": {"0.1"}, "to": {"1"}, "points": {"19"}, "seeds": {"10"}, "seconds": {"20"}, "conditions": {"none"},
	}},
	{"/reflex/analysis/fit", "/reflex/analysis/fit/progress", "model.json", url.Values{"source": {"bench"}}},
	{"/reflex/analysis/search", "/reflex/analysis/search/progress", "best-model.json", url.Values{"source": {"bench"}}},
}

// jobCounts counts the jobs that were shown their place in the queue, and that ended.
type jobCounts struct{ placed, ended atomic.Int32 }

var errJobEnded = errors.New("the job has ended")

// work starts one job, and polls it as its panel does.
func (b *browser) work(ctx context.Context, kind int, counts *jobCounts) error {
	job := longWork[kind%len(longWork)]
	if _, err := b.fetch(ctx, job.start, job.form); err != nil {
		return err
	}
	var placed bool
	err := every(ctx, 250*time.Millisecond, func() error {
		panel, err := b.fetch(ctx, job.progress, nil)
		if err != nil {
			return err
		}
		if !placed && strings.Contains(panel, "in the queue") {
			placed = true
			counts.placed.Add(1)
		}
		switch {
		case strings.HasPrefix(panel, "<progress"):
			return nil
		case !strings.Contains(panel, job.success):
			return fmt.Errorf("%s failed: %.300s", job.start, panel)
		}
		counts.ended.Add(1)
		return errJobEnded
	})
	if errors.Is(err, errJobEnded) {
		return nil
	}
	return err
}
