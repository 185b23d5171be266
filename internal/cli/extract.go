package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"webfetch/extract"
	"webfetch/internal/reader"
)

func runExtract(o *options) int {
	saved := reader.Saved{Body: os.Stdin, URL: o.url, ContentType: o.contentType}
	switch {
	case len(o.operands) == 1 && stdinIsTerminal():
		return usageInsteadOfWaiting()
	case len(o.operands) == 2 && o.operands[1] != "-":
		file, err := os.Open(o.operands[1])
		if err != nil {
			return failExtract(err)
		}
		defer func() { _ = file.Close() }()
		saved.Body = file
	}
	if o.explain {
		var report strings.Builder
		if err := o.reader.Explain(context.Background(), saved, &report); err != nil {
			_, _ = os.Stderr.WriteString(report.String()) // why nothing was kept; stdout is for the code
			return failExtract(err)
		}
		return writeOut(report.String())
	}
	result, err := o.reader.ReadSaved(context.Background(), saved)
	if err != nil {
		return failExtract(err)
	}
	return writeOut(o.format(result))
}

func failExtract(err error) int {
	switch reader.CodeOf(err) {
	case reader.Unfetchable:
		return failLoudly(err, `Name a saved page, or pipe one in. To fetch a page, run "webfetch URL".`)
	case reader.BadURL:
		return failLoudly(err, "Give the address that the page was saved from, or leave --url out.")
	}
	if errors.Is(err, extract.ErrNoContent) {
		return failLoudly(err, "Check that the input is not empty; --explain shows what was dropped.")
	}
	return failLoudly(err, reader.Hint(err))
}
