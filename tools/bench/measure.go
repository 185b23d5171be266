//go:build linux

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// cost is what one call took.
type cost struct {
	cpu, wall time.Duration
	peakKiB   int
	refused   bool // it ended with a code, or the peer with an error
}

func (c cost) cpuMillis() float64 { return c.cpu.Seconds() * 1000 }

func (c cost) peakMiB() float64 { return float64(c.peakKiB) / 1024 }

// call makes one call. Only with peak does it need to find the peak memory.
type call func(peak bool) (cost, error)

// process returns the call that starts argv, in a cleared environment.
func process(stdin string, argv ...string) call { return processWith(nil, stdin, argv...) }

func processWith(env []string, stdin string, argv ...string) call {
	return func(peak bool) (cost, error) {
		args := argv
		if peak {
			// The kernel counts a parent's memory into its child's peak, so the
			// parent has to be small.
			args = append([]string{"/usr/bin/time", "-qf", "\n%M"}, argv...)
		}
		var said strings.Builder
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Env, cmd.Stdin, cmd.Stderr = append([]string{"LANG=C.UTF-8"}, env...), strings.NewReader(stdin), &said
		start := time.Now()
		_, err := cmd.Output()
		c := cost{wall: time.Since(start), refused: err != nil}
		if err != nil && cmd.ProcessState.ExitCode() != 2 {
			return c, fmt.Errorf("%s: %w\n%s", args, err, &said)
		}
		c.cpu, err = cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime(), nil
		if lines := strings.Fields(said.String()); peak && len(lines) > 0 {
			c.peakKiB, err = strconv.Atoi(lines[len(lines)-1])
		}
		return c, err
	}
}

// cheapest runs the calls in turn, so that a busy moment hits them alike, and
// returns each one's lowest cost. The order is shuffled, because a run leaves the
// processor's caches warm for the same program and cold for another.
func cheapest(rounds int, calls ...call) ([]cost, error) {
	best := make([]cost, len(calls))
	for round := range rounds + 1 {
		for _, i := range rand.Perm(len(calls)) {
			c, err := calls[i](round == 0) // which also warms the caches
			switch b := &best[i]; {
			case err != nil:
				return nil, err
			case round == 0:
				*b = cost{time.Hour, time.Hour, c.peakKiB, c.refused}
			default:
				b.cpu, b.wall = min(b.cpu, c.cpu), min(b.wall, c.wall)
			}
		}
	}
	return best, nil
}

// mcpServer is one long-lived "webfetch mcp".
type mcpServer struct {
	session *mcp.ClientSession
	proc    string
}

func startMCP(binary string) (*mcpServer, error) {
	cmd := exec.Command(binary, "mcp")
	session, err := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil).Connect(context.Background(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		return nil, err
	}
	return &mcpServer{session, fmt.Sprint("/proc/", cmd.Process.Pid)}, nil
}

func (s *mcpServer) fetch(url string) call { return s.call(map[string]any{"url": url}) }

// call returns a call of the tool. Its peak is the server's highest so far.
func (s *mcpServer) call(arguments map[string]any) call {
	return func(bool) (cost, error) {
		before, start := s.cpu(), time.Now()
		result, err := s.session.CallTool(context.Background(), &mcp.CallToolParams{Name: "fetch", Arguments: arguments})
		if err != nil {
			return cost{}, err
		}
		wall := time.Since(start)
		time.Sleep(2 * time.Millisecond) // to count a collection that the call began
		return cost{s.cpu() - before, wall, int(numberAfter(s.proc+"/status", "VmHWM:")), result.IsError}, nil
	}
}

// cpu adds up the scheduler's count for each thread; stat has only 10 ms ticks.
func (s *mcpServer) cpu() (total time.Duration) {
	threads, _ := filepath.Glob(s.proc + "/task/*/schedstat")
	for _, thread := range threads {
		total += time.Duration(numberAfter(thread, ""))
	}
	return total
}

// numberAfter returns the number that follows label in a file, or 0.
func numberAfter(path, label string) (n int64) {
	text, _ := os.ReadFile(path)
	_, rest, _ := strings.Cut(string(text), label)
	_, _ = fmt.Sscan(rest, &n)
	return n
}
