//go:build !trafilatura

package main

import "webfetch/extract"

var extractPage = extract.Extract
