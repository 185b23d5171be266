package cli

import (
	"context"
	"errors"
	"flag"
	"os"

	"github.com/mattn/go-isatty"

	"webfetch/fetch"
	"webfetch/internal/reader"
)

// runReader runs whichever front of the pipeline args ask for.
func runReader(args []string) int {
	o, err := parseOptions(args)
	switch {
	case errors.Is(err, flag.ErrHelp) || err == nil && o.command() == "help":
		return writeOut(readerUsage)
	case err != nil:
		return failLoudly(reader.WithCode(reader.BadURL, err), `See "webfetch --help".`)
	case o.version || o.command() == "version":
		return writeOut("webfetch " + currentVersion() + "\n")
	}
	fetch.IgnoreEnvironment()
	if o.command() == "mcp" {
		return runMCP(o)
	}
	tuneForOneCall()
	if o.command() == "extract" {
		return runExtract(o)
	}
	switch {
	case len(o.operands) > 0:
		return runURL(o)
	case stdinIsTerminal():
		return usageInsteadOfWaiting()
	}
	return runRequest(o)
}

// runRequest serves a supervisor, which learns the code and nothing else.
func runRequest(o *options) int {
	request, err := reader.ParseRequest(os.Stdin)
	if err != nil {
		return failQuietly(err)
	}
	result, err := o.reader.Read(context.Background(), request)
	if err != nil {
		return failQuietly(err)
	}
	if _, err := os.Stdout.WriteString(o.format(result)); err != nil {
		return exitFailure
	}
	return 0
}

// runURL serves a person, who is told the real cause.
func runURL(o *options) int {
	result, err := o.reader.Read(context.Background(), reader.Request{URL: o.operands[0]})
	if err != nil {
		return failLoudly(err, o.advice(err))
	}
	return writeOut(o.format(result))
}

func stdinIsTerminal() bool { return isatty.IsTerminal(os.Stdin.Fd()) }
