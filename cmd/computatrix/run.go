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
