package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/signal"
	"strings"
	"sync"
	"syscall"

	"webfetch/guard/proxy"
)

const proxyUsage = `Usage: webfetch proxy [--listen 127.0.0.1:PORT] --allow ENTRY... [--allow-file F] [--log F]

Runs a CONNECT proxy on loopback that admits only the listed hosts, and prints
its address. TLS passes through untouched. SIGHUP reads the allow files again
and reopens the log.

  --listen ADDR    a loopback address and port (default: any free port)
` + allowUsage + `  --log F          append the JSON log to F (default: stderr)
`

const allowUsage = `  --allow ENTRY    host:port, *.suffix:port or *:port; repeat it for more. The port
                   defaults to 443. A private address must be spelled out:
                   10.0.0.5:443, or git.corp.example=10.0.0.0/24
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
	log := &eventLog{path: policy.log, otherwise: os.Stderr}
	if err := log.open(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", addr.String())
	if err != nil {
		return err
	}
	// Two channels, so that a SIGHUP that waits cannot crowd out a SIGTERM.
	stop, hangUp := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(stop, os.Interrupt, syscall.SIGTERM)
	signal.Notify(hangUp, syscall.SIGHUP)
	signal.Ignore(syscall.SIGPIPE) // outlive whoever started it and read the address
	server := proxy.New(proxy.Config{Registry: policy.registry, Record: log.record})
	server.Serve(listener)
	fmt.Println(listener.Addr())
	for {
		select {
		case <-stop:
			server.Shutdown(0)
			return nil
		case <-hangUp:
			if err := log.open(); err != nil {
				fmt.Fprintln(os.Stderr, "webfetch proxy: the old log stays in use:", err)
			}
			if err := policy.reload(); err != nil {
				fmt.Fprintln(os.Stderr, "webfetch proxy: the old list stays in force:", err)
			}
			server.SetRegistry(policy.registry)
		}
	}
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
	return p.load()
}

// reload is load for a second time, when a pipe would read as empty or never end.
func (p *policyFlags) reload() error {
	for _, path := range p.files {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("--allow-file %s: only a regular file can be read again", path)
		}
	}
	return p.load()
}

// load replaces the registry, unless an entry is bad.
func (p *policyFlags) load() error {
	var registry proxy.Registry
	for _, entry := range p.entries {
		if err := registry.Add(entry); err != nil {
			return fmt.Errorf("--allow %q: %w", entry, err)
		}
	}
	for _, path := range p.files {
		file, err := os.Open(path)
		if err != nil {
			return fmt.Errorf("--allow-file: %w", err)
		}
		err = registry.AddLines(file)
		_ = file.Close()
		if err != nil {
			return fmt.Errorf("--allow-file %s: %w", path, err)
		}
	}
	p.registry = registry
	return nil
}

// eventLog appends events to the file at path, or without one writes to otherwise.
type eventLog struct {
	path      string
	otherwise io.Writer

	mu     sync.Mutex
	file   *os.File
	warned bool
}

// open opens the file, or opens it anew after it was rotated.
func (l *eventLog) open() error {
	if l.path == "" {
		return nil
	}
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return fmt.Errorf("--log: %w", err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.file.Close() // nil the first time
	l.file, l.warned = file, false
	return nil
}

func (l *eventLog) record(event proxy.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	to := l.otherwise
	if l.file != nil {
		to = l.file
	}
	if err := event.WriteLine(to); err != nil && !l.warned {
		l.warned = true
		fmt.Fprintln(os.Stderr, "webfetch: the log is losing lines:", err)
	}
}
