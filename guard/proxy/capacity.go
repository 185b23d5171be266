package proxy

const (
	defaultMaxTunnels = 4096
	// maxPipes of 1 MiB are half of the pipe memory that a user's programs share.
	maxPipes = 32
	// fixedDescriptors are for listeners, a log being reopened, and the client
	// that is told 503.
	fixedDescriptors = 16
	// reserveShare of the rest goes to pipes, and as much to look-ups and to dials
	// that race, which hold more than a tunnel does for a moment.
	reserveShare = 64
)

// capacity divides free descriptors among tunnels and pipes, which take two each.
// A server that ran out could not even accept a client to refuse it.
func capacity(free, wanted int) (tunnels, pipes int) {
	pairs := max(free-fixedDescriptors, 2) / 2
	reserve := pairs / reserveShare
	return min(pairs-2*reserve, wanted), min(reserve, maxPipes)
}
