package guard

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"
)

func TestAnUnansweredAAAAQueryIsNotWaitedOut(t *testing.T) {
	const never = 10 * time.Second
	for name, c := range map[string]struct {
		both, ipv4, after time.Duration
		want              string
	}{
		"prompt":          {0, 0, 0, "[::6 0.0.0.4]"},
		"no AAAA answer":  {never, 0, 1250 * time.Millisecond, "[0.0.0.4]"},
		"a slow resolver": {2100 * time.Millisecond, time.Second, 2100 * time.Millisecond, "[::6 0.0.0.4]"},
		"no A answer":     {3 * time.Second, never, 3 * time.Second, "[::6 0.0.0.4]"},
		"no answer":       {never, never, never, "[]"},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			found, err := lookUpFamilies(t.Context(), "example.com.", func(ctx context.Context, network, _ string) ([]netip.Addr, error) {
				delay, addrs := c.both, []netip.Addr{netip.MustParseAddr("::6"), netip.MustParseAddr("0.0.0.4")}
				if network == "ip4" {
					delay, addrs = c.ipv4, addrs[1:]
				}
				select {
				case <-ctx.Done():
				case <-time.After(delay):
					if delay != never {
						return addrs, nil
					}
				}
				return nil, errors.New("no answer")
			})
			if fmt.Sprint(found) != c.want || (err == nil) != (len(found) > 0) || time.Since(start) != c.after {
				t.Errorf("%s: got %v, %v after %v", name, found, err, time.Since(start))
			}
		})
	}
}
