// Package proxy is a CONNECT proxy that admits only registered hosts, and
// reaches them through guard's address judgement and dialer.
package proxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"webfetch/guard"
)

const (
	defaultMaxTunnels  = 4096
	defaultHeadTimeout = 10 * time.Second
	// reachTimeout covers the look-up and the dial together.
	reachTimeout = 15 * time.Second
	acceptPause  = 20 * time.Millisecond
)

// Config is a server's policy. The zero Config admits nothing.
type Config struct {
	Registry Registry
	Network  guard.Network
	// Record is told of each event, one at a time. It may be nil.
	Record func(Event)
	// MaxTunnels counts every open client, with a tunnel or not yet. Default 4,096.
	MaxTunnels int
	// HeadTimeout is how long a client has to send its request. Default 10 s.
	HeadTimeout time.Duration
}

// Server serves any number of listeners under one limit and one log.
type Server struct {
	config Config
	slots  chan struct{}
	lastID atomic.Uint64

	recording sync.Mutex
	listeners []net.Listener
	running   sync.WaitGroup
	lifetime  context.Context
	abort     context.CancelFunc
}

// New returns a server with no listener yet. Add the listeners, and call
// [Server.Shutdown], from one goroutine.
func New(config Config) *Server {
	config.HeadTimeout = cmp.Or(config.HeadTimeout, defaultHeadTimeout)
	s := &Server{config: config, slots: make(chan struct{}, cmp.Or(config.MaxTunnels, defaultMaxTunnels))}
	s.lifetime, s.abort = context.WithCancel(context.Background())
	return s
}

// Shutdown closes the listeners, gives open tunnels the time grace to deliver
// what is under way, and cuts the rest. No event follows it.
func (s *Server) Shutdown(grace time.Duration) {
	for _, listener := range s.listeners {
		_ = listener.Close()
	}
	timer := time.AfterFunc(grace, s.abort)
	s.running.Wait()
	timer.Stop()
	s.abort()
}

// accept runs handle for each of listener's clients, in the background.
func (s *Server) accept(listener net.Listener, handle func(*session)) {
	s.listeners = append(s.listeners, listener)
	s.running.Go(func() {
		for {
			conn, err := listener.Accept()
			switch {
			case errors.Is(err, net.ErrClosed):
				return
			case err != nil: // out of descriptors, or not listening for now
				time.Sleep(acceptPause)
			default:
				s.admit(&session{server: s, id: s.lastID.Add(1), client: conn}, handle)
			}
		}
	})
}

func (s *Server) admit(c *session, handle func(*session)) {
	select {
	case s.slots <- struct{}{}:
		s.running.Go(func() {
			defer func() { <-s.slots }()
			defer s.hold(c.client)()
			handle(c)
		})
	default:
		cause := fmt.Errorf("the limit of %d open connections is reached", cap(s.slots))
		c.decide(TooManyTunnels, cause)
		_, _ = c.client.Write(refusal(TooManyTunnels, cause.Error()))
		_ = c.client.Close()
	}
}

// hold closes conn when release is called or the server aborts.
func (s *Server) hold(conn net.Conn) (release func()) {
	stop := context.AfterFunc(s.lifetime, func() { _ = conn.Close() })
	return func() {
		stop()
		_ = conn.Close()
	}
}

// session is one client's connection.
type session struct {
	server *Server
	id     uint64
	client net.Conn
	to     authority
}

// decide records a refusal if there is a cause, and otherwise an admission.
func (c *session) decide(reason Reason, cause error) {
	event := Event{Kind: "decision", Verdict: "allow", Reason: reason}
	if cause != nil {
		event.Verdict, event.Detail = "deny", cause.Error()
	}
	c.record(event)
}

func (c *session) record(event Event) {
	s := c.server
	if s.config.Record == nil {
		return
	}
	event.Time, event.ID, event.Host, event.Port = time.Now().UTC(), c.id, c.to.host(), c.to.port
	s.recording.Lock()
	defer s.recording.Unlock()
	s.config.Record(event)
}
