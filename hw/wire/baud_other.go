//go:build unix && (!linux || ppc64 || ppc64le)

package wire

// baudOf is unknown here, so every rate matches.
func baudOf(int) int { return 0 }
