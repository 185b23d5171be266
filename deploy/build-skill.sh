#!/bin/sh
# usage: build-skill.sh [DIR]
# Writes the skill folder, binary included, to DIR/web-fetch (default: build/skill).
# The binary is 32-bit because a 64-bit Go program cannot start within the
# runner's 256 MiB of address space. SKILL_GOARCH and VERSION override.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/build/skill}"
out=$(cd "${1:-$root/build/skill}" && pwd)/web-fetch
cd "$root"
version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo dev)}

mkdir -p "$out/bin" "$out/scripts"
CGO_ENABLED=0 GOOS=linux GOARCH=${SKILL_GOARCH:-386} go build -trimpath -buildvcs=false \
	-ldflags "-s -w -X webfetch/internal/cli.version=$version" -o "$out/bin/webfetch" .
for file in SKILL.md xray.json scripts/fetch.py; do
	cp "deploy/skill/web-fetch/$file" "$out/$file"
done
# The runner is another user, whatever the builder's umask.
chmod -R u=rwX,go=rX "$out"
echo "$out"
