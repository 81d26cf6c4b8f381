//go:build !unix

package wire

import "errors"

// Terminal is a cable served on a pseudo-terminal, which this system lacks.
type Terminal struct{ Path string }

// Serve fails on this system.
func Serve(*Cable, string) (*Terminal, error) {
	return nil, errors.New("this system has no pseudo-terminals; `server --rig demo` needs none")
}

// Close does nothing.
func (*Terminal) Close() error { return nil }
