package tool_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"webfetch/internal/tool"
)

func TestASessionEndsWhenItIsClosedOrItsClientHasGone(t *testing.T) {
	for line, want := range map[string]error{"": io.EOF, "not JSON\n": io.ErrClosedPipe} {
		silence, keptOpen := io.Pipe()
		gone, out := io.Pipe()
		_ = gone.Close()
		conn, _ := tool.Lines{In: io.MultiReader(strings.NewReader(line), silence), Out: out}.Connect(t.Context())
		if line == "" {
			_ = conn.Close()
		}
		if _, err := conn.Read(t.Context()); !errors.Is(err, want) {
			t.Errorf("%q: %v", line, err)
		}
		_ = keptOpen.Close()
	}
}
