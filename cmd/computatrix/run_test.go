package main

import (
	"strings"
	"testing"
)

func TestRunMeasuresTheTwinOnRequest(t *testing.T) {
	got := computatrix(t, walk, "run", "-", "--measures", "--twin")
	if got.status != 0 || !strings.Contains(got.out, "\nExperiment,0.5,1,start,") || !strings.Contains(got.out, "\nIntact twin,0.5,1,start,") {
		t.Errorf("got %+v", got)
	}
}

func TestTwinAloneIsRefused(t *testing.T) {
	if got := computatrix(t, walk, "run", "-", "--twin"); got.status != 1 || got.out != "" || !strings.Contains(got.messages, "needs --measures") {
		t.Errorf("got %+v", got)
	}
}
