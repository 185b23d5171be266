package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"

	"webfetch/internal/reader"
	"webfetch/internal/tool"
)

// Clients cut a longer result without a word: Gemini CLI at 40,000 characters,
// Codex near 10,000 tokens.
const (
	mcpPageUnits = 20_000
	mcpPageBytes = 36_000
)

func runMCP(o *options) int {
	o.reader.PageUnits = cmp.Or(o.reader.PageUnits, mcpPageUnits)
	if o.reader.PageUnits <= mcpPageUnits { // an operator who asks for more knows the client
		o.reader.PageBytes = mcpPageBytes
	}
	o.reader.Envelope.JSON = o.json
	tuneForServing()
	service := reader.NewService(o.reader)
	server := tool.NewServer(currentVersion(), func(ctx context.Context, request reader.Request) (string, error) {
		result, err := service.Read(ctx, request)
		if err != nil {
			return "", err
		}
		return o.format(result), nil
	})
	if err := server.Run(context.Background(), tool.Lines{In: os.Stdin, Out: os.Stdout}); err != nil {
		fmt.Fprintln(os.Stderr, "webfetch mcp:", err)
		return exitFailure
	}
	return 0
}
