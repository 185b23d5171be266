package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"webfetch/guard/fence"
	"webfetch/guard/proxy"
)

const fenceUsage = `Usage: webfetch fence [--allow ENTRY]... [--via 127.0.0.1:PORT] [--publish PORT]...
                      [--write DIR]... [--hide PATH]... [--allow-socket PATH]...
                      [--log F] -- COMMAND [ARG]...

Runs COMMAND so that it and all that it starts can connect only through a policy
proxy, which HTTPS_PROXY names. At exit it lists what was refused.

` + allowUsage + `  --via ADDR       use a running "webfetch proxy", whose allow list then decides
  --publish PORT   let the host's 127.0.0.1:PORT reach that port inside
  --write DIR      make only these folders writable; repeat it for more. At their
                   top, git's hooks and config and the settings of shells, editors
                   and agents stay read-only unless named too:
                   --write . --write .git/config
  --hide PATH      make this file or folder unreadable, such as ~/.ssh
  --allow-socket PATH
                   admit this unix socket of the host's, such as "$SSH_AUTH_SOCK"
  --log F          append the JSON log to F

--allow 127.0.0.1:PORT makes that service of the host's reachable at the same
address inside, with --via too. ssh, and so git over ssh, needs only --allow HOST:22.
On Linux, all that COMMAND has started ends when it does.

The fence covers the connections of the fenced process tree. It does not cover
the caller's own connections, or what an allowed host does with the data it is
sent. Without --write it does not cover changes to files, and it limits reading
only where --hide says. Whatever else the command writes, such as a Makefile or a
new repository, can act when you use it outside.

A program that ignores HTTPS_PROXY gets no connection, and is not listed at exit.
Node 20's fetch is one: use Node 22.21 or 24, or undici's EnvHttpProxyAgent.

The exit status is the command's; 125 means that the fence could not be set up
and the command never ran, 126 and 127 that it is not executable or not found.
137 with a message means that the fence ended it to protect a file.
`

func runFence(args []string) int {
	var refusals proxy.Refusals
	policy, command, err := parseFence(args, &refusals)
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(fenceUsage)
		return 0
	case err != nil:
		fmt.Fprintln(os.Stderr, "webfetch fence:", err)
		return fence.ExitSetup
	}
	outcome, err := fence.Run(policy, command)
	if err != nil {
		fmt.Fprintln(os.Stderr, "webfetch fence:", err)
	}
	for _, line := range append(refusals.Lines(), outcome.Notes...) {
		fmt.Fprintln(os.Stderr, "webfetch fence:", line)
	}
	return outcome.Repeat()
}

func parseFence(args []string, refusals *proxy.Refusals) (policy fence.Policy, command []string, err error) {
	var shared policyFlags
	var via, publish []string
	flags := shared.newSet("fence")
	flags.Func("via", "", appendTo(&via))
	flags.Func("publish", "", appendTo(&publish))
	flags.Func("write", "", appendTo(&policy.Write))
	flags.Func("allow-socket", "", appendTo(&policy.Sockets))
	flags.Func("hide", "", appendTo(&policy.Hide))
	if err := shared.parse(flags, args); err != nil {
		return policy, nil, err
	}
	command = flags.Args()
	// Without this, "--allow a b --write d -- c" would run b, with --write dropped.
	if before := len(args) - len(command); len(command) == 0 || before > 0 && args[before-1] != "--" && slices.Contains(command, "--") {
		return policy, nil, errors.New("give each flag one value, then \"--\" and the command: webfetch fence --allow example.com -- curl https://example.com")
	}
	// An empty --via, from a variable that is not set, must not pass for none.
	for _, text := range via {
		if policy.Via, err = parseLoopback("--via", text); err != nil {
			return policy, nil, err
		}
		if shared.registry.Len() > len(shared.registry.Loopback()) {
			return policy, nil, errors.New("with --via the running proxy decides: give it the hosts, and keep only 127.0.0.1:PORT entries here")
		}
	}
	for _, text := range publish {
		port, err := proxy.ParsePort(text)
		if err != nil {
			return policy, nil, fmt.Errorf("--publish %q: %w", text, err)
		}
		if !slices.Contains(policy.Publish, port) {
			policy.Publish = append(policy.Publish, port)
		}
	}
	policy.Own = shared.files
	if shared.log != "" {
		policy.Own = append(policy.Own, shared.log)
	}
	log := &eventLog{path: shared.log, otherwise: io.Discard}
	policy.Proxy = proxy.Config{Registry: shared.registry, Record: func(event proxy.Event) {
		refusals.Add(event)
		log.record(event)
	}}
	return policy, command, log.open()
}
