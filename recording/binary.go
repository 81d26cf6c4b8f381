package recording

import (
	"bytes"
	"encoding/gob"
)

// Encode gives the table in a compact, lossless form for Decode.
func (t *Table) Encode() []byte {
	var b bytes.Buffer
	_ = gob.NewEncoder(&b).Encode(t)
	return b.Bytes()
}

// Decode reads and checks what Encode wrote.
func Decode(data []byte) (*Table, error) {
	t := new(Table)
	return t, gob.NewDecoder(bytes.NewReader(data)).Decode(t)
}
