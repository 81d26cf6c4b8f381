//go:build !ppc64 && !ppc64le

package wire

import "golang.org/x/sys/unix"

// unsetBaud is a new terminal's rate. A host that never sets one, such as cat, is taken to match its device.
const unsetBaud = 38400

// baudOf returns the rate that the host has set on a pseudo-terminal, or 0.
func baudOf(master int) int {
	settings, err := unix.IoctlGetTermios(master, unix.TCGETS2)
	if err != nil || settings.Ospeed == unsetBaud {
		return 0
	}
	return int(settings.Ospeed)
}
