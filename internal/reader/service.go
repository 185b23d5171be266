package reader

import (
	"bytes"
	"context"

	"webfetch/extract"
)

// maxCalls is more than an agent makes at once.
const maxCalls = 32

// Service is a [Reader] for many calls in one process. It bounds their memory, and
// keeps recent pages so that a follow-up needs no download and cannot shift.
type Service struct {
	reader Reader
	recent recent
	calls  places
	// Two queues, so that ordinary pages never wait behind large ones.
	small, large places
}

// NewService returns a Service that reads as r does.
func NewService(r Reader) *Service {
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
	if _, fragment := cutFragment(request.URL); request.Page > 1 || request.Find != "" || request.Full || fragment != "" {
		if source, ok := s.recent.find(asked.String(), request.Page > 1); ok {
			return s.answer(ctx, request, source)
		}
	}
	return s.reader.fetch(ctx, asked, func(source extract.Source) (extract.Answer, error) {
		result, err := s.answer(ctx, request, source)
		if err == nil { // a bot check or a refresh is not worth keeping
			s.recent.keep(source)
		}
		return result, err
	})
}

// answer leaves source's bytes as they are.
func (s *Service) answer(ctx context.Context, request Request, source extract.Source) (extract.Answer, error) {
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
