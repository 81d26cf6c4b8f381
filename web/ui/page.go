// Package ui holds the templates that every page and every bench share.
package ui

import (
	"encoding/json"
	"fmt"

	"github.com/a-h/templ"

	"computatrix/bench"
	"computatrix/experiment"
)

// BenchPage is all that the server needs to know of one model's page.
type BenchPage struct {
	Model *experiment.Model
	// Opening is the file in examples/ that a new bench has just run.
	Opening string
	View    bench.View
	// Sliders names the parameters that are always in view.
	Sliders []string
	Body    templ.Component
}

// Must is for names written in the source: a wrong one fails every test.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Send is a command for a data-command attribute, which a click sends to the bench.
func Send(command string, value any) string {
	return string(Must(json.Marshal(map[string]any{command: value})))
}

// Intervene is the command that adds an event.
func Intervene(e experiment.Event) string { return Send("event", e) }

func number(x float64) string { return fmt.Sprint(x) }
