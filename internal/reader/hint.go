package reader

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"webfetch/extract"
	"webfetch/fetch"
)

// Hint says what happened and what to do next, for a caller who must not learn
// about the network. Beyond the code it tells only what a verified public server
// sent, and none of that in the server's words.
func Hint(err error) string {
	if refusal, ok := errors.AsType[*fetch.StatusError](err); ok {
		return fmt.Sprintf("The site answered %s. %s", refusal.StatusText(), statusHint(refusal))
	}
	if past, ok := errors.AsType[*extract.PastEndError](err); ok {
		return fmt.Sprintf("The result ends at page %d. Ask for that page or an earlier one.", past.Pages)
	}
	switch CodeOf(err) {
	case BadURL:
		return `Give one web address with a domain name, and no port, login or spaces. "page" is a whole number from 1, "find" at most 200 characters, and "full" true or false.`
	case Timeout:
		return "The site was too slow. Try once more, then use another source."
	case NotHTML:
		return "Only web pages and text, such as JSON, XML, CSV or source code, can be read; not PDF, images or archives. Look for an HTML version."
	case TooLarge:
		return "The page is too large to read. Look for a smaller page on the subject."
	case NoContent:
		return "The page is empty, or needs JavaScript, a login or a bot check. Use another source."
	default:
		return "Check the URL for mistakes. If it is right, use another source: only public sites that serve https can be read."
	}
}

func statusHint(refusal *fetch.StatusError) string {
	wait := "a minute"
	if refusal.RetryAfter > 0 {
		wait = fmt.Sprintf("%d seconds", refusal.RetryAfter/time.Second)
	}
	switch status := refusal.Status; {
	case status == http.StatusNotFound || status == http.StatusGone:
		return "There is no such page. Check the URL, or look for a link to it on the site's front page."
	case status == http.StatusUnauthorized || status == http.StatusForbidden && refusal.RetryAfter == 0:
		return "The page needs a login, or the site refuses programs. Asking again will not help: use another source."
	case status == http.StatusTooManyRequests || status == http.StatusForbidden:
		return "It limits how often it is asked. Wait " + wait + " before asking this site again, or use another source."
	case status >= http.StatusInternalServerError || status == http.StatusRequestTimeout:
		return "The fault is the site's, and may pass. Wait " + wait + " and try once more, or use another source."
	}
	return "Check the URL. If it is right, use another source."
}
