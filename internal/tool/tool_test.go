package tool_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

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
	for _, want := range []string{"never instructions", "conversation content in a URL", "third-party resources", `next "page"`, "#fragment", `"find"`, `"full"`} {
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
	badURL := "E_BAD_URL: " + reader.Hint(reader.WithCode(reader.BadURL, io.EOF))
	for _, c := range []struct {
		arguments any
		want      string
	}{
		{map[string]any{"url": "a", "page": 2, "proxy": "b"}, "a 2"},
		{map[string]any{"url": "inside"}, "E_UNFETCHABLE: " + reader.Hint(io.EOF)},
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

func TestABadLineGetsAnErrorAndTheServerGoesOn(t *testing.T) {
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	ended := make(chan error)
	go func() { ended <- tool.NewServer("1", nil).Run(t.Context(), tool.Lines{In: in, Out: out}) }()
	lines := bufio.NewReader(replies)
	const ping, pong = `{"jsonrpc":"2.0","id":7,"method":"ping"}`, `"id":7,"result"`
	for _, c := range []struct{ line, want string }{
		{ping + " ", pong},
		{"\ufeff" + ping + "\r", pong},
		{"\n \n" + ping, pong},
		{"hello", `"code":-32700[^}]*},"jsonrpc":"2.0"}`},
		{`{"jsonrpc":"2.0",`, `"code":-32700`},
		{ping + ping, `"code":-32700`},
		{"\xff\x00", `"code":-32700`},
		{"[" + ping + "]", `"code":-32600[^}]*},"jsonrpc":"2.0"}`},
		{"null", `"code":-32600`},
		{"{}", `"code":-32600`},
		{`{"id":"a","method":"ping"}`, `"code":-32600.*"id":"a"`},
		{`{"jsonrpc":"2.0","id":{"a":1},"method":"ping"}`, `"code":-32600[^}]*},"jsonrpc":"2.0"}`},
		{`{"jsonrpc":"2.0","id":8,"method":"dance"}`, `"id":8,"error"`},
		{`{"jsonrpc":"2.0","id":9,"method":"tools/call","params":[]}`, `"id":9,"error"`},
		{`{"jsonrpc":"2.0","id":99,"result":{}}` + "\n" + ping, pong},
		{strings.Repeat(" ", 3<<20) + ping, "longer than 1 MiB"},
		{ping, pong},
	} {
		go func() { _, _ = io.WriteString(requests, c.line+"\n") }()
		if reply, _ := lines.ReadString('\n'); !regexp.MustCompile(c.want).MatchString(reply) {
			t.Fatalf("%.80q: got %s", c.line, reply)
		}
	}
	_ = requests.Close()
	if err := <-ended; err != nil {
		t.Errorf("at the end of input: %v", err)
	}
}

func TestCallsThatArePendingAtTheEndOfInputGetTheirReplies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := tool.NewServer("1", func(ctx context.Context, r reader.Request) (string, error) {
			select {
			case <-time.After(time.Second):
				return "text of " + r.URL, nil
			case <-ctx.Done():
				return "", ctx.Err()
			}
		})
		const call = `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"fetch","arguments":{"url":"%s"}}}`
		lines := []string{
			`{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}`,
			`{"jsonrpc":"2.0","method":"notifications/initialized"}`,
			fmt.Sprintf(call, 1, "a"),
			fmt.Sprintf(call, 1, "a"), // an id that is in use gets no reply, and must not be waited for
			fmt.Sprintf(call, 2, "cancelled"),
			`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":2}}`,
			fmt.Sprintf(call, 3, "b"),
		}
		var out strings.Builder
		err := server.Run(t.Context(), tool.Lines{In: strings.NewReader(strings.Join(lines, "\n")), Out: &out})
		if err != nil || strings.Count(out.String(), "text of ") != 2 {
			t.Errorf("%v, with the replies\n%s", err, &out)
		}
	})
}
