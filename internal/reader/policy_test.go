package reader

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"webfetch/fetch"
)

func TestWhatEachPolicyReads(t *testing.T) {
	for want, types := range map[[2]bool][]string{
		{true, true}: {"", "TEXT/HTML ;charset=gbk", "text/html, text/html", "application/xhtml+xml", "text/plain", "text/markdown"},
		{false, true}: {"application/json; charset=utf-8", "application/vnd.github+json", "application/atom+xml", "application/xml",
			"text/xml", "text/csv", "text/x-go", "application/x-sh", "application/x-ndjson", "application/yaml", "application/javascript"},
		{false, false}: {"application/pdf", "application/octet-stream", "application/epub+zip", "image/svg+xml", "image/png", "text/event-stream", "json"},
	} {
		for _, contentType := range types {
			if got := [2]bool{Closed.reads(contentType), Helpful.reads(contentType)}; got != want {
				t.Errorf("%q: got %v", contentType, got)
			}
		}
	}
}

func TestAnUntypedBodyIsHTMLOnlyIfItStartsWithATag(t *testing.T) {
	for want, bodies := range map[string][]string{
		"": {"<!DOCTYPE html>", "<!-- saved -->", "<?xml version='1.0'?>", "<P>a", "<h1\nid=a>", "<br/>",
			"\ufeff\ufeff<p>", strings.Repeat("\r\n", 1000) + "<html>",
			"\xff\xfe\n\x00<\x00p\x00>\x00", "\xfe\xff\x00<\x00p\x00>"},
		"text/plain": {"", "#include <stdio.h>", "<", "<3 you", "<<<<<<< HEAD", "<?php",
			"<https://example.com>", "<ada@example.com>"},
	} {
		for _, body := range bodies {
			if got := typeOf(fetch.Response{Body: []byte(body)}); got != want {
				t.Errorf("%.40q: got %q", body, got)
			}
		}
	}
	for declared, want := range map[string]string{"text/html": "text/html", "; charset=gbk": "text/plain; charset=gbk"} {
		if got := typeOf(fetch.Response{Body: []byte("words"), ContentType: declared}); got != want {
			t.Errorf("%q: got %q", declared, got)
		}
	}
}

func TestBinaryBodiesAreRefusedAndOddTextIsNot(t *testing.T) {
	prose := strings.Repeat("The pears are ripe.\r\n\t", 5)
	for _, c := range []struct {
		body, contentType string
		binary            bool
	}{
		{"%PDF-1.7\n" + prose, "", true},
		{"%PDF-1.7\n" + prose, "text/html", true},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR", "text/plain", true},
		{"\x7fELF\x02\x01\x01\x00\x00\x00", "", true},
		{"", "", false},
		{"BMW and ID3 start as two formats do. \x07" + prose, "", false},
		{"\x08" + prose, "", false},
		{"\xff\xfeh\x00i\x00", "", false},
		{"h\x00i\x00", "text/plain; charset=utf-16le", false},
		{"<html>\x00\x00\x00", "", false},
	} {
		if err := refuseBinary([]byte(c.body), c.contentType); (err != nil) != c.binary || c.binary && CodeOf(err) != NotHTML {
			t.Errorf("%.20q as %q: %v", c.body, c.contentType, err)
		}
	}
}

func TestAHintSaysWhatToDoAboutAStatus(t *testing.T) {
	for refusal, want := range map[fetch.StatusError]string{
		{Status: 404}: "answered 404 Not Found. There is no such page",
		{Status: 410}: "no such page",
		{Status: 401}: "login",
		{Status: 403}: "login",
		{Status: 403, RetryAfter: 9 * time.Second}: "Wait 9 seconds before",
		{Status: 429}: "Wait a minute before",
		{Status: 429, RetryAfter: 2 * time.Minute}: "Wait 120 seconds before",
		{Status: 500}: "try once more",
		{Status: 408}: "try once more",
		{Status: 499}: "answered 499. Check the URL",
	} {
		if got := Hint(fmt.Errorf("10.0.0.5: %w", &refusal)); !strings.Contains(got, want) || strings.Contains(got, "10.0.0.5") {
			t.Errorf("%+v: %s", refusal, got)
		}
	}
	if Hint(errors.New("private")) != Hint(fetch.ErrNoIssuer) {
		t.Error("a hint tells failed connections apart")
	}
}
