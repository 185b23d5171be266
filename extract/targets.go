package extract

import (
	"slices"

	"webfetch/extract/internal/markdown"
)

// keeping returns d with those link targets that choose leaves, unless its view asks for all.
func (d Document) keeping(choose func(*markdown.Body, []markdown.Block) (*markdown.Body, bool)) Document {
	if d.allTargets {
		return d
	}
	body, lost := choose(d.body, d.blocks)
	d.body = body
	if lost {
		d.remarks = slices.Concat(d.remarks, []note{targetsNote()}) // other calls share the list
	}
	return d
}

func targetsNote() note {
	return note{
		`some links are given without their addresses. "find" with a link's words gives its address.`,
		`部分链接省略了网址。用 "find" 查找链接文字可得到其网址。`,
	}
}
