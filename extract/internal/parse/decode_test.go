package parse

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	const gbk = "\xb9\xfb"
	for _, c := range []struct{ body, contentType, want string }{
		{gbk, `text/html; Charset = "GB2312"; charset=utf-8`, "果"},
		{"<meta charset=gbk>" + gbk, "text/html; charset=nonsense", "果"},
		{"<meta charset=gbk>果", "text/html; charset=utf-8", "果"},
		{"<meta charset=utf-16>果", "", "果"},
		{"<meta charset=gbk/>" + gbk, "", "果"},
		{`<?xml version="1.0" encoding="gbk"?>` + gbk, "", "果"},
		{"\xef\xbb\xbf果", "text/html; charset=gbk", "果"},
		{gbk, "", "\ufffd"},
		{"m\x81\x30\x85\x35\x80", "text/html; charset=gb2312", "m²€"},
		{"<script/><meta charset=gbk>" + gbk, "", "果"},
	} {
		text, misfit := Decode([]byte(c.body), c.contentType, true)
		if got := string(text); misfit || !strings.HasSuffix(got, c.want) || strings.Contains(got, "\ufeff") {
			t.Errorf("%q as %q: %q", c.body, c.contentType, got)
		}
	}
}

func TestDecodeSaysWhenTheBytesDoNotFit(t *testing.T) {
	for body, contentType := range map[string]string{
		"果园日志": "text/html; charset=iso-8859-1", "<\x00p\x00>\x00a\x00": "",
		strings.Repeat("\xb9\xfb", 12): "text/html; charset=iso-8859-1",
	} {
		if _, misfit := Decode([]byte(body), contentType, true); !misfit {
			t.Errorf("%q fits %q", body, contentType)
		}
	}
}

func TestWesternTextFitsItsEncoding(t *testing.T) {
	body := strings.Repeat("Gr\xf6\xdfe \xab\xa0\xe9t\xe9\xa0\xbb \xa0\xa0\xa0\xa0\xa0\xa0", 40)
	if _, misfit := Decode([]byte(body), "text/html; charset=iso-8859-1", true); misfit {
		t.Error("taken for another encoding")
	}
}
