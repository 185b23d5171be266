// Command dist builds the release archives and their checksums. Run it from the
// root of the checkout. The same source, version and Go release give the same bytes.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const allTargets = "linux/amd64,linux/arm64,linux/386,darwin/arm64,darwin/amd64,windows/amd64"

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	out := flag.String("out", "dist", "folder to write to")
	version := flag.String("version", os.Getenv("VERSION"), "version to stamp in (default: $VERSION, else git describe)")
	targets := flag.String("targets", allTargets, "OS/ARCH pairs to build")
	flag.Parse()
	if *version == "" {
		described, err := exec.Command("git", "describe", "--tags", "--always", "--dirty").Output()
		if err != nil {
			log.Fatalf("git describe: %v; give -version", err)
		}
		*version = strings.TrimSpace(string(described))
	}
	sums, err := release(".", *out, *version, strings.Split(*targets, ","))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(sums)
}

// release writes one archive for each target, and SHA256SUMS, whose text it returns.
func release(root, out, version string, targets []string) (string, error) {
	// The version becomes part of file names and of the linker's command line.
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version) {
		return "", fmt.Errorf("version %q may hold only letters, digits and . _ + -", version)
	}
	docs, err := manual(root)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return "", err
	}
	var sums strings.Builder
	for _, target := range targets {
		goos, goarch, ok := strings.Cut(target, "/")
		if !ok {
			return "", fmt.Errorf("target %q is not OS/ARCH", target)
		}
		binary, err := compile(root, goos, goarch, version)
		if err != nil {
			return "", fmt.Errorf("building %s: %w", target, err)
		}
		program, suffix, pack := "webfetch", ".tar.gz", packTar
		if goos == "windows" {
			program, suffix, pack = "webfetch.exe", ".zip", packZip
		}
		folder := fmt.Sprintf("webfetch-%s-%s-%s", version, goos, goarch)
		archive, err := pack(folder, append([]file{{program, 0o755, binary}}, docs...))
		if err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(out, folder+suffix), archive, 0o644); err != nil {
			return "", err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), folder+suffix)
	}
	return sums.String(), os.WriteFile(filepath.Join(out, "SHA256SUMS"), []byte(sums.String()), 0o644)
}

// compile returns a static, stripped binary that holds no trace of where it was built.
func compile(root, goos, goarch, version string) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "webfetch-dist-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	binary := filepath.Join(scratch, "webfetch")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false",
		"-ldflags", "-s -w -buildid= -X webfetch/internal/cli.version="+version, "-o", binary, ".")
	build.Dir, build.Stderr = root, os.Stderr
	// The builder's own tags and processor levels must not reach a release.
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+goos, "GOARCH="+goarch,
		"GOFLAGS=-mod=readonly", "GOWORK=off", "GOAMD64=v1", "GOARM64=v8.0", "GO386=sse2")
	if err := build.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}
