#!/bin/sh
# usage: build.sh DIR
# Builds the training half of the corpus in DIR, from pinned commits of public
# repositories and from Debian 12's documentation packages. What it downloads stays
# in DIR/.sources, so a second run goes on where the first one stopped.
#
# Needs git, and Debian 12 with python3-lxml and python3-cssselect.
# The fetches from GitHub have not been run, only the same from local repositories.
set -eu

[ $# -eq 1 ] || { echo "usage: $0 DIR" >&2 && exit 2; }
here=$(dirname "$0")
sources=$1/.sources
# Debian's own, which sees Debian's modules.
python=/usr/bin/python3
$python -c 'import cssselect, lxml' 2>/dev/null ||
	{ echo "$0: first run: apt-get install python3-lxml python3-cssselect" >&2 && exit 2; }

$python "$here/build_corpus.py" sources | while read -r name repository commit; do
	git init --quiet --bare "$sources/$name"
	# The ref is written last, so a fetch that was cut short is made again.
	git -C "$sources/$name" show-ref --quiet "pin-$commit" ||
		git -C "$sources/$name" fetch --depth 1 "https://github.com/$repository" "$commit:refs/tags/pin-$commit"
done
$python "$here/build_corpus.py" train "$sources" "$1"
$python "$here/build_manuals.py" "$sources" "$1"
