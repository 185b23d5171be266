package cli

import (
	"fmt"
	"runtime/debug"
)

// version is stamped into releases with -X webfetch/internal/cli.version=….
var version string

func runVersion() int {
	fmt.Println("webfetch", currentVersion())
	return 0
}

func currentVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
