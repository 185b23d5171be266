//go:build !trafilatura

package engine

import "webfetch/extract/internal/content"

func defaultEngine() Engine { return content.Trained() }
