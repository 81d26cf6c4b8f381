// Package examples holds the papers' experiments as experiment files.
package examples

import "embed"

// Files holds every example.
//
//go:embed *.json
var Files embed.FS
