#!/bin/sh
# usage: build-skill.sh [DIR]
# Writes the skill's text to DIR/web-fetch, and DIR/webfetch, which belongs at
# /usr/local/bin/webfetch. DIR defaults to build/skill.
# The binary is 32-bit because a 64-bit Go program cannot start within the
# runner's 256 MiB of address space. SKILL_GOARCH and VERSION override.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$root/build/skill}"
out=$(cd "${1:-$root/build/skill}" && pwd)
cd "$root"
version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || echo dev)}

# The runner refuses the whole skill if an older build's binary is still in it.
rm -rf "$out/web-fetch/bin"
mkdir -p "$out/web-fetch/scripts"
CGO_ENABLED=0 GOOS=linux GOARCH=${SKILL_GOARCH:-386} go build -trimpath -buildvcs=false \
	-ldflags "-s -w -X webfetch/internal/cli.version=$version" -o "$out/webfetch" .
for file in SKILL.md xray.json scripts/fetch.py; do
	cp "deploy/skill/web-fetch/$file" "$out/web-fetch/$file"
done
# The runner is another user, whatever the builder's umask.
chmod -R u=rwX,go=rX "$out/web-fetch" "$out/webfetch"
echo "$out"
