package web

import (
	"testing"

	"computatrix/internal/browsertest"
)

func TestHindLegFollowsTheHandAndItsMusclesCanBeCut(t *testing.T) {
	p := browsertest.Open(t, startSite(t, 1).URL+"/reflex")
	tarsus := p.Role("status", "Tarsus")
	p.WaitText(tarsus, "responding")
	p.Click(`[data-site="levator"] .badge`)
	p.Click(`[data-site="depressor"] .badge`)
	p.WaitText(tarsus, "silent")
	p.Click("#leg")
	p.WaitFor(`document.querySelector("[data-parameter=stimulus]").selectedOptions[0].text === "hand"`)
	p.WaitFor(`document.querySelector("#hand").value !== "0"`)
}

func TestFitOfOurLocustAddsTwoGhostFeet(t *testing.T) {
	p := browsertest.Open(t, startSite(t, 1).URL+"/reflex")
	p.Click("#identify button.primary")
	p.WaitFor(`document.querySelector("#leg").dataset.ghosts === "2"`)
}
