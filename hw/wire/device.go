package wire

import (
	"math"
	"time"
)

// Device is an emulated far end of a Cable: a state machine that is given the time.
// Its cable makes one call at a time, and the times never go back.
type Device interface {
	// Opened says that the host has opened the port, which resets an Arduino.
	Opened(now time.Time)
	// Advance runs the device up to now, and returns what it sent unasked meanwhile.
	// Nothing calls it while the port is idle, so it should bound its work after a long gap.
	Advance(now time.Time) []Burst
	// Hear takes bytes whose last has just arrived, and returns the replies. Advance(heard.At) came first.
	Hear(heard Burst) []Burst
}

// Burst is bytes sent back to back.
type Burst struct {
	// At is when a device has heard them all, or when it starts to send them. They wait if the line is busy.
	At time.Time
	// Baud is the sender's rate, or 0 if that is unknown.
	Baud  int
	Bytes []byte
}

// HeardAt returns what a receiver at some rate makes of the burst: nonsense, unless the rates are within 3 %.
func (b Burst) HeardAt(baud int) []byte {
	if baud == 0 || b.Baud == 0 || math.Abs(float64(baud)/float64(b.Baud)-1) <= 0.03 {
		return b.Bytes
	}
	nonsense := make([]byte, min(len(b.Bytes), 1+len(b.Bytes)*baud/b.Baud))
	for i := range nonsense {
		nonsense[i] = b.Bytes[i] << 3 & 0x78
	}
	return nonsense
}
