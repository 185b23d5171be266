package guard_test

import (
	"errors"
	"net/netip"
	"os"
	"strings"
	"testing"

	"webfetch/guard"
)

func TestAddressVectors(t *testing.T) {
	vectors, err := os.ReadFile("../fixtures/addresses.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(vectors)) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		if got := guard.IsPublic(netip.MustParseAddr(fields[1])); got != (fields[0] == "public") {
			t.Errorf("IsPublic is %v for: %s", got, line)
		}
		if _, err := guard.Judge(netip.AddrPortFrom(netip.MustParseAddr(fields[1]), 443)); errors.Is(err, guard.ErrPrivate) == (fields[0] == "public") {
			t.Errorf("Judge gives %v for: %s", err, line)
		}
	}
	if guard.IsPublic(netip.Addr{}) {
		t.Error("the zero address is public")
	}
}
