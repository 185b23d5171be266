package reader

import (
	"bytes"
	"slices"
	"sync"
	"time"

	"webfetch/extract"
)

const (
	keptPages = 8
	// keptTime covers an agent's next few turns, and leaves a search fairly fresh.
	keptTime = 5 * time.Minute
)

// recent holds the last few pages as they arrived. The zero value is ready to use.
type recent struct {
	mu    sync.Mutex
	pages []*keptPage // the least recently used first
}

type keptPage struct {
	source extract.Source
	order  uint64 // of the start of its download
	expiry *time.Timer
}

// find returns the page that was asked for as url. Its bytes must not be changed.
// With renew its time starts again, for a caller who is paging through it.
func (r *recent) find(url string, renew bool) (_ extract.Source, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	i := r.index(url)
	if i < 0 {
		return extract.Source{}, false
	}
	page := r.pages[i]
	r.pages = append(slices.Delete(r.pages, i, i+1), page)
	if renew {
		page.expiry.Reset(keptTime)
	}
	return page.source, true
}

// keep stores a copy of source in place of any earlier one, unless that one's download started later.
func (r *recent) keep(source extract.Source, order uint64) {
	source.Body = bytes.Clone(source.Body) // without the spare room of a download
	page := &keptPage{source: source, order: order}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.dropOlder(source.Asked, order)
	if r.index(source.Asked) >= 0 {
		return
	}
	page.expiry = time.AfterFunc(keptTime, func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.drop(slices.Index(r.pages, page))
	})
	r.pages = append(r.pages, page)
	for len(r.pages) > keptPages || r.size() > keptBytes {
		r.drop(0)
	}
}

// forget drops the page that was asked for as url, unless its download started later than that of the given order.
func (r *recent) forget(url string, order uint64) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.dropOlder(url, order)
}

func (r *recent) dropOlder(url string, order uint64) {
	if i := r.index(url); i >= 0 && r.pages[i].order <= order {
		r.drop(i)
	}
}

func (r *recent) index(url string) int {
	return slices.IndexFunc(r.pages, func(page *keptPage) bool { return page.source.Asked == url })
}

// drop forgets page i, if there is one.
func (r *recent) drop(i int) {
	if i >= 0 {
		r.pages[i].expiry.Stop()
		r.pages[i].source.Body = nil // a stopped timer may linger
		r.pages = slices.Delete(r.pages, i, i+1)
	}
}

func (r *recent) size() (total int) {
	for _, page := range r.pages {
		total += len(page.source.Body)
	}
	return total
}
