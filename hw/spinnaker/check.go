package spinnaker

import (
	"errors"
	"fmt"
	"time"

	"computatrix/hw"
)

// Check drives the board for a second with the simulated arm.
func (b *Board) Check() []hw.Finding {
	if err := b.Connect(); errors.Is(err, errOtherNetwork) {
		return []hw.Finding{{Text: err.Error(), Mend: "Export the rig file's experiment again with this program, and restart the script"}}
	} else if err != nil {
		return []hw.Finding{{Text: err.Error(), Mend: "Start the script from computatrix arm export-pynn, and give the rig file the address that it listens on"}}
	}
	defer b.Close()
	findings := []hw.Finding{{Text: fmt.Sprintf("the board answers, and holds the experiment's weights (checksum %08x)", b.checksum)}}
	counts, err := b.rehearse(time.Second)
	if err != nil {
		return append(findings, hw.Finding{Text: err.Error(), Mend: "Shorten the experiment"})
	}
	spikes := hw.Finding{Text: fmt.Sprintf("%d fibre spikes brought %d Purkinje and %d nuclear spikes", counts.sent, counts.purkinje, counts.nuclear)}
	if counts.nuclear == 0 {
		spikes.Mend = "Look for errors in the script's output, and restart it"
	}
	timing := hw.Finding{Text: fmt.Sprintf("a round trip takes %.1f ms, and spikes are up to %.1f ms late", milliseconds(b.roundTrip), milliseconds(b.lateness.worst()))}
	if max(b.roundTrip, b.lateness.worst()) > stale {
		timing.Mend = fmt.Sprintf("Keep both under %d ms: use a wired network, and close busy programs", stale.Milliseconds())
	}
	return append(findings, spikes, timing)
}

func (b *Board) rehearse(length time.Duration) (*run, error) {
	resumed, err := b.Arm(b.trained.Plan.Until(0))
	if err != nil {
		return nil, err
	}
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for range length / period {
		<-ticker.C
		_, _ = b.Sense() // Neither this nor Act fails in a run.
		resumed.Step()
		_ = b.Act()
	}
	counts := b.run
	return counts, b.Rest()
}
