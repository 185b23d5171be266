// Package fence runs a command whose process tree can reach a policy proxy and
// nothing else.
//
// [Run] stays outside, serves the proxy and stands in for the command. It starts
// this program again as a [Step], the keeper, which builds the fence around itself,
// reports, waits for leave and then starts the command. If anything fails before
// that, the command has not run.
package fence

import (
	"net/netip"

	"webfetch/guard/proxy"
)

// The statuses of a command that never ran, as env(1) and timeout(1) have them.
const (
	ExitSetup         = 125
	exitNotExecutable = 126
	exitNotFound      = 127
)

// The first arguments that select a [Step]. They avoid the words that a person
// would pick processes by: a signal to both fence and keeper is not passed on.
const (
	KeeperStep  = "__keeper"
	SSHStep     = "__ssh"
	ConnectStep = "__connect"
)

// Policy says what the tree may do.
type Policy struct {
	// Proxy configures the fence's own proxy. The loopback entries of its
	// registry are also reachable directly, at their own addresses.
	Proxy proxy.Config
	// Via, if valid, is a running proxy that decides instead.
	Via netip.AddrPort
	// Publish lists the tree's ports that the host's loopback may connect to.
	Publish []uint16
	// Write, unless empty, lists all that is writable. What would run later,
	// outside the fence, stays read-only unless it is listed itself.
	Write []string
	// Own lists the fence's own files, which stay read-only in the same way.
	Own []string
	// Hide lists what cannot be read.
	Hide []string
	// Sockets lists the host's unix sockets that the tree may connect to.
	Sockets []string
}

// Outcome is how the command ended.
type Outcome struct {
	// Notes are for the user, a line each.
	Notes []string

	status int
	signal int
}

func loopback(port uint16) netip.AddrPort {
	return netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), port)
}
