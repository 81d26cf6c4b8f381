package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"computatrix/internal/browsertest"
)

// framed is the document of the bench inside a worksheet or a presentation.
const framed = `document.querySelector("#bench").contentDocument`

func waitForBench(p *browsertest.Page, text string) {
	p.WaitFor(framed + `.querySelector(".bench").textContent.includes("` + text + `")`)
}

func TestLessonIsAnsweredBesideTheBenchThroughALostConnection(t *testing.T) {
	s := startSite(t, 2)
	p := browsertest.Open(t, s.URL+"/lessons/trial")
	waitForBench(p, "Trial walk")
	p.WaitFor(framed + `.querySelector(".behaviour strong").textContent === "tripod"`)
	var period string
	p.Eval(framed+`.querySelectorAll(".readout dd")[1].textContent`, &period)
	p.Type(p.Role("textbox", "What is the period?"), period+kb.Enter)
	p.WaitText("#question-period", "agrees with your run")

	p.Allow("net::ERR_")
	p.Allow("WebSocket")
	s.setDown(true)
	p.Type(p.Role("textbox", "Why does it walk?"), "Its pacemakers take turns")
	p.WaitText("#save-state", "Offline")
	p.Goto("about:blank")
	s.setDown(false)
	p.Goto(s.URL + "/lessons/trial")
	p.WaitText("#save-state", "Saved")

	p.Click(p.Role("button", "Next step"))
	waitForBench(p, "Trial lesion")
	p.Resize(390, 844)
	p.WaitFor(`document.documentElement.scrollWidth <= innerWidth`)
	p.Click(p.Role("button", "Step 3: Fit"))
	p.Click(p.Role("link", "Your report"))
	p.WaitText(".report", "Its pacemakers take turns")
	p.WaitFor(`document.querySelector(".entry img").naturalWidth > 0`)
}

func TestClickerStepsThroughAPresentationFromInsideTheBench(t *testing.T) {
	s := startSite(t, 2)
	p := browsertest.Open(t, s.URL+"/present/show")
	waitForBench(p, "Show walk")
	p.WaitFor(framed + `.querySelector("#drive").focus() ?? document.activeElement.id === "bench"`)
	frozen := framed + `.querySelector("#time").textContent === "8.00"`
	p.Press(kb.PageDown)
	p.WaitFor(frozen)
	p.Press(kb.ArrowRight)
	waitForBench(p, "Every forward angle sensor")
	p.Press("r")
	p.WaitFor(frozen)
	p.Press(strings.Repeat(kb.PageDown, 3))
	p.WaitFor(`document.querySelector("#takeaway img").naturalWidth > 0`)
	p.Goto("http://" + p.Text("#takeaway-link"))
	p.WaitText("#title", "Show arm")
}
