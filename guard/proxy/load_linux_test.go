package proxy

import (
	"bytes"
	"io"
	"net"
	"os"
	"runtime"
	"testing"
	"time"
)

func TestThousandTunnels(t *testing.T) { holdTunnels(t, 1000) }

func BenchmarkThousandTunnels(b *testing.B) {
	var descriptors, goroutines int
	for b.Loop() {
		descriptors, goroutines = holdTunnels(b, 1000)
	}
	b.ReportMetric(float64(descriptors), "leaked-fds")
	b.ReportMetric(float64(goroutines), "leaked-goroutines")
}

// holdTunnels opens count tunnels, uses each while all are open, and closes
// them. It returns what the still running proxy has left over.
func holdTunnels(t testing.TB, count int) (descriptors, goroutines int) {
	site := origin(t, echo)
	r := start(t, Config{Registry: registryOf(t, site.String()), Record: func(Event) {}})
	census := func() (int, int) { return len(must(os.ReadDir("/proc/self/fd"))), runtime.NumGoroutine() }
	descriptorsBefore, goroutinesBefore := census()
	clients := make([]client, count)
	for i := range clients {
		clients[i] = r.open(t, site)
	}
	for i, c := range clients {
		sent := bytes.Repeat([]byte{byte(i)}, 1+i%100*400) // the larger half is spliced
		must(c.conn.Write(sent))
		if got := must(io.ReadAll(io.LimitReader(c, int64(len(sent))))); !bytes.Equal(got, sent) {
			t.Fatalf("tunnel %d echoed other bytes", i)
		}
	}
	if open := len(r.slots); open != count {
		t.Fatalf("%d tunnels are open", open)
	}
	for _, c := range clients {
		_ = c.conn.Close()
	}
	eventually(t, "no descriptor or goroutine is left", func() bool {
		descriptors, goroutines = census()
		return descriptors <= descriptorsBefore && goroutines <= goroutinesBefore
	})
	return descriptors - descriptorsBefore, goroutines - goroutinesBefore
}

// BenchmarkThroughput takes turns between a direct connection and a tunnel, so
// that both meet the same load on the machine.
func BenchmarkThroughput(b *testing.B) {
	const blockBytes, blocks = 128 << 10, 2048
	site := origin(b, func(conn *net.TCPConn) {
		block := make([]byte, blockBytes)
		for request := make([]byte, 1); ; {
			if _, err := conn.Read(request); err != nil {
				return
			}
			for range blocks {
				_, _ = conn.Write(block)
			}
		}
	})
	r := start(b, Config{Registry: registryOf(b, site.String())})
	routes, block := []client{send(site, ""), r.open(b, site)}, make([]byte, blockBytes)
	var spent [2]time.Duration
	for b.Loop() {
		for i, c := range routes {
			began := time.Now()
			must(c.conn.Write([]byte{0}))
			for range blocks {
				must(io.ReadFull(c.conn, block))
			}
			spent[i] += time.Since(began)
		}
	}
	megabytes := float64(b.N) * blockBytes * blocks / 1e6
	b.ReportMetric(megabytes/spent[0].Seconds(), "direct-MB/s")
	b.ReportMetric(megabytes/spent[1].Seconds(), "tunnel-MB/s")
	b.ReportMetric(spent[0].Seconds()/spent[1].Seconds(), "tunnel/direct")
}

func TestIdleTunnelGivesItsPipeBack(t *testing.T) {
	burst := make([]byte, 1<<20)
	site := origin(t, func(conn *net.TCPConn) { must(conn.Write(burst)); echo(conn) })
	r := start(t, Config{Registry: registryOf(t, site.String())})
	c := r.open(t, site)
	must(c.Discard(len(burst)))
	eventually(t, "the pipe is closed", func() bool { return len(r.pipes) == 0 })
	must(c.conn.Write([]byte{7}))
	if got := must(c.ReadByte()); got != 7 {
		t.Errorf("the tunnel echoed %d", got)
	}
}
