package guard

import "net/netip"

// IsPublic reports whether addr belongs to the public internet. IPv4 is public
// but for the listed ranges; IPv6 only inside 2000::/3, which leaves out the
// mapped and NAT64 spellings of IPv4. A zoned or zero address is in no prefix,
// so it is never public.
func IsPublic(addr netip.Addr) bool {
	if addr.Is4() {
		return !within(addr,
			"0.0.0.0/8",        // this network
			"10.0.0.0/8",       // private
			"100.64.0.0/10",    // carrier-grade NAT
			"127.0.0.0/8",      // loopback
			"168.63.129.16/32", // Azure's platform services
			"169.254.0.0/16",   // link-local, with most clouds' metadata
			"172.16.0.0/12",    // private
			"192.0.0.0/24",     // protocol assignments
			"192.0.2.0/24",     // documentation
			"192.88.99.0/24",   // 6to4 relays
			"192.168.0.0/16",   // private
			"198.18.0.0/15",    // benchmarking, and fake-IP DNS
			"198.51.100.0/24",  // documentation
			"203.0.113.0/24",   // documentation
			"224.0.0.0/3",      // multicast, reserved, broadcast
		)
	}
	return within(addr, "2000::/3") && !within(addr,
		"2001::/23",     // protocol assignments, with Teredo
		"2001:db8::/32", // documentation
		"2002::/16",     // 6to4
		"3fff::/20",     // documentation
	)
}

func within(addr netip.Addr, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if netip.MustParsePrefix(prefix).Contains(addr) {
			return true
		}
	}
	return false
}
