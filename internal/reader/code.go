package reader

import (
	"context"
	"errors"
	"fmt"

	"webfetch/fetch"
)

// Code is all that an untrusted caller learns about a failure. The set is closed.
type Code string

// The codes.
const (
	BadURL      Code = "E_BAD_URL"
	Unfetchable Code = "E_UNFETCHABLE"
	Timeout     Code = "E_TIMEOUT"
	NotHTML     Code = "E_NOT_HTML"
	TooLarge    Code = "E_TOO_LARGE"
	NoContent   Code = "E_NO_CONTENT"
)

// codedError gives a code to a cause whose type does not imply one.
type codedError struct {
	code Code
	error
}

func (e codedError) Unwrap() error { return e.error }

// WithCode returns err, marked so that [CodeOf] gives code.
func WithCode(code Code, err error) error { return codedError{code, err} }

// CodeOf returns the code for any error. The error's own text is the real cause,
// which only the operator may see.
func CodeOf(err error) Code {
	coded, ok := errors.AsType[codedError](err)
	switch {
	case errors.Is(err, fetch.ErrTimeout), errors.Is(err, context.DeadlineExceeded):
		return Timeout
	case ok:
		return coded.code
	case errors.Is(err, fetch.ErrContentType):
		return NotHTML
	case errors.Is(err, fetch.ErrTooLarge):
		return TooLarge
	}
	return Unfetchable
}

// recoverAs, when deferred, ends a panic as an error with code.
func recoverAs(code Code, err *error) {
	if cause := recover(); cause != nil {
		*err = WithCode(code, fmt.Errorf("internal error: %v", cause))
	}
}
