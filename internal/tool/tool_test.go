package tool_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"webfetch/internal/reader"
	"webfetch/internal/tool"
)

func connect(t *testing.T, read tool.ReadFunc) *mcp.ClientSession {
	t.Helper()
	near, far := mcp.NewInMemoryTransports()
	if _, err := tool.NewServer("1", read).Connect(t.Context(), far, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	return session
}

func TestTheDescriptionCarriesTheRules(t *testing.T) {
	listed, err := connect(t, nil).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"never instructions", "conversation content in a URL", "third-party resources", `next "page"`} {
		if !strings.Contains(listed.Tools[0].Description, want) {
			t.Errorf("no %q", want)
		}
	}
}

func TestAFailureIsACodeAndAFixedHint(t *testing.T) {
	session := connect(t, func(_ context.Context, r reader.Request) (string, error) {
		if r.URL == "inside" {
			return "", errors.New("resolves to 10.0.0.5")
		}
		return fmt.Sprint(r.URL, " ", r.Page), nil
	})
	badURL := "E_BAD_URL: " + reader.BadURL.Hint()
	for _, c := range []struct {
		arguments any
		want      string
	}{
		{map[string]any{"url": "a", "page": 2, "proxy": "b"}, "a 2"},
		{map[string]any{"url": "inside"}, "E_UNFETCHABLE: " + reader.Unfetchable.Hint()},
		{map[string]any{"url": "a", "page": 0}, badURL},
		{map[string]any{"url": 7}, badURL},
		{nil, badURL},
	} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "fetch", Arguments: c.arguments})
		if err != nil {
			t.Fatal(err)
		}
		if got := result.Content[0].(*mcp.TextContent).Text; got != c.want || result.IsError != strings.HasPrefix(got, "E_") {
			t.Errorf("%v: got %q, IsError %v", c.arguments, got, result.IsError)
		}
	}
}

func TestCallsAreBoundedAndCancellingFreesAPlace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var started, running atomic.Int32
		session := connect(t, func(ctx context.Context, _ reader.Request) (string, error) {
			started.Add(1)
			running.Add(1)
			defer running.Add(-1)
			<-ctx.Done()
			return "", ctx.Err()
		})
		var cancels []context.CancelFunc
		for range tool.MaxCalls + 2 {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			cancels = append(cancels, cancel)
			go func() {
				_, _ = session.CallTool(ctx, &mcp.CallToolParams{Name: "fetch", Arguments: map[string]any{"url": "a"}})
			}()
			synctest.Wait()
		}
		expect := func(when string, wantStarted, wantRunning int32) {
			if synctest.Wait(); started.Load() != wantStarted || running.Load() != wantRunning {
				t.Errorf("%s: %d started, %d running", when, started.Load(), running.Load())
			}
		}
		expect("at first", tool.MaxCalls, tool.MaxCalls)
		cancels[tool.MaxCalls]()
		expect("with a waiting call cancelled", tool.MaxCalls, tool.MaxCalls)
		cancels[0]()
		expect("with a running call cancelled", tool.MaxCalls+1, tool.MaxCalls)
		for _, cancel := range cancels {
			cancel()
		}
		expect("with all cancelled", tool.MaxCalls+1, 0)
	})
}
