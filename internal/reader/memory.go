package reader

import "math/bits"

// wide is 1 in a 64-bit build, and 0 in a 32-bit one, which is made for an address
// space of 256 MiB and so has about 200 MiB of heap.
const wide = bits.UintSize / 64

const (
	// largestBody overrides a larger cap: 8 MiB, or 64. Decoding can treble a
	// body, and its text then stands in a tree and in the output.
	largestBody = 8 << 20 << (3 * wide)

	// What a [Service] holds at once.
	downloadBytes = 32 << 20 << (2 * wide) // 32 MiB, or 128, of bodies on their way
	keptBytes     = 16 << 20 << wide       // 16 MiB, or 32, of recent pages
	largeRenders  = 1 + wide
	smallRenders  = 2 + 2*wide
	// smallBody is more than nineteen pages in twenty need.
	smallBody = 1 << 20
)
