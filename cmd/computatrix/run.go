package main

import (
	"fmt"
	"os"

	"computatrix/experiment"
)

type runCommand struct {
	File string `arg:"" help:"The experiment file, or - for standard input."`
}

func (c *runCommand) Run(s streams) error {
	plan, err := readPlan(c.File, s)
	if err != nil {
		return err
	}
	if model := plan.Declared; plan.Revision != 0 && plan.Revision != model.Revision {
		fmt.Fprintf(s.messages, "computatrix: the file was made with revision %d of %s and this is revision %d, so the result may differ\n",
			plan.Revision, model.Name, model.Revision)
	}
	return plan.WriteCSV(s.out)
}

func readPlan(path string, s streams) (*experiment.Plan, error) {
	in, name := s.in, "standard input"
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in, name = file, path
	}
	plan, err := experiment.Read(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return plan, nil
}
