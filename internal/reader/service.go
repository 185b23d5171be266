package reader

import (
	"bytes"
	"context"
	"sync/atomic"

	"webfetch/extract"
	"webfetch/guard"
)

// maxCalls is more than an agent makes at once.
const maxCalls = 32

// Service is a [Reader] for many calls in one process. It bounds their memory, and keeps recent pages so
// that a follow-up needs no download. A later page that may not go on from page 1 gets a note.
type Service struct {
	reader    Reader
	recent    recent
	versions  versions
	downloads atomic.Uint64 // how many have been started
	calls     places
	// Two queues, so that ordinary pages never wait behind large ones.
	small, large places
}

// NewService returns a Service that reads as r does.
func NewService(r Reader) *Service {
	r.Envelope.Changed = true
	return &Service{
		reader: r,
		calls:  make(places, min(downloadBytes/r.client().Cap(), maxCalls)),
		small:  make(places, smallRenders),
		large:  make(places, largeRenders),
	}
}

// Read is [Reader.Read]. No deadline runs while a call waits for a place.
func (s *Service) Read(ctx context.Context, request Request) (extract.Answer, error) {
	asked, err := s.reader.Policy.parseURL(request.URL)
	if err != nil {
		return extract.Answer{}, err
	}
	if err := s.calls.take(ctx); err != nil {
		return extract.Answer{}, err
	}
	defer s.calls.free()
	if isFollowUp(request) {
		if source, ok := s.recent.find(asked.String(), request.Page > 1); ok {
			return s.answer(ctx, request, source, false)
		}
	}
	return s.download(ctx, request, asked)
}

// isFollowUp reports whether request is of a kind that comes after a first look at a page.
func isFollowUp(request Request) bool {
	_, fragment := cutFragment(request.URL)
	isNarrowed := request.Find != "" || fragment != ""
	return isNarrowed || request.Full || request.Page > 1
}

// download answers from a new copy of the page, and keeps it unless another try could give more.
func (s *Service) download(ctx context.Context, request Request, asked guard.URL) (extract.Answer, error) {
	order := s.downloads.Add(1)
	return s.reader.fetch(ctx, asked, func(source extract.Source) (extract.Answer, error) {
		answer, err := s.answer(ctx, request, source, true)
		if err != nil { // a bot check or a refresh is not worth keeping
			return answer, err
		}
		brokeOff := source.Cut && len(source.Body) < s.reader.client().Cap()
		if brokeOff {
			s.recent.forget(source.Asked, order)
		} else {
			s.recent.keep(source, order)
		}
		return answer, nil
	})
}

// answer renders source, and holds a later page against the version that page 1 was made of.
func (s *Service) answer(
	ctx context.Context, request Request, source extract.Source, isNew bool,
) (extract.Answer, error) {
	answer, err := s.render(ctx, request, source)
	if err != nil || answer.Pages == 1 {
		return answer, err
	}
	paged := result{url: source.Asked, view: viewOf(s.reader.resolve(request))}
	if answer.Page == 1 {
		s.versions.record(paged, source.Body)
		return answer, nil
	}
	isSame, isKnown := s.versions.compare(paged, source.Body)
	mayDiffer := isKnown || isNew
	if !isSame && mayDiffer {
		return answer.Changed(s.reader.Lang), nil
	}
	return answer, nil
}

// render leaves source's bytes as they are.
func (s *Service) render(ctx context.Context, request Request, source extract.Source) (extract.Answer, error) {
	queue := s.small
	if len(source.Body) > smallBody {
		queue = s.large
	}
	if err := queue.take(ctx); err != nil {
		return extract.Answer{}, err
	}
	source.Body = bytes.Clone(source.Body)
	return s.reader.answer(ctx, request, source, queue.free)
}

// places lets as many callers in as its capacity, in order of arrival.
type places chan struct{}

func (p places) take(ctx context.Context) error {
	select {
	case p <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p places) free() { <-p }
