//go:build race

package claims_test

// The race detector slows stepping some thirty times, and more seeds reach no new code.
func init() { mostSeeds = 2 }
