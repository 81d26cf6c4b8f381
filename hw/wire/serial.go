package wire

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"go.bug.st/serial"
)

// Serial is the operating system's port of that name, such as /dev/ttyUSB0 or COM3.
type Serial string

func (s Serial) String() string { return string(s) }

// Open takes the port for this program alone. Its error is an *OpenError.
func (s Serial) Open(baud int) (Port, error) {
	port, err := serial.Open(string(s), &serial.Mode{BaudRate: baud})
	if err != nil {
		return nil, s.explain(err, baud)
	}
	return &serialPort{name: s, port: port}, nil
}

func (s Serial) explain(err error, baud int) *OpenError {
	is := func(code serial.PortErrorCode) bool {
		e, ok := errors.AsType[*serial.PortError](err)
		return ok && e.Code() == code
	}
	switch {
	case is(serial.PortNotFound) || errors.Is(err, fs.ErrNotExist):
		return missing(s)
	case is(serial.PermissionDenied) || errors.Is(err, fs.ErrPermission):
		return &OpenError{fmt.Sprintf("this user may not open %s", s),
			"On Linux, run `sudo usermod -aG dialout $USER` (the group is uucp on Arch), then log out and in"}
	case is(serial.PortBusy):
		return busy(s)
	case is(serial.InvalidSpeed):
		return &OpenError{fmt.Sprintf("%s cannot run at %d baud", s, baud), "Choose another baud rate, or another adapter"}
	}
	return &OpenError{fmt.Sprintf("%s would not open as a serial port at %d baud (%v)", s, baud, err), "`computatrix hw scan` lists the ports"}
}

func missing(line Opener) *OpenError {
	return &OpenError{fmt.Sprintf("%s is not there", line), "Plug the cable in; `computatrix hw scan` lists the ports"}
}

func busy(line Opener) *OpenError {
	return &OpenError{fmt.Sprintf("%s is in use", line), "Close the program that has it, such as another Computatrix, Dynamixel Wizard or the Arduino IDE"}
}

type serialPort struct {
	name Serial
	port serial.Port
}

func (p *serialPort) Write(data []byte) error {
	for len(data) > 0 {
		n, err := p.port.Write(data)
		if err != nil || n == 0 {
			return p.lost()
		}
		data = data[n:]
	}
	return nil
}

func (p *serialPort) Read(into []byte, timeout time.Duration) (int, error) {
	if p.port.SetReadTimeout(max(0, timeout)) != nil {
		return 0, p.lost()
	}
	n, err := p.port.Read(into)
	if err != nil {
		return 0, p.lost()
	}
	return n, nil
}

// lost stands for every failure of an open port. Each system has its own words for an unplugged one, none of them clear.
func (p *serialPort) lost() error { return fmt.Errorf("%w from %s", ErrUnplugged, p.name) }

func (p *serialPort) Close() error { return p.port.Close() }
