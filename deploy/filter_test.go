//go:build linux

package deploy

import (
	"os"
	"strings"
	"testing"
)

func TestFilterIsIdempotentAndLeavesOtherRulesAlone(t *testing.T) {
	onHost(t, func(h host) {
		sh(t, "iptables -N DOCKER-USER; iptables -A FORWARD -j DOCKER-USER; iptables -A DOCKER-USER -j RETURN; iptables -A INPUT -s 172.30.0.0/24 -j ACCEPT")
		before := h.rules()
		h.filter(1, "--status")
		h.filter(0, "")
		once := h.rules()
		// Metadata services live at these addresses, so no test sends to them.
		for _, target := range []string{"REJECT", "DROP"} {
			contains(t, once, "-A WEBFETCH-ROUTED -d 169.254.0.0/16 -j "+target, "-A WEBFETCH-ROUTED -d 168.63.129.16/32 -j "+target)
		}
		h.filter(0, "")
		if twice := h.rules(); twice != once {
			t.Errorf("once:\n%stwice:\n%s", once, twice)
		}

		const second = "EGRESS_SUBNET=10.9.0.0/16"
		h.filter(1, "--status", second)
		h.filter(0, "", second)
		h.filter(0, "--status")

		for range 2 {
			h.filter(0, "--remove")
			if after := h.rules(); after != before {
				t.Errorf("before:\n%safter:\n%s", before, after)
			}
		}
	})
}

func TestFilterStatusNoticesDamageAndApplyMendsIt(t *testing.T) {
	onHost(t, func(h host) {
		must(t, h.Cover("/etc/resolv.conf", []byte("nameserver 10.53.0.1\n")))
		h.filter(0, "")
		damage := []string{"-F", "-I WEBFETCH-ROUTED -j RETURN", "-I FORWARD -j RETURN", "-I INPUT -p tcp -j ACCEPT"}
		for line := range strings.Lines(sh(t, "iptables -t security -S")) {
			if rule, ok := strings.CutPrefix(line, "-A "); ok {
				damage = append(damage, "-D "+strings.TrimSpace(rule))
			}
		}
		for _, change := range damage {
			t.Log(change)
			sh(t, "iptables -t security "+change)
			h.filter(1, "--status")
			h.filter(0, "")
		}
		sh(t, "iptables -t security -I INPUT -s 203.0.113.9 -j DROP")
		h.filter(0, "--status")
	})
}

func TestFilterRefusesBadSettingsBeforeAnyChange(t *testing.T) {
	onHost(t, func(h host) {
		before := h.rules()
		for _, subnet := range []string{
			"172.30.0.0", "24", "172.30.0/24", "172.30.0.0/", "172.30.0.0/33", "0.0.0.0/0", "172.300.0.0/24", "172.030.0.0/24",
			"172.30.0.1/24", "172.30.0.0/24/24", "fd00::/64", "example.com/24", "172.30.0.0/24 -j ACCEPT", "172.30.0.0/24\n-F",
		} {
			contains(t, h.filter(2, "", "EGRESS_SUBNET="+subnet).stderr, "EGRESS_SUBNET")
		}
		contains(t, h.filter(2, "", "EGRESS_DNS=10.0.0.0/8").stderr, "EGRESS_DNS")
		contains(t, h.filter(2, "--flush").stderr, "unknown option")
		if after := h.rules(); after != before {
			t.Errorf("rules changed:\n%s", after)
		}
	})
}

func TestFilterFindsTheResolvers(t *testing.T) {
	onHost(t, func(h host) {
		contains(t, h.filter(0, "").stdout, "through: none\n")
		stub := "#nameserver 10.0.0.1\nnameserver 127.0.0.53\nnameserver fd00::1\nnameserver\t10.0.0.2\r\nnameserver 10.0.0.3 # spare"
		must(t, h.Cover("/etc/resolv.conf", []byte(stub)))
		must(t, os.WriteFile("/run/systemd/resolve/resolv.conf", []byte("nameserver 10.0.0.4\nnameserver 10.0.0.2\n"), 0o644))
		h.filter(1, "--status")
		contains(t, h.filter(0, "").stdout, "through: 10.0.0.2 10.0.0.3 10.0.0.4\n")
		contains(t, h.filter(0, "", "EGRESS_DNS=10.1.1.1, 10.1.1.2").stdout, "through: 10.1.1.1 10.1.1.2\n")
		if rules := h.rules(); strings.Contains(rules, "10.0.0.2") {
			t.Errorf("a former resolver is still let through:\n%s", rules)
		}
	})
}

func TestFilterUnitRunsARootOwnedCopy(t *testing.T) {
	const (
		installed = "/usr/local/sbin/webfetch-egress-filter"
		unit      = "/etc/systemd/system/webfetch-egress-filter.service"
	)
	onHost(t, func(h host) {
		h.filter(0, "--install-unit", "EGRESS_SUBNET=10.9.0.0/16", "EGRESS_DNS=10.1.1.1,10.1.1.2")
		contains(t, sh(t, "stat -c '%n %F %u:%g %a' "+installed+" "+unit), installed+" regular file 0:0 755", unit+" regular file 0:0 644")
		contains(t, read(t, unit), "\nExecStart="+installed+"\n", "\nBefore=docker.service\n")
		contains(t, read(t, "/run/systemctl.log"), "daemon-reload\nenable --now webfetch-egress-filter.service\n")

		// A boot: an empty firewall, then the unit's command with the unit's settings.
		want := h.rules()
		_, settings, _ := strings.Cut(read(t, unit), "\nEnvironment=")
		settings, _, _ = strings.Cut(settings, "\n")
		sh(t, "for t in filter security; do iptables -t $t -F; iptables -t $t -X; done; env "+settings+" "+installed)
		if got := h.rules(); got != want {
			t.Errorf("got:\n%swant:\n%s", got, want)
		}
		sh(t, installed+" --install-unit") // the copy can install itself

		h.filter(0, "--remove")
		contains(t, read(t, "/run/systemctl.log"), "disable --now webfetch-egress-filter.service\n")
		sh(t, "test ! -e "+installed+"; test ! -e "+unit)
	})
}
