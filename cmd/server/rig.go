package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"sync"

	"computatrix/hw"
	"computatrix/hw/rig"
	"computatrix/web/desk"
)

// attachRig offers a rig's devices on their pages. It opens no port.
func attachRig(d *desk.Desk, path string) error {
	if path == "" {
		return nil
	}
	r, err := rig.Load(path)
	if err != nil {
		return err
	}
	for _, binding := range r.Bindings() {
		if err := d.Attach(hw.NewStation(binding)); err != nil {
			return err
		}
	}
	return nil
}

// runRigs keeps the devices connected. stop returns once all are at rest.
func runRigs(ctx context.Context, rigs []*desk.Rig) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, r := range rigs {
		r.Log = slog.Default()
		running.Go(func() { r.Run(ctx) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}

func announceRigs(out io.Writer, local string, rigs []*desk.Rig) {
	for _, r := range rigs {
		fmt.Fprintf(out, "%s: disarmed, at %s%s\n", r.Label(), local, r.Body().Path)
	}
}
