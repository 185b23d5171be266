//go:build linux

// Bench compares the cost of a whole webfetch process with that of the peer in
// ./peer, on pages served gzipped over TLS in a sealed namespace.
//
//	go run ./tools/bench [-tuning] [-pages N] [-rounds N] [-only TEXT] CORPUS
//
// CORPUS is what tools/corpus/build.sh makes. Its pages fall into two halves: use
// -tuning while you work, and report the other. It needs python3 and GNU time.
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
	"strconv"
	"strings"

	"webfetch/internal/sealed"
)

type settings struct {
	corpus, programs, only string
	pages, rounds          int
	tuning                 bool
}

func main() {
	log.SetFlags(0)
	var s settings
	flag.IntVar(&s.pages, "pages", 100, "how many web pages to time, and a fifth as many manual pages")
	flag.BoolVar(&s.tuning, "tuning", false, "use the half of the corpus that is for tuning, not the half for reporting")
	flag.IntVar(&s.rounds, "rounds", 3, "runs of each program on each page; the cheapest counts")
	flag.StringVar(&s.only, "only", "", `run only the fronts whose name holds this text, or the "features"`)
	flag.StringVar(&s.programs, "programs", "", "folder to build the programs in and keep them (default: a temporary one)")
	flag.Parse()
	if s.corpus = flag.Arg(0); flag.NArg() != 1 || s.pages < 1 || s.rounds < 1 {
		log.Fatal("usage: go run ./tools/bench [-tuning] [-pages N] [-rounds N] [-only TEXT] CORPUS")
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
	err = errors.Join(
		buildSkill(root, s.programs+"/skill"),
		sealed.Build(root, runtime.GOARCH, s.programs+"/webfetch"),
		sealed.Build(root+"/tools/bench/peer", runtime.GOARCH, s.programs+"/peer"),
		sealed.Build(root+"/tools/bench/peer/empty", runtime.GOARCH, s.programs+"/empty"))
	if err != nil {
		return err
	}
	cmd, err := sealed.Command("-programs", s.programs, "-only", s.only, fmt.Sprint("-tuning=", s.tuning),
		fmt.Sprint("-pages=", s.pages), fmt.Sprint("-rounds=", s.rounds), s.corpus)
	if err != nil {
		return err
	}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

// buildSkill builds the skill in dir, and points its shim at the binary there.
func buildSkill(root, dir string) error {
	if said, err := exec.Command(root+"/deploy/build-skill.sh", dir).CombinedOutput(); err != nil {
		return fmt.Errorf("build-skill.sh: %w\n%s", err, said)
	}
	shim, err := os.ReadFile(dir + shimFile)
	if err != nil {
		return err
	}
	before, after, found := strings.Cut(string(shim), `"/usr/local/bin/webfetch"`)
	if !found {
		return errors.New("the shim no longer names its binary as expected")
	}
	return os.WriteFile(dir+shimFile, []byte(before+strconv.Quote(dir+"/webfetch")+after), 0o644)
}

func compareAll(s settings) error {
	world, err := sealed.NewWorld()
	if err != nil {
		return err
	}
	defer world.Close()
	web, manuals, err := loadHalf(s.corpus, s.tuning)
	if err != nil {
		return err
	}
	// python3 on PATH may be a version manager's script, far slower than Python.
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	if err != nil {
		return fmt.Errorf("python3: %w", err)
	}
	b := bench{settings: s, world: world, python: string(python)}
	if b.mcp, err = startMCP(b.binary()); err != nil {
		return err
	}
	defer func() { _ = b.mcp.session.Close() }()

	fmt.Println("A ratio is the peer's cost over ours, page by page: the median, and the figure that 95% of pages reach.")
	fmt.Println("Times and peaks are medians. The tuned peer runs with", strings.Join(peerTuning, " "))
	for _, set := range pageSets(web, s.pages) {
		if err := b.compare(set); err != nil {
			return err
		}
	}
	return errors.Join(b.views(manuals), b.starts(), b.scaling(), b.features())
}
