package proxy

import (
	"fmt"
	"net/netip"
	"strings"
)

// maxListed keeps a program that tries host after host from filling the screen.
const maxListed = 50

// Refusals collects what the policy refused, to tell a person afterwards.
type Refusals struct {
	order    []refused
	times    map[refused]int
	unlisted int
}

type refused struct {
	host    string
	port    uint16
	reason  Reason
	private netip.Addr
}

// Add counts event if it is a refusal.
func (r *Refusals) Add(event Event) {
	if event.Verdict != "deny" || event.Reason == Published {
		return
	}
	key := refused{event.Host, event.Port, event.Reason, event.private}
	if r.times[key] == 0 {
		if len(r.order) == maxListed {
			r.unlisted++
			return
		}
		r.order = append(r.order, key)
	}
	if r.times == nil {
		r.times = map[refused]int{}
	}
	r.times[key]++
}

// Lines returns a line for each distinct refusal, with what would admit it.
func (r *Refusals) Lines() (lines []string) {
	for _, key := range r.order {
		what := "a request"
		if key.host != "" {
			what = joinHostPort(key.host, key.port)
		}
		if times := r.times[key]; times > 1 {
			what += fmt.Sprintf(" (%d times)", times)
		}
		lines = append(lines, "refused "+what+": "+key.advice())
	}
	if r.unlisted > 0 {
		lines = append(lines, fmt.Sprintf("refused %d more, which --log would list", r.unlisted))
	}
	return lines
}

func (k refused) advice() string {
	switch {
	case k.private.IsValid():
		return fmt.Sprintf("its address is private; if you expect that one, admit it with %s=%s", allowFlag(k.host, k.port), k.private)
	case k.reason == Unregistered, k.reason == PrivateAddress:
		return "admit it with " + allowFlag(k.host, k.port)
	case k.reason == MethodNotConnect && k.host != "":
		return "plain HTTP is not carried; use https:// and " + allowFlag(k.host, defaultPort)
	case k.reason == MethodNotConnect:
		return "only CONNECT is carried"
	case k.reason == BadAuthority:
		return "it named no valid host and port"
	case k.reason == TooManyTunnels:
		return "too many connections were open"
	}
	return "it could not be reached"
}

// allowFlag can be pasted into a shell. A host may start with a hyphen, which is
// harmless as a flag's value.
func allowFlag(host string, port uint16) string {
	text := joinHostPort(host, port)
	if strings.HasPrefix(text, "[") {
		text = "'" + text + "'"
	}
	return "--allow " + text
}
