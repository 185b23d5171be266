package cli

import "runtime/debug"

// version is stamped into releases with -X webfetch/internal/cli.version=….
var version string

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
