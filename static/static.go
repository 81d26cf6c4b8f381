// Package static holds the files that the browser loads.
package static

import "embed"

// Files is the style sheets, scripts, icon and vendored libraries.
//
//go:embed css js vendor icon.svg
var Files embed.FS
