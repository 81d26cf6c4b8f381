package dynamixel

import (
	"bytes"
	"slices"
)

// A frame is FF FF FD 00 id length(2) op params… crc(2). Stuffing keeps the header out of its body.
var (
	header2   = []byte{0xFF, 0xFF, 0xFD, 0x00}
	unstuffed = []byte{0xFF, 0xFF, 0xFD}
	stuffed   = []byte{0xFF, 0xFF, 0xFD, 0xFD}
)

// longestBody has room for MostParams, all of them stuffed.
const longestBody = 1024

func encode2(p Packet) []byte {
	body := bytes.ReplaceAll(append([]byte{p.Op}, p.Params...), unstuffed, stuffed)
	frame := slices.Concat(header2, AppendValue([]byte{p.ID}, len(body)+2, 2), body)
	return AppendValue(frame, crc(frame), 2)
}

func decode2(frame []byte) (Packet, int) {
	if len(frame) < 7 {
		return Packet{}, unfinished
	}
	length := ValueOf(frame[5:7])
	switch size := 7 + length; {
	case length < 3 || length > longestBody:
		return Packet{}, unsound
	case bytes.Contains(frame[7:min(size-2, len(frame))], header2): // The length is corrupt, and the next frame has begun.
		return Packet{}, unsound
	case len(frame) < size:
		return Packet{}, unfinished
	case crc(frame[:size-2]) != ValueOf(frame[size-2:size]):
		return Packet{}, unsound
	default:
		body := bytes.ReplaceAll(frame[7:size-2], stuffed, unstuffed)
		return Packet{frame[4], body[0], body[1:]}, size
	}
}

// crc is CRC-16 with the polynomial 8005, from 0, unreflected.
func crc(data []byte) int {
	var sum uint16
	for _, b := range data {
		sum ^= uint16(b) << 8
		for range 8 {
			sum = sum<<1 ^ sum>>15*0x8005
		}
	}
	return int(sum)
}
