// Package valid collects what is wrong with a section of a rig file, so that all of it is told at once.
package valid

import (
	"errors"
	"fmt"
)

// Faults is empty while all is well.
type Faults []error

// Need notes a fault unless ok.
func (f *Faults) Need(ok bool, format string, values ...any) {
	if !ok {
		*f = append(*f, fmt.Errorf(format, values...))
	}
}

// Within notes a key whose value is out of range, or NaN.
func (f *Faults) Within(key string, value, least, most float64) {
	f.Need(value >= least && value <= most, "%s is %.7g; allowed: %.7g to %.7g", key, value, least, most)
}

// Err is nil if nothing was noted.
func (f *Faults) Err() error { return errors.Join(*f...) }
