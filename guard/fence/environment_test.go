package fence

import (
	"slices"
	"testing"
)

func TestJavaFindsTheProxyAndKeepsItsOtherOptions(t *testing.T) {
	callers := []string{`JAVA_TOOL_OPTIONS=-Xmx1g -Dhttps.proxyHost=other -Dname="a  b"`}
	const want = `JAVA_TOOL_OPTIONS=-Xmx1g -Dname="a  b" -Dhttp.proxyHost=127.0.0.1 -Dhttp.proxyPort=3128 ` +
		`-Dhttps.proxyHost=127.0.0.1 -Dhttps.proxyPort=3128 -Dhttp.nonProxyHosts=localhost|127.*|[::1]`
	for goos, more := range map[string]string{"linux": "", "darwin": " -Djava.net.preferIPv4Stack=true"} {
		if got := environment(callers, loopback(3128), goos); !slices.Contains(got, want+more) || slices.Contains(got, callers[0]) {
			t.Errorf("%s: got %q", goos, got)
		}
	}
}
