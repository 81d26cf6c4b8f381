package spinnaker

import "net"

// Dial is a Dialer that needs no port. The board runs until the connection is closed.
func (e *Emulator) Dial() (net.Conn, error) {
	host, board := net.Pipe()
	go e.Serve(pipeEnd{board})
	return pipeEnd{host}, nil
}

// pipeEnd makes a pipe act as a socket.
type pipeEnd struct{ net.Conn }

func (p pipeEnd) Read(packet []byte) (int, error) {
	n, err := p.Conn.Read(packet)
	if err != nil {
		return 0, net.ErrClosed
	}
	return n, nil
}

func (p pipeEnd) ReadFrom(packet []byte) (int, net.Addr, error) {
	n, err := p.Read(packet)
	return n, p.RemoteAddr(), err
}

func (p pipeEnd) WriteTo(packet []byte, _ net.Addr) (int, error) { return p.Write(packet) }
