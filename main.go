// Webfetch reads a public web page safely and prints it as markdown.
package main

import (
	"os"

	"webfetch/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
