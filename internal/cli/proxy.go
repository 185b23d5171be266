package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"webfetch/guard/proxy"
)

const proxyUsage = `Usage: webfetch proxy [--listen 127.0.0.1:PORT] --allow ENTRY... [--allow-file F] [--log F]

Runs a CONNECT proxy on loopback that admits only the listed hosts, and prints
its address. TLS passes through untouched.

  --listen ADDR    a loopback address and port (default: any free port)
` + allowUsage + `  --log F          append the JSON log to F (default: stderr)
`

const allowUsage = `  --allow ENTRY    host:port, *.suffix:port or *:port; repeat it for more. The port
                   defaults to 443. Only an IP literal admits a private address
  --allow-file F   one entry a line, with # comments
`

func runProxy(args []string) int {
	err := serveProxy(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(proxyUsage)
	case err != nil:
		fmt.Fprintln(os.Stderr, "webfetch proxy:", err)
		return exitFailure
	}
	return 0
}

func serveProxy(args []string) error {
	var policy policyFlags
	flags := policy.newSet("proxy")
	listen := flags.String("listen", "127.0.0.1:0", "")
	if err := policy.parse(flags, args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q: each entry needs an --allow of its own", flags.Arg(0))
	}
	addr, err := parseLoopback("--listen", *listen)
	if err != nil {
		return err
	}
	record, err := policy.openLog(os.Stderr)
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", addr.String())
	if err != nil {
		return err
	}
	stopped, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	signal.Ignore(syscall.SIGPIPE) // outlive whoever started it and read the address
	server := proxy.New(proxy.Config{Registry: policy.registry, Record: record})
	server.Serve(listener)
	fmt.Println(listener.Addr())
	<-stopped.Done()
	server.Shutdown(0)
	return nil
}

// parseLoopback also takes the address as "localhost:PORT" or as the URL in HTTPS_PROXY.
func parseLoopback(name, text string) (netip.AddrPort, error) {
	bare := strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "http://"), "/")
	if port, ok := strings.CutPrefix(bare, "localhost:"); ok {
		bare = "127.0.0.1:" + port
	}
	addr, err := netip.ParseAddrPort(bare)
	if err != nil || !addr.Addr().IsLoopback() {
		return addr, fmt.Errorf("%s %q: it must be a loopback address and a port up to 65535, such as 127.0.0.1:3128", name, text)
	}
	return addr, nil
}

// policyFlags are the flags that proxy and fence share.
type policyFlags struct {
	entries, files []string
	log            string
	registry       proxy.Registry
}

func (p *policyFlags) newSet(command string) *flag.FlagSet {
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("allow", "", appendTo(&p.entries))
	flags.Func("allow-file", "", appendTo(&p.files))
	flags.StringVar(&p.log, "log", "", "")
	return flags
}

func appendTo(list *[]string) func(string) error {
	return func(value string) error { *list = append(*list, value); return nil }
}

// parse reads the flags and fills the registry.
func (p *policyFlags) parse(flags *flag.FlagSet, args []string) error {
	if err := flags.Parse(args); err != nil {
		return fmt.Errorf("%w; see \"webfetch %s --help\"", err, flags.Name())
	}
	for _, entry := range p.entries {
		if err := p.registry.Add(entry); err != nil {
			return fmt.Errorf("--allow %q: %w", entry, err)
		}
	}
	for _, path := range p.files {
		file, err := os.Open(path)
		if err != nil {
			return fmt.Errorf("--allow-file: %w", err)
		}
		err = p.registry.AddLines(file)
		_ = file.Close()
		if err != nil {
			return fmt.Errorf("--allow-file %s: %w", path, err)
		}
	}
	return nil
}

// openLog returns what writes an event to --log, or without one to otherwise.
func (p *policyFlags) openLog(otherwise io.Writer) (func(proxy.Event), error) {
	log := otherwise
	if p.log != "" {
		file, err := os.OpenFile(p.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return nil, fmt.Errorf("--log: %w", err)
		}
		log = file
	}
	warned := false
	return func(event proxy.Event) {
		if err := event.WriteLine(log); err != nil && !warned {
			warned = true
			fmt.Fprintln(os.Stderr, "webfetch: the log is losing lines:", err)
		}
	}, nil
}
