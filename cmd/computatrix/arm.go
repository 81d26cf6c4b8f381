package main

import (
	"fmt"

	"computatrix/hw/pynn"
	"computatrix/hw/spinnaker"
)

type armCommand struct {
	ExportPyNN exportCommand `cmd:"" name:"export-pynn" help:"Run an experiment on the arm, and print its spiking layer and learnt weights as a PyNN script."`
}

type exportCommand struct {
	File string `arg:"" help:"The experiment file, or - for standard input."`
}

func (c *exportCommand) Run(s streams) error {
	plan, err := readPlan(c.File, s)
	if err != nil {
		return err
	}
	if note := plan.RevisionNote(); note != "" {
		fmt.Fprintln(s.messages, "computatrix:", note)
	}
	trained, err := spinnaker.Train(plan)
	if err != nil {
		return err
	}
	return pynn.Write(s.out, trained)
}
