//go:build race

package study

func init() { racing = true }
