package reader

import "math/bits"

// wide is 1 in a 64-bit build, and 0 in a 32-bit one, which is made for an address
// space of 256 MiB and so has about 200 MiB of heap.
const wide = bits.UintSize / 64

const (
	// LargestBody overrides a larger cap: 4 MiB, or 64. The worst page takes 25
	// times its size, since decoding can treble it and escaping add as much again.
	LargestBody = 4 << 20 << (4 * wide)

	// What a [Service] holds at once. In a 32-bit build the worst pages then just fit.
	downloadBytes = 16 << 20 << (3 * wide) // 16 MiB, or 128, of bodies on their way
	keptBytes     = 8 << 20 << (2 * wide)  // 8 MiB, or 32, of recent pages
	smallBody     = 512 << 10 << wide      // 512 KiB, or 1 MiB: most pages are smaller
	largeRenders  = 1 + wide
	smallRenders  = 1 + 3*wide
)
