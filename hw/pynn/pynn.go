// Package pynn writes the arm's spiking layer as a PyNN script.
package pynn

import (
	_ "embed"
	"fmt"
	"io"
	"strings"
	"text/template"

	"computatrix/hw/spinnaker"
	"computatrix/sim/cerebellum/spiking"
)

//go:embed script.py.tmpl
var source string

var script = template.Must(template.New("script").Funcs(template.FuncMap{"list": list}).Parse(source))

// Write writes the script, with the weights that an experiment ended with.
func Write(w io.Writer, trained *spinnaker.Trained) error {
	return script.Execute(w, map[string]any{
		"Trained": trained, "Joints": []string{"pan", "tilt"},
		"StepMS": spinnaker.StepMS, "PurkinjeKeys": spinnaker.PurkinjeKeys, "NuclearKeys": spinnaker.NuclearKeys,
		"Fibres": spiking.MaxFibres, "Cells": spiking.Cells, "Channel": spiking.CellsPerChannel,
		"Purkinje": spiking.Purkinje(), "Nuclear": spiking.Nuclear(),
		"Capacitance": spiking.Capacitance, "MembraneMS": spiking.MembraneMS, "SynapseMS": spiking.SynapseMS,
		"RestMV": spiking.RestMV, "ThresholdMV": spiking.ThresholdMV,
	})
}

// list writes an array of currents as Python does.
func list(currents any) string { return strings.ReplaceAll(fmt.Sprintf("%.5f", currents), " ", ", ") }
