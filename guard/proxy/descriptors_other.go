//go:build !unix

package proxy

import "math"

// freeDescriptors knows of no limit here.
func freeDescriptors() int { return math.MaxInt32 }
