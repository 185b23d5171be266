//go:build linux

package deploy

import (
	"errors"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"webfetch/internal/sealed"
)

// The host routes between three namespaces: "egress" is the confined container,
// "other" a container with published ports, and "beyond" both the inside
// network and the internet. None has a link to anything real.
const wiring = `
link() {
	ip netns add $1
	ip link add name to-$1 type veth peer name eth0 netns $1
	ip address add $2.1/24 dev to-$1
	ip link set dev to-$1 up
	ip -n $1 address add $2.2/24 dev eth0
	ip -n $1 link set dev eth0 up
	ip -n $1 route add default via $2.1
}
link egress 172.30.0
link other 172.17.0
link beyond 192.0.2
ip route add default via 192.0.2.2
ip -n beyond link set dev lo up
echo 1 >/proc/sys/net/ipv4/ip_forward
echo 0 >/proc/sys/net/ipv4/icmp_ratemask

# Some hosts route 127/8, which opens their loopback to a neighbour.
echo 1 >/proc/sys/net/ipv4/conf/all/route_localnet
nsenter --net=/run/netns/egress sh -c 'echo 1 >/proc/sys/net/ipv4/conf/all/route_localnet'

# What Docker sets up.
iptables -N DOCKER-USER
iptables -A DOCKER-USER -j RETURN
iptables -A FORWARD -j DOCKER-USER
iptables -A FORWARD -j ACCEPT
iptables -t nat -A POSTROUTING -s 172.30.0.0/24 -o to-beyond -j MASQUERADE
ip address add 198.51.100.1/32 dev lo
ip address add 10.0.0.6/32 dev lo
iptables -t nat -A PREROUTING -d 198.51.100.1,10.0.0.6 -p tcp -j DNAT --to 172.17.0.2:8443
`

// A VPN that routes for others puts its own chains first, as Tailscale does.
const vpn = `
iptables -N vpn
iptables -A vpn -j ACCEPT
iptables -I FORWARD -j vpn
iptables -I INPUT -j vpn
`

const (
	answerWait = 5 * time.Second
	// silenceWait is how long a dropped packet is waited for.
	silenceWait = 500 * time.Millisecond
)

var errSilence = errors.New("no answer")

type probe struct {
	network, address string
	server           string // the namespace to listen in, or one of the next two
	open             bool
}

const (
	theHost = ""
	running = "already listening"
)

func probes() []probe {
	list := []probe{
		{"tcp", "203.0.113.7:443", "beyond", true},
		{"udp", "203.0.113.7:53", "beyond", true},
		{"tcp", "172.17.0.2:8443", "other", false},

		// The private resolvers, on the network and on the host: port 53 only.
		{"udp", "10.53.0.1:53", "beyond", true},
		{"tcp", "10.53.0.1:53", "beyond", true},
		{"tcp", "10.53.0.1:443", "beyond", false},
		{"udp", "10.53.0.2:53", "beyond", false},
		{"udp", sealed.Private + ":53", theHost, true},
		{"udp", "172.30.0.1:53", theHost, false},

		// The host's own addresses.
		{"tcp", sealed.Public + ":443", running, true},
		{"udp", sealed.Public + ":443", theHost, false},
		{"tcp", sealed.Public + ":22", theHost, false},
		{"tcp", sealed.Private + ":443", running, false},
		{"tcp", "172.30.0.1:443", running, false},
		{"tcp", "172.30.0.1:5432", theHost, false},
		{"tcp", "127.0.0.1:443", running, false},

		// Its published ports, which lead to the other container.
		{"tcp", "198.51.100.1:443", running, true},
		{"tcp", "198.51.100.1:5432", running, false},
		{"tcp", "10.0.0.6:443", running, false},
	}
	// Both ends of each range, then the public addresses next to them.
	for _, ip := range strings.Fields("10.0.0.1 10.255.255.254 172.16.0.1 172.31.255.254 192.168.0.1 192.168.255.254 100.64.0.1 100.127.255.254") {
		list = append(list, probe{"tcp", ip + ":443", "beyond", false}, probe{"udp", ip + ":161", "beyond", false})
	}
	for _, ip := range strings.Fields("9.255.255.254 11.0.0.1 172.15.255.254 172.32.0.1 192.167.255.254 192.169.0.1 100.63.255.254 100.128.0.1") {
		list = append(list, probe{"tcp", ip + ":443", "beyond", true})
	}
	return list
}

func TestFilterWithRealPackets(t *testing.T) {
	need(t, "nsenter")
	onHost(t, func(h host) {
		sh(t, wiring)
		must(t, h.Cover("/etc/resolv.conf", []byte("nameserver 10.53.0.1\nnameserver "+sealed.Private+"\n")))
		for _, p := range probes() {
			if p.server == "beyond" {
				ip, _, _ := net.SplitHostPort(p.address)
				sh(t, "ip -n beyond address replace "+ip+"/32 dev lo")
			}
			if p.server != running {
				must(t, within(p.server, func() error { return echo(p.network, p.address) }))
			}
		}
		must(t, within("egress", func() error { return echo("tcp", "172.30.0.2:8000") }))
		// check expects refusal of each probe that is not open.
		check := func(stage string, refusal error) {
			var probing sync.WaitGroup
			for _, p := range probes() {
				want, patience := refusal, answerWait
				if p.open {
					want = nil
				} else if errors.Is(refusal, errSilence) {
					patience = silenceWait
				}
				probing.Go(func() {
					got := reach("egress", p.network, p.address, patience)
					if failure, ok := errors.AsType[net.Error](got); ok && failure.Timeout() {
						got = errSilence
					}
					if !errors.Is(got, want) {
						t.Errorf("%s: %s %s: got %v, want %v", stage, p.network, p.address, got, want)
					}
				})
			}
			probing.Wait()
		}

		check("without rules", nil)
		early, err := dial("egress", "tcp", "10.0.0.1:443", answerWait)
		must(t, err)
		must(t, exchange(early, answerWait))

		h.filter(0, "")
		check("with rules", unix.EHOSTUNREACH)
		if exchange(early, silenceWait) == nil {
			t.Error("a connection opened before the rules still carries data")
		}
		for _, route := range [][2]string{{theHost, "172.30.0.2:8000"}, {"other", "172.30.0.2:8000"}, {"other", "10.0.0.1:443"}, {"other", sealed.Public + ":22"}} {
			if err := reach(route[0], "tcp", route[1], answerWait); err != nil {
				t.Errorf("a connection from outside the subnet (%q) was hindered: %v", route[0], err)
			}
		}

		sh(t, vpn)
		check("with another chain first", errSilence)
		h.filter(0, "--status")

		sh(t, "iptables -t security -I FORWARD -j ACCEPT; iptables -t security -I INPUT -j ACCEPT")
		check("bypassed in both tables", nil)
		contains(t, h.filter(1, "--status").stderr, "before the filter: -A FORWARD -j ACCEPT", "before the filter: -A INPUT -j ACCEPT")

		h.filter(0, "")
		h.filter(0, "--remove")
		check("after --remove", nil)
	})
}
