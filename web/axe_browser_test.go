package web

import (
	"net/url"
	"os"
	"testing"

	"computatrix/hw/rig"
	"computatrix/internal/browsertest"
	"computatrix/web/desk"
	"computatrix/web/ui"
)

const seriousViolations = `axe.run({ resultTypes: ["violations"], iframes: false }).then(({ violations }) =>
	violations.filter((v) => ["serious", "critical"].includes(v.impact))
		.map((v) => v.id + ": " + v.nodes.slice(0, 3).map((n) => n.target + " " + n.failureSummary).join("; ")))`

func TestNoPageHasASeriousAccessibilityViolationInEitherTheme(t *testing.T) {
	axe, err := os.ReadFile("../node_modules/axe-core/axe.min.js")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("this test needs axe-core: run npm ci")
	} else if err != nil {
		t.Fatal(err)
	}
	r := openRoom(t)
	r.attach(t, ui.Must(ui.Must(rig.Load(rig.DemoName)).For("arm")))
	r.first.study().write("why", "Its pacemakers take turns")
	p := browsertest.Open(t, r.URL+"/join")
	p.Allow("status of 40")
	audit := func(path, ready string) {
		p.Goto(r.URL + path)
		p.WaitFor(`document.querySelector("` + ready + `")`)
		p.Eval(string(axe), nil)
		for _, dark := range []bool{false, true} {
			p.Dark(dark)
			var found []string
			p.Eval(seriousViolations, &found)
			for _, violation := range found {
				t.Errorf("%s, dark %v: %s", path, dark, violation)
			}
		}
	}
	post := func(path string, form url.Values) {
		p.Eval(`fetch("`+path+`", { method: "POST", body: new URLSearchParams("`+form.Encode()+`") }).then(() => {})`, nil)
	}
	for _, path := range []string{"/join", "/teach", "/lessons", "/lessons/gaits", "/sweeps", "/present", "/absent"} {
		audit(path, "main")
	}
	const running = "[data-reading=name]:not(:empty)"
	for _, page := range benchPages {
		audit("/"+page.Model.Name, running)
	}
	audit("/mystery", running)
	post("/reflex/analysis/fit", url.Values{"source": {"bench"}})
	audit("/reflex", "#fit-outcome table")
	post("/sweeps", url.Values{"kind": {"sweep"}, "parameter": {"drive"}, "from": {"0.2"}, "to": {"1"}, "points": {"3"}, "seeds": {"2"}, "seconds": {"10"}, "conditions": {"none"}})
	audit("/sweeps", "#outcome svg")
	post("/join", url.Values{"code": {r.class().Code}, "name": {"Ada"}})
	audit("/report", ".class-bar")
	post("/class/leave", nil)
	post("/teach/sign-in", url.Values{"key": {r.key}})
	for _, path := range []string{"/teach", "/teach/keys", r.path + "/seats/" + r.firstSeat() + "/report"} {
		audit(path, "main")
	}
	audit(r.path, ".tile")
	audit(r.path+"/projector", ".code")
	audit("/arm?view="+desk.ViewHardware+"arm", "#channels table")
	audit("/results", "main")
}
