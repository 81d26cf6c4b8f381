package identify

import (
	"io"
	"os"
	"sync/atomic"
)

// maxSpooledBytes bounds the large files on their way in or out.
const maxSpooledBytes = 4 << 30

// spool passes bytes from fill to use through a temporary file, so that a slow client holds disk and no memory.
func (s *site) spool(fill func(io.Writer) error, use func(r io.Reader, bytes int64) error) error {
	file, err := os.CreateTemp("", "computatrix-")
	if err != nil {
		return err
	}
	out := &metered{to: file, total: &s.spooled}
	defer func() {
		_, _ = file.Close(), os.Remove(file.Name()) // nothing in it is wanted now
		s.spooled.Add(-out.bytes)
	}()
	if err := fill(out); err != nil {
		return err
	}
	return use(io.NewSectionReader(file, 0, out.bytes), out.bytes)
}

type metered struct {
	to    io.Writer
	bytes int64
	total *atomic.Int64
}

func (m *metered) Write(chunk []byte) (int, error) {
	m.bytes += int64(len(chunk))
	if m.total.Add(int64(len(chunk))) > maxSpooledBytes && m.bytes > largeBytes {
		return 0, errNoRoom
	}
	return m.to.Write(chunk)
}
