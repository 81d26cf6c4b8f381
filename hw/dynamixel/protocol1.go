package dynamixel

import "slices"

// A frame is FF FF id length op params… checksum.
var header1 = []byte{0xFF, 0xFF}

func encode1(p Packet) []byte {
	frame := slices.Concat(header1, []byte{p.ID, byte(len(p.Params) + 2), p.Op}, p.Params)
	return append(frame, checksum(frame[2:]))
}

func decode1(frame []byte) (Packet, int) {
	if len(frame) < 4 {
		return Packet{}, unfinished
	}
	switch size := 4 + int(frame[3]); {
	case frame[2] > Broadcast || frame[3] < 2:
		return Packet{}, unsound
	case len(frame) < size:
		return Packet{}, unfinished
	case checksum(frame[2:size-1]) != frame[size-1]:
		return Packet{}, unsound
	default:
		return Packet{frame[2], frame[4], slices.Clone(frame[5 : size-1])}, size
	}
}

func checksum(data []byte) (sum byte) {
	for _, b := range data {
		sum += b
	}
	return ^sum
}
