//go:build !trafilatura

package extract

import "webfetch/extract/internal/content"

func defaultEngine() Engine { return content.Trained() }
