package claims

import "fmt"

// Condition is what a measured value must meet. An undefined value meets none.
type Condition struct {
	words string
	holds func(float64) bool
}

// AtLeast holds from a limit up.
func AtLeast(limit float64) Condition {
	return Condition{fmt.Sprint("at least ", limit), func(x float64) bool { return x >= limit }}
}

// AtMost holds up to a limit.
func AtMost(limit float64) Condition {
	return Condition{fmt.Sprint("at most ", limit), func(x float64) bool { return x <= limit }}
}

// Above holds beyond a limit, and not at it.
func Above(limit float64) Condition {
	return Condition{fmt.Sprint("above ", limit), func(x float64) bool { return x > limit }}
}

// Below holds short of a limit, and not at it.
func Below(limit float64) Condition {
	return Condition{fmt.Sprint("below ", limit), func(x float64) bool { return x < limit }}
}

// Between holds from one limit to the other, both included.
func Between(low, high float64) Condition {
	return Condition{fmt.Sprintf("from %v to %v", low, high), func(x float64) bool { return low <= x && x <= high }}
}

// Exactly holds at one value, so it suits counts.
func Exactly(want float64) Condition {
	return Condition{fmt.Sprint("exactly ", want), func(x float64) bool { return x == want }}
}
