package reader

// usualStack is more than a handshake or a walk down a usual page needs.
const usualStack = 40 << 10

// growStack gives the calling goroutine its stack in one step, while there are few
// frames to move. Growing from deep in a call reads tables from all over the
// binary, at 2% of a fetch's CPU time. The frame is what counts: pass false.
//
//go:noinline
func growStack(use bool) {
	if use {
		var frame [usualStack]byte
		keep(frame[:])
	}
}

//go:noinline
func keep([]byte) {}
