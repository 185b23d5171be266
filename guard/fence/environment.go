package fence

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
)

// environment points the caller's environment at the proxy. npm's own variables
// go too, because they would outrank the common ones.
func environment(callers []string, proxyAddr netip.AddrPort, goos string) []string {
	env := slices.DeleteFunc(slices.Clone(callers), func(pair string) bool {
		name, _, _ := strings.Cut(strings.ToLower(pair), "=")
		return slices.Contains([]string{
			"http_proxy", "https_proxy", "all_proxy", "no_proxy", "node_use_env_proxy", "java_tool_options",
			"npm_config_proxy", "npm_config_http_proxy", "npm_config_https_proxy", "npm_config_noproxy",
		}, name)
	})
	url := "http://" + proxyAddr.String()
	for _, pair := range []string{"http_proxy=" + url, "https_proxy=" + url, "all_proxy=" + url, "no_proxy=127.0.0.1,localhost,::1"} {
		name, value, _ := strings.Cut(pair, "=")
		env = append(env, pair, strings.ToUpper(name)+"="+value)
	}
	return append(env, "NODE_USE_ENV_PROXY=1", javaVariable+javaOptions(callers, proxyAddr, goos))
}

const javaVariable = "JAVA_TOOL_OPTIONS="

// javaOptions keeps those of the caller's that are not about proxies.
func javaOptions(callers []string, proxyAddr netip.AddrPort, goos string) string {
	var options []string
	for _, pair := range callers {
		if value, ok := strings.CutPrefix(pair, javaVariable); ok && value != "" {
			options = slices.DeleteFunc(strings.Split(value, " "), func(option string) bool {
				name, _, _ := strings.Cut(option, "=")
				return slices.Contains([]string{
					"-Dhttp.proxyHost", "-Dhttp.proxyPort", "-Dhttps.proxyHost", "-Dhttps.proxyPort",
					"-Dhttp.nonProxyHosts", "-DsocksProxyHost", "-DsocksProxyPort",
				}, name)
			})
		}
	}
	for _, scheme := range []string{"http", "https"} {
		options = append(options, fmt.Sprintf("-D%s.proxyHost=%s -D%[1]s.proxyPort=%[3]d", scheme, proxyAddr.Addr(), proxyAddr.Port()))
	}
	options = append(options, "-Dhttp.nonProxyHosts=localhost|127.*|[::1]")
	if goos == "darwin" {
		// Java would dial ::ffff:127.0.0.1, which Seatbelt does not take for localhost.
		options = append(options, "-Djava.net.preferIPv4Stack=true")
	}
	return strings.Join(options, " ")
}
