package web

import (
	"bytes"
	"context"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"computatrix/internal/browsertest"
	"computatrix/internal/parallel"
	"computatrix/web/ui"
)

func TestASweepSurvivesAReloadAndItsPointsOpenOnTheBench(t *testing.T) {
	s := startSite(t, 1)
	// Both workers are kept busy, so that the screen cannot end before it is cancelled.
	blocker := ui.Must(s.Queue.Start("other", "test", nil, func(ctx context.Context, each parallel.For) (any, error) {
		return nil, each(ctx, 2, func(ctx context.Context, _ int) error { <-ctx.Done(); return nil })
	}))
	p := browsertest.Open(t, s.URL+"/sweeps")
	p.Click(p.Role("button", "Lesion screen Which parts matter slow, and which fast?"))
	p.WaitText("#outcome", "Running")
	p.Click(".job button")
	p.WaitText("#outcome", "Cancelled")
	blocker.Cancel()

	p.Eval(`for (const [name, value] of Object.entries({from: 0.15, points: 2, seeds: 2, seconds: 16})) own.elements[name].value = value`, nil)
	p.Click(p.Role("button", "Run sweep"))
	p.WaitText("#outcome", "Speed against drive")
	p.Eval(`measure.value = "lag"; measure.dispatchEvent(new Event("change", {bubbles: true}))`, nil)
	p.WaitText("#view", "Lag (cycle)")
	p.Reload()
	p.WaitText("#view", "Lag (cycle)")
	if csv := p.Download(p.Role("link", "CSV")); !bytes.Contains(csv, []byte("\nNormal,1,2,tripod 2,")) {
		t.Errorf("the download is %s", csv)
	}

	p.Eval(`document.querySelector(".centre").focus()`, nil)
	p.Press(kb.ArrowRight)
	p.WaitText("#pointed", "Drive 1 nA")
	p.Press(kb.Enter)
	p.WaitFor(`document.querySelector("#drive")?.value === "1"`)
}
