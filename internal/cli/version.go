package cli

import (
	"runtime/debug"
	"strings"
)

// version is stamped into releases with -X webfetch/internal/cli.version=….
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}
