package cli

import (
	"context"
	"fmt"
	"os"
	"runtime"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"webfetch/internal/reader"
	"webfetch/internal/tool"
)

func runMCP(o *options) int {
	// Extractions take turns, so more processors would add only threads.
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), 2))
	server := tool.NewServer(currentVersion(), func(ctx context.Context, request reader.Request) (string, error) {
		result, err := o.reader.Read(ctx, request)
		if err != nil {
			return "", err
		}
		return o.format(result), nil
	})
	if err := server.Run(context.Background(), new(mcp.StdioTransport)); err != nil {
		fmt.Fprintln(os.Stderr, "webfetch mcp:", err)
		return exitFailure
	}
	return 0
}
