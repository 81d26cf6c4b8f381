// Package wire is the serial line, for any protocol: real ports, and cables to
// emulated devices that can be reached in memory or on a pseudo-terminal.
package wire

import (
	"errors"
	"time"
)

// Port is an open line, for one goroutine at a time.
type Port interface {
	// Write queues all the bytes, and does not wait for them to leave. A line that takes no more is lost.
	Write(data []byte) error
	// Read returns as soon as there are bytes, or with none and no error after the timeout.
	Read(into []byte, timeout time.Duration) (int, error)
	Close() error
}

// Opener is a line that can be opened, again and again.
type Opener interface {
	// Open sets 8 data bits, no parity and 1 stop bit.
	Open(baud int) (Port, error)
	// String names the line in messages.
	String() string
}

// ErrUnplugged is wrapped by the errors of a port whose line has gone.
var ErrUnplugged = errors.New("the cable is unplugged")

// OpenError says why a line would not open, and how to put that right.
type OpenError struct{ Problem, Mend string }

func (e *OpenError) Error() string { return e.Problem + ". " + e.Mend }

// Explain splits any error of Open into the problem and its remedy.
func Explain(err error) (problem, mend string) {
	if e, ok := errors.AsType[*OpenError](err); ok {
		return e.Problem, e.Mend
	}
	return err.Error(), "Check the cable, the power and the rig file"
}

// Duration is how long some bytes take, with their start and stop bits. At an unknown rate, 0, they take no time.
func Duration(bytes, baud int) time.Duration {
	if baud <= 0 {
		return 0
	}
	return time.Duration(bytes) * 10 * time.Second / time.Duration(baud)
}
