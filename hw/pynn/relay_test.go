package pynn

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"computatrix/hw/spinnaker"
	"computatrix/sim"
	"computatrix/sim/cerebellum"
	"computatrix/sim/cerebellum/spiking"
)

func TestTheScriptsRelayAndTheBindingUnderstandEachOther(t *testing.T) {
	t.Parallel()
	trained, script := export(t)
	command := exec.CommandContext(t.Context(), python(t, "socket"), "-B", script, "board", "127.0.0.1:0")
	command.Env, command.Stderr = append(os.Environ(), "PYTHONPATH=testdata"), os.Stderr
	out := bufio.NewReader(must(command.StdoutPipe()))
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	said := strings.Fields(must(out.ReadString('\n')))
	board := spinnaker.New(trained, spinnaker.UDP(said[len(said)-1]), true)
	defer board.Close()
	deadline := time.Now().Add(time.Minute)
	for err := board.Connect(); err != nil; err = board.Connect() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
	}

	// The raster shows the tilt joint.
	run := must(board.Arm(trained.Plan.Until(0)))
	var rows [cerebellum.RasterRows]bool
	for seen := 0; seen < 1000; time.Sleep(5 * time.Millisecond) {
		must(board.Sense())
		run.Step()
		spikes := run.Simulation.(sim.Spiking).AppendSpikes(nil)
		for i := 0; i < len(spikes); i += 2 {
			if rows[spikes[i]] = true; spikes[i] >= cerebellum.NuclearRow {
				seen++
			}
		}
		if err := board.Act(); err != nil || time.Now().After(deadline) {
			t.Fatalf("%d nuclear spikes came back (%v)", seen, err)
		}
	}
	for k := range spiking.Cells - 1 {
		sent := rows[cerebellum.FibreRow+k]
		if purkinje, nuclear := rows[cerebellum.PurkinjeRow+k], rows[cerebellum.NuclearRow+k+1]; (purkinje || nuclear) && !sent {
			t.Errorf("fibre %d was silent, but its Purkinje cell fired: %v, and its nuclear cell: %v", k, purkinje, nuclear)
		}
	}
	if !rows[cerebellum.PurkinjeRow] || rows[cerebellum.NuclearRow] {
		t.Error("the populations are mixed up")
	}
}
