// Package wiretest runs the real serial code against an emulated device, in virtual time.
package wiretest

import (
	"io"
	"os"
	"runtime"
	"time"

	"github.com/creack/pty"

	"computatrix/hw/wire"
)

const (
	// chunk fits a terminal's buffer, so that no write blocks.
	chunk = 1024
	// patience is real time, and passes only if the kernel loses bytes.
	patience = time.Minute
)

// Bridge returns an opener whose every byte passes through a wire.Serial port and a
// pseudo-terminal on its way to or from the cable. All waiting is left to the cable, so
// under testing/synctest a test takes virtual time and is the same on any machine.
// Only Linux's pseudo-terminals take any baud rate; elsewhere it returns the cable itself.
func Bridge(cable *wire.Cable) wire.Opener {
	if runtime.GOOS != "linux" {
		return cable
	}
	return bridge{cable}
}

type bridge struct{ *wire.Cable }

func (b bridge) Open(baud int) (wire.Port, error) {
	far, err := b.Cable.Open(baud)
	if err != nil {
		return nil, err
	}
	master, slave, err := pty.Open()
	if err != nil {
		far.Close()
		return nil, err
	}
	defer slave.Close()
	near, err := wire.Serial(slave.Name()).Open(baud)
	if err != nil {
		far.Close()
		master.Close()
		return nil, err
	}
	return &port{near: near, master: master, far: far}, nil
}

// port is the host, near, the terminal, master, then far and the cable.
type port struct {
	near, far wire.Port
	master    *os.File
	buffer    [chunk]byte
}

func (p *port) Write(data []byte) error {
	for len(data) > 0 {
		n := min(len(data), chunk)
		if err := p.near.Write(data[:n]); err != nil {
			return err
		}
		if _, err := io.ReadFull(p.master, p.buffer[:n]); err != nil {
			return err
		}
		if p.far.Write(p.buffer[:n]) != nil {
			p.master.Close() // The real port must find the unplugging for itself.
			return p.near.Write(data)
		}
		data = data[n:]
	}
	return nil
}

func (p *port) Read(into []byte, timeout time.Duration) (int, error) {
	due, err := p.far.Read(p.buffer[:min(len(into), chunk)], timeout)
	if err != nil {
		p.master.Close()
		return p.near.Read(into, patience)
	}
	if due == 0 {
		return 0, nil
	}
	if _, err := p.master.Write(p.buffer[:due]); err != nil {
		return 0, err
	}
	for got := 0; got < due; {
		n, err := p.near.Read(into[got:due], patience)
		if err != nil {
			return 0, err
		}
		if n == 0 {
			return 0, io.ErrNoProgress
		}
		got += n
	}
	return due, nil
}

func (p *port) Close() error {
	defer p.far.Close()
	defer p.master.Close()
	return p.near.Close()
}
