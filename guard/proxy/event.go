package proxy

import (
	"encoding/json"
	"io"
	"net/netip"
	"time"
)

// Reason says why a connection was admitted or refused.
type Reason string

// The reasons in the log. A client hears the same word, but for PrivateAddress.
const (
	Registered       Reason = "registered"
	Published        Reason = "published"
	Unregistered     Reason = "unregistered"
	BadAuthority     Reason = "bad-authority"
	MethodNotConnect Reason = "method-not-connect"
	PrivateAddress   Reason = "private-address"
	DialFailed       Reason = "dial-failed"
	TooManyTunnels   Reason = "too-many-tunnels"
)

// Event is a decision, or the end of a tunnel. Host is empty or has passed the
// parser: no text of a client's own gets into an Event.
type Event struct {
	Time    time.Time `json:"time"`
	ID      uint64    `json:"id"`
	Kind    string    `json:"event"` // "decision" or "close"
	Host    string    `json:"host"`
	Port    uint16    `json:"port"`
	Verdict string    `json:"verdict,omitempty"` // "allow" or "deny"
	Reason  Reason    `json:"reason,omitempty"`
	Detail  string    `json:"detail,omitempty"`
	*Traffic

	private netip.Addr // the address for which a name was refused
}

// Traffic is the bytes that a tunnel carried from its client (Up) and to it.
type Traffic struct {
	Up   int64 `json:"bytes_up"`
	Down int64 `json:"bytes_down"`
}

// WriteLine writes e as one line of JSON, in one call of Write.
func (e Event) WriteLine(log io.Writer) error { return json.NewEncoder(log).Encode(e) }
