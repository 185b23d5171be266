package guard_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/netip"

	"webfetch/guard"
)

func ExampleParseURL() {
	for _, raw := range []string{
		"https://Bücher.example/a/../潮?q=1#top",
		"https://2130706433/",
		"https://example.com:8443/",
	} {
		u, err := guard.ParseURL(raw)
		if err != nil {
			fmt.Println("refused:", err)
			continue
		}
		fmt.Println(u)
	}
	// Output:
	// https://xn--bcher-kva.example/%E6%BD%AE?q=1
	// refused: the host must be a domain name such as example.com, not an IP address or a single word
	// refused: the port must be 443, or left out
}

func ExampleURL_Follow() {
	page, err := guard.ParseURL("https://example.com/guide/start")
	if err != nil {
		log.Fatal(err)
	}
	next, err := page.Follow("../a b")
	fmt.Println(next, err)

	_, err = page.Follow("http://example.com/")
	fmt.Println(err)
	// Output:
	// https://example.com/a%20b <nil>
	// the URL must start with https://
}

func ExampleIsPublic() {
	for _, addr := range []string{"93.184.216.34", "10.0.0.5", "::ffff:93.184.216.34"} {
		fmt.Println(addr, guard.IsPublic(netip.MustParseAddr(addr)))
	}
	// Output:
	// 93.184.216.34 true
	// 10.0.0.5 false
	// ::ffff:93.184.216.34 false
}

// One private address refuses the whole name, so there is no Target to dial.
func ExampleNetwork_Resolve() {
	// The zero Network would ask the system's resolver.
	network := guard.Network{Lookup: func(context.Context, string) ([]netip.Addr, error) {
		return []netip.Addr{netip.MustParseAddr("93.184.216.34"), netip.MustParseAddr("10.0.0.5")}, nil
	}}
	host, err := guard.ParseHost("example.com")
	if err != nil {
		log.Fatal(err)
	}
	_, err = network.Resolve(context.Background(), host, 443)
	fmt.Println(errors.Is(err, guard.ErrPrivate))
	fmt.Println(err)
	// Output:
	// true
	// example.com resolves to 10.0.0.5: not a public address
}
