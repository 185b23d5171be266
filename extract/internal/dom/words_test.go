package dom

import "testing"

func TestHasWord(t *testing.T) {
	for _, c := range []struct {
		text, word string
		want       bool
	}{
		{"2 days ago", "ago", true},
		{"chicago", "ago", false},
		{"agony", "ago", false},
		{"chicago, long ago.", "ago", true},
		{"5min", "min", true},
		{"price for 10 pcs", "vor", false},
		{"replace 2 aa cells", "hace", false},
		{"il y a 2 jours", "il y a", true},
		{"déjà", "j", false},
		{"last updated", "updat*", true},
		{"outdated", "dat*", false},
		{"三天前发布", "前", true},
		{"使用cookie来", "cookie", true},
		{"(e.g.x)", "e.g.", true},
		{"text", "", false},
		{"", "a", false},
	} {
		if got := HasWord(c.text, "absent", c.word); got != c.want {
			t.Errorf("HasWord(%q, %q) = %v", c.text, c.word, got)
		}
	}
}

func TestIsCurrencySign(t *testing.T) {
	for _, r := range "$£€¥￥₹₩¢" {
		if !IsCurrencySign(r) {
			t.Errorf("%c is a currency sign", r)
		}
	}
	for _, r := range "S5%#元©" {
		if IsCurrencySign(r) {
			t.Errorf("%c is no currency sign", r)
		}
	}
}
