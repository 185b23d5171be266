//go:build linux

// Bench compares the cost of a whole webfetch process with that of the peer in
// ./peer, on pages served gzipped over TLS in a sealed namespace.
//
//	go run ./tools/bench [-pages N] [-rounds N] [-only TEXT] CORPUS
//
// CORPUS holds the folders magic, news and multi, each with html/*.html.gz, or
// is one such folder. It needs python3 and GNU time.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"webfetch/internal/sealed"
)

type settings struct {
	corpus, programs, only string
	pages, rounds          int
}

func main() {
	log.SetFlags(0)
	var s settings
	flag.IntVar(&s.pages, "pages", 100, "pages from each folder, evenly spread")
	flag.IntVar(&s.rounds, "rounds", 3, "runs of each program on each page; the cheapest counts")
	flag.StringVar(&s.only, "only", "", "run only the fronts whose name holds this text")
	flag.StringVar(&s.programs, "programs", "", "folder to build the programs in and keep them (default: a temporary one)")
	flag.Parse()
	if s.corpus = flag.Arg(0); flag.NArg() != 1 || s.pages < 1 || s.rounds < 1 {
		log.Fatal("usage: go run ./tools/bench [-pages N] [-rounds N] [-only TEXT] CORPUS")
	}
	run := prepare
	if sealed.Inside() {
		run = compareAll
	}
	if err := run(s); err != nil {
		log.Fatal("bench: ", err)
	}
}

// prepare builds while there is still a network, then starts again without one.
func prepare(s settings) (err error) {
	if s.programs == "" {
		if s.programs, err = os.MkdirTemp("", "bench-"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(s.programs) }()
	}
	if s.programs, err = filepath.Abs(s.programs); err != nil {
		return err
	}
	root, err := sealed.ModuleRoot()
	if err != nil {
		return err
	}
	skill := s.programs + "/skill"
	err = errors.Join(
		os.RemoveAll(skill),
		os.CopyFS(skill, os.DirFS(root+"/deploy/skill/web-fetch")),
		sealed.Build(root, "386", skill+"/bin/webfetch"),
		sealed.Build(root, runtime.GOARCH, s.programs+"/webfetch"),
		sealed.Build(root+"/tools/bench/peer", runtime.GOARCH, s.programs+"/peer"),
		sealed.Build(root+"/tools/bench/peer/empty", runtime.GOARCH, s.programs+"/empty"))
	if err != nil {
		return err
	}
	cmd, err := sealed.Command("-programs", s.programs, "-only", s.only, fmt.Sprint("-pages=", s.pages), fmt.Sprint("-rounds=", s.rounds), s.corpus)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

func compareAll(s settings) error {
	world, err := sealed.NewWorld()
	if err != nil {
		return err
	}
	defer world.Close()
	sets, err := loadCorpus(s.corpus, s.pages)
	if err != nil {
		return err
	}
	// python3 on PATH may be a version manager's script, far slower than Python.
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		return fmt.Errorf("python3: %w", err)
	}
	b := bench{settings: s, world: world, python: string(python)}
	if b.mcp, err = startMCP(s.programs + "/webfetch"); err != nil {
		return err
	}
	defer func() { _ = b.mcp.session.Close() }()

	fmt.Println("Ratios are the peer's cost over ours, page by page: the median, and the figure that 95% of pages reach.")
	fmt.Println("Times and peaks are medians.")
	for _, set := range sets {
		if err := b.compare(set); err != nil {
			return err
		}
	}
	return errors.Join(b.refusals(), b.scaling())
}
