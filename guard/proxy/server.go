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
	// It is lowered to what the process has descriptors for.
	MaxTunnels int
	// HeadTimeout is how long a client has to send its request. Default 10 s.
	HeadTimeout time.Duration
}

// Server serves any number of listeners under one limit and one log.
type Server struct {
	config   Config
	registry atomic.Pointer[Registry]
	// slots holds a token for each open client, and pipes one for each pipe.
	slots, pipes chan struct{}
	lastID       atomic.Uint64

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
	tunnels, pipes := capacity(freeDescriptors(), cmp.Or(config.MaxTunnels, defaultMaxTunnels))
	s := &Server{config: config, slots: make(chan struct{}, tunnels), pipes: make(chan struct{}, pipes)}
	s.SetRegistry(config.Registry)
	s.lifetime, s.abort = context.WithCancel(context.Background())
	return s
}

// SetRegistry replaces the allow list, from any goroutine. Open tunnels stay.
func (s *Server) SetRegistry(registry Registry) { s.registry.Store(&registry) }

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
			case err != nil: // not listening for now, or a burst of look-ups has the descriptors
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
	if private, ok := errors.AsType[guard.PrivateError](cause); ok {
		event.private = private.Addr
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
