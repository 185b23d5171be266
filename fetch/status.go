package fetch

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// StatusError is a status other than 2xx from a site that proved its name. A
// proxy's refusal is never one. It holds none of the server's own text.
type StatusError struct {
	Status     int
	RetryAfter time.Duration // 0 when the server named no wait
}

func (e *StatusError) Error() string { return "the server answered " + e.StatusText() }

// StatusText returns the number and its usual name, such as "404 Not Found".
func (e *StatusError) StatusText() string {
	return strings.TrimSpace(fmt.Sprint(e.Status, " ", http.StatusText(e.Status)))
}

func (h head) refusal() *StatusError {
	refusal := &StatusError{Status: h.status}
	retryAfter := h.fields.Get("Retry-After")
	if seconds, err := strconv.ParseUint(retryAfter, 10, 32); err == nil {
		refusal.RetryAfter = time.Duration(seconds) * time.Second
	} else if at, err := http.ParseTime(retryAfter); err == nil {
		now, err := http.ParseTime(h.fields.Get("Date")) // the two clocks may differ
		if err != nil {
			now = time.Now()
		}
		refusal.RetryAfter = max(at.Sub(now), 0).Round(time.Second)
	}
	return refusal
}
