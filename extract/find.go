package extract

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"webfetch/extract/internal/markdown"
	"webfetch/extract/internal/view"
)

// maxFound is the most units that the first answer to a search takes, however large a page may be.
const maxFound = 8_000

// found is a search that matched. Its passages depend on the room, and so are chosen for each answer.
type found struct {
	sync.Mutex // choosing passages adds their labels to the body
	*view.Found
}

// find searches the body. It sets d.found, or else says that nothing matches.
func (d *Document) find(ctx context.Context, words string) error {
	page := view.New(d.body, d.title)
	matches, err := page.Find(ctx, words)
	if err != nil {
		return err
	}
	if matches == nil {
		d.remark(noMatchNote(page.Language()))
		return nil
	}
	if matches.LacksMostWords() {
		d.remark(fewMatchesNote(page.Language()))
	}
	if d.isRecords {
		matches.RepeatFirstLine()
	}
	d.found = &found{Found: matches}
	return nil
}

// wholeFound is Whole for a search.
func (d Document) wholeFound(lang Lang) Answer {
	passages := d.passages(markdown.Size{Units: maxFound, Bytes: 4 * maxFound}, Envelope{})
	if len(passages.Later) > 0 {
		passages.Later[0].Ruled = true
	}
	a, _ := d.about(passages).frame(lang)
	a.Markdown = passages.Body.Write(slices.Concat(passages.First, passages.Later)...)
	return a
}

// pageFound is Page for a search. Later pages have the matches, as good as the best, that the first had no room for.
func (d Document) pageFound(ctx context.Context, n int, size markdown.Size, e Envelope, lang Lang) (Answer, error) {
	passages := d.passages(markdown.Size{Units: min(size.Units, maxFound), Bytes: size.Bytes}, e)
	room := d.roomForPassages(size, e)
	a, _ := d.about(passages).frame(lang)
	a.Page, a.Pages = n, 0
	for _, blocks := range [...][]markdown.Block{passages.First, passages.Later} {
		paging, err := e.around(passages.Body).Paginate(ctx, blocks, room, room, n-a.Pages)
		if err != nil {
			return Answer{}, err
		}
		a.Markdown += paging.Markdown
		a.Pages += len(paging.Starts)
	}
	if n < 1 || n > a.Pages {
		return Answer{}, &PastEndError{Page: n, Pages: a.Pages}
	}
	if a.Pages > 1 {
		a.Notes = append(a.Notes, pagingNote(n, a.Pages).in(lang))
	}
	return a, nil
}

// passages chooses those that fill an answer of the given size.
func (d Document) passages(size markdown.Size, e Envelope) view.Passages {
	d.found.Lock()
	defer d.found.Unlock()
	return d.found.Passages(d.roomForPassages(size, e), e.JSON)
}

// roomForPassages returns what is left of an answer beside its header and the longest notes that it may get.
func (d Document) roomForPassages(size markdown.Size, e Envelope) markdown.Size {
	const mostPages = 9999
	longest := view.Passages{More: widestPageNumber, Anchored: true, LostTargets: true}
	english, used := d.about(longest).frame(English)
	return size.Minus(used).Minus(e.size(english)).Minus(pagingNote(mostPages-1, mostPages).size())
}

// about returns d with the note on its passages.
func (d Document) about(passages view.Passages) Document {
	d.remarks = slices.Concat(d.remarks, []note{foundNote(passages)}) // other calls share the list
	return d
}

func foundNote(passages view.Passages) note {
	n := note{"the best matches come first, and … marks a gap.", "最相关的段落在前，… 表示有省略。"}
	if passages.More > 0 {
		n.english += fmt.Sprintf(" Matches left out: %d.", passages.More)
		n.chinese += fmt.Sprintf("另有 %d 处匹配未列出。", passages.More)
	}
	if passages.Anchored {
		n.english += " Add an #anchor to the URL for all of its section."
		n.chinese += "在网址后加上 #锚点 可读取整节。"
	}
	if passages.LostTargets {
		n.english += " Links that do not match lack their addresses."
		n.chinese += "不匹配的链接省略了网址。"
	}
	return n
}

func noMatchNote(language view.Language) note {
	n := note{`nothing on the page matches, so this is what it gives without "find".`, `页面中没有匹配的内容，以下是不带 "find" 时的结果。`}
	return withLanguage(n, language)
}

func fewMatchesNote(language view.Language) note {
	return withLanguage(note{"many of the words are not on the page.", "不少查找词在页面中没有出现。"}, language)
}

func withLanguage(n note, language view.Language) note {
	if language != (view.Language{}) {
		n.english += " The page is in " + language.English + ": try synonyms in its language."
		n.chinese += "页面使用" + language.Chinese + "，可用页面的语言换几个同义词再试。"
	}
	return n
}
