package spinnaker

import (
	"slices"
	"time"
)

const (
	// goodRoundTrip leaves a margin: the tenfold gain over feedback alone is gone at about 20 ms.
	goodRoundTrip = 15 * time.Millisecond
	// longestRoundTrip still halves the error. By 100 ms the board's torque does harm.
	longestRoundTrip = 60 * time.Millisecond
)

// roundTrips keeps the last few. Only they show a steady delay, which leaves lateness at 0.
type roundTrips struct {
	recent [5]time.Duration
	count  int
}

func (r *roundTrips) add(trip time.Duration) {
	r.recent[r.count%len(r.recent)] = trip
	r.count++
}

func (r *roundTrips) sorted() []time.Duration {
	trips := r.recent
	known := trips[:min(max(1, r.count), len(trips))]
	slices.Sort(known)
	return known
}

// tooLong goes by the least, so that one held-up packet does not cut the torque.
func (r *roundTrips) tooLong() bool { return r.sorted()[0] > longestRoundTrip }

func (r *roundTrips) median() time.Duration {
	trips := r.sorted()
	return trips[len(trips)/2]
}
