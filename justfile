export CGO_ENABLED := "0"

# List the recipes.
default:
    @just --list

# Build ./webfetch.
build:
    go build -trimpath -o webfetch .

# Build build/webfetch-trafilatura, which chooses content with go-trafilatura.
build-trafilatura:
    go build -trimpath -tags trafilatura -o build/webfetch-trafilatura .

# Run the tests.
test:
    go test ./...

# Test the go-trafilatura build.
test-trafilatura: build-trafilatura
    go vet -tags trafilatura . ./extract/...
    go test -tags trafilatura ./extract

# Check formatting, and run the linters for Go, shell and Python.
lint:
    ! gofmt -l . | grep .
    go vet ./...
    GOOS=darwin go vet ./...
    GOOS=windows go vet ./...
    golangci-lint run
    cd tools/bench/peer && go vet ./... && golangci-lint run
    shellcheck .ci/run $(git ls-files '*.sh')
    ruff check $(git ls-files '*.py')
    mypy --strict $(git ls-files '*.py')

# Rewrite the golden files. Read the diff before you commit it.
golden:
    go test ./extract -run TestGolden -update

# Run every fuzz target for a while.
fuzz time="20s":
    #!/usr/bin/env bash
    set -euo pipefail
    git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | while IFS=: read -r file target; do
        go test "./$(dirname "$file")" -run '^$' -fuzz "^${target#func }\$" -fuzztime {{ time }} -fuzzminimizetime 5x
    done

# Build the training half of the corpus in a folder, from its public sources.
corpus dir:
    tools/corpus/build.sh {{ quote(dir) }}

# Cross-validate the content model by site, then fit it to the whole corpus.
train corpus:
    go run ./extract/internal/train -model extract/internal/content/model.bin {{ quote(corpus) }}

# Score the sites that are set aside: go-trafilatura at each setting, then a model that has not seen them.
quality corpus:
    go build -tags trafilatura -o build/quality-trafilatura ./extract/internal/quality
    for comments in false true; do for focus in 0 1 2; do echo "go-trafilatura: comments $comments, focus $focus"; \
        build/quality-trafilatura -aside -comments=$comments -focus $focus {{ quote(corpus) }}; done; done
    @echo "webfetch"
    go run ./extract/internal/train -aside -outputs build/quality {{ quote(corpus) }}

# Score defuddle on the pages that "just quality" saved, with replies off and on. Needs Node.js.
defuddle corpus:
    npm ci --silent --prefix tools/defuddle
    for replies in "" --replies; do \
        node tools/defuddle/convert.mjs {{ quote(corpus) }} build/quality "build/defuddle$replies" $replies && \
        go run ./extract/internal/quality -aside -saved "build/defuddle$replies" {{ quote(corpus) }}; done

# Check every page of a corpus for images, tags, oversized pages and budget notes.
check-corpus corpus:
    go test ./extract -run TestCorpus -corpus {{ quote(absolute_path(corpus)) }}

# Have Chromium judge the style reader's test pages again.
browser-cases:
    go build -o build/browser-judge ./tools/browser
    unshare --user --map-root-user --net build/browser-judge -cases extract/internal/style/testdata/written.tsv
    unshare --user --map-root-user --net build/browser-judge -cases extract/internal/style/testdata/edges.tsv
    unshare --user --map-root-user --net build/browser-judge -cases extract/internal/style/testdata/generated.tsv -generate 400

# Compare what is dropped as hidden with what Chromium shows of a corpus. Its verdicts are kept in build/browser.
browser-corpus corpus:
    go build -o build/browser-judge ./tools/browser
    nice unshare --user --map-root-user --net build/browser-judge -corpus {{ quote(corpus) }} -out build/browser -per-set 90
    go test ./extract/internal/normalise -v -run TestCorpusAgainstChromium -corpus {{ quote(absolute_path(corpus)) }} -verdicts {{ quote(absolute_path("build/browser")) }}

# Time every interface against the fastest ready-made Go pipeline.
bench corpus *flags:
    go run ./tools/bench {{ flags }} {{ quote(corpus) }}

# Build the skill folder and its 32-bit binary under build/skill.
skill:
    deploy/build-skill.sh

# Build the release archives under dist/.
dist:
    rm -rf dist
    go run ./tools/dist
