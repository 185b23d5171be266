//go:build !trafilatura

package extract

import "webfetch/extract/content"

func defaultEngine() Engine { return content.Trained() }
