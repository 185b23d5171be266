package corpus

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"webfetch/extract/internal/dom"
)

// postScores gives the share of each thread's posts that came out whole, and the share of those
// whose author and date came too.
func postScores(set []*Sample, results Results) string {
	var posts, authors, dates mean
	var sizes []float64
	for _, page := range set {
		text := plainText(results[page].Markdown)
		words := Words(text)
		folded := dom.Fold(text)
		runs := wordRuns(words)
		var kept, named, dated mean
		labelled := 0
		for _, post := range page.Truth.Posts {
			if post.Text == "" {
				continue
			}
			labelled += len(Words(post.Text))
			whole := hasPost(runs, folded, post.Text)
			kept.addIf(whole)
			if whole && post.Name() != "" {
				named.addIf(strings.Contains(folded, dom.Fold(post.Name())))
			}
			if whole && post.When != "" {
				dated.addIf(strings.Contains(folded, dom.Fold(post.When)))
			}
		}
		posts.addMean(kept)
		authors.addMean(named)
		dates.addMean(dated)
		sizes = append(sizes, float64(len(words))/float64(max(1, labelled)))
	}
	return fmt.Sprintf("posts kept %.1f%%  with author %.1f%%  with date %.1f%%  median size %.2fx the posts",
		100*posts.value(), 100*authors.value(), 100*dates.value(), median(sizes))
}

func wordRuns(words []string) map[[3]string]bool {
	runs := map[[3]string]bool{}
	for i := range len(words) - 2 {
		runs[[3]string(words[i:])] = true
	}
	return runs
}

// hasPost reports whether nine tenths of a post's three-word runs came out.
func hasPost(runs map[[3]string]bool, folded, post string) bool {
	var found mean
	for run := range wordRuns(Words(post)) {
		found.addIf(runs[run])
	}
	if found.count == 0 {
		return strings.Contains(folded, dom.Fold(post))
	}
	const nearlyAll = 0.9
	return found.value() >= nearlyAll
}

// lineScores counts a short line of a manual, such as a signature, as much as a long one.
func lineScores(set []*Sample, results Results) string {
	var lines, whole mean
	var sizes []float64
	for _, page := range set {
		text := dom.Fold(plainText(results[page].Markdown))
		var kept mean
		for line := range strings.SplitSeq(*page.Truth.Text, "\n") {
			kept.addIf(hasLine(text, dom.Fold(line)))
		}
		lines.addMean(kept)
		whole.addIf(kept.sum == kept.count)
		labelled := utf8.RuneCountInString(dom.Fold(*page.Truth.Text))
		sizes = append(sizes, float64(utf8.RuneCountInString(text))/float64(labelled))
	}
	return fmt.Sprintf("lines kept %.2f%%  pages whole %.1f%%  median size %.2fx the content",
		100*lines.value(), 100*whole.value(), median(sizes))
}

// hasLine reports whether most of line is in text, piece by piece. Both are folded.
func hasLine(text, line string) bool {
	const pieceLength, most = 12, 0.6
	if strings.Contains(text, line) {
		return true
	}
	var found mean
	for piece := range slices.Chunk([]rune(line), pieceLength) {
		found.addIf(strings.Contains(text, string(piece)))
	}
	return found.value() >= most
}

func priceScores(set []*Sample, results Results) string {
	var kept mean
	var sizes []float64
	for _, page := range set {
		text := plainText(results[page].Markdown)
		kept.addIf(page.PricePattern().MatchString(text))
		sizes = append(sizes, float64(utf8.RuneCountInString(text)))
	}
	return fmt.Sprintf("prices kept %.1f%%  median size %.0f characters", 100*kept.value(), median(sizes))
}

// PricePattern matches the page's labelled price in any usual spelling: 1299.5 as 1,299.50 or 1 299,50.
func (p *Sample) PricePattern() *regexp.Regexp {
	var spellings []string
	for _, price := range p.Truth.Prices {
		amount, _ := strconv.ParseFloat(price, 64)
		whole, cents, _ := strings.Cut(fmt.Sprintf("%.2f", amount), ".")
		for at := len(whole) - 3; at > 0; at -= 3 {
			whole = whole[:at] + "[ ,.'\u00a0\u202f]?" + whole[at:]
		}
		tail := `(?:[.,]0+)?`
		if cents != "00" {
			tail = `[.,€]\s?` + strings.TrimRight(cents, "0") + "0*"
		}
		spellings = append(spellings, whole+tail)
	}
	return regexp.MustCompile(`(?:^|[^\d.,])(?:` + strings.Join(spellings, "|") + `)(?:[.,]?$|[^\d.,]|[.,]\D)`)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[len(values)/2] + values[(len(values)-1)/2]) / 2
}
