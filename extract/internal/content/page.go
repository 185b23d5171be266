package content

import (
	"strings"

	"webfetch/extract/internal/dom"
)

// describePage computes the features that all the blocks of a page share.
func (v *Evidence) describePage() {
	var code, local, peak float32
	for i := range v.All().To {
		b := &v.Blocks[i]
		code += float32(b.code)
		local += float32(b.local)
		peak = max(peak, v.estimate[i])
	}
	all := v.sum(v.All())
	core := v.sum(v.Elements[v.core].Blocks)
	posts := v.wordiestPosts()
	v.page = pageFeatures{
		weight:         all.weight,
		prose:          all.prose,
		content:        all.content,
		contentOfProse: ratio(all.content, all.prose),
		peak:           peak,
		code:           ratio(code, all.weight),
		local:          ratio(local, all.linked),
		inCore:         ratio(core.content, all.content),
		coreWeight:     ratio(core.weight, all.weight),
		prices:         all.prices,
		postedProse:    ratio(posts.prose, all.prose),
	}
	v.describeStatedKind(&v.page)
}

func (v *Evidence) wordiestPosts() family {
	var posts family
	for _, f := range v.families {
		if f.isPosts() && f.prose > posts.prose {
			posts = f
		}
	}
	return posts
}

// describeStatedKind counts the signs of each kind of page in its stated types and in its address.
func (v *Evidence) describeStatedKind(f *pageFeatures) {
	_, address, _ := strings.Cut(strings.ToLower(v.info.URL), "//")
	byType := func(parts ...string) float32 { return flag(dom.ContainsAny(v.info.Types, parts...)) }
	byAddress := func(parts ...string) float32 { return flag(dom.ContainsAny(address, parts...)) }

	f.described = flag(v.info.Description != "") + flag(len(v.info.Types) > 1)
	f.dated = flag(v.info.Date != "")
	f.article = byType("article", "blogposting") + byType("newsarticle")
	f.product = byType("product") + byAddress("/product", "/p/", "/shop/", "/item", "/dp/")
	f.thread = byType("discussion", "qapage", "question") +
		byAddress("forum", "thread", "topic", "/t/", "bbs", "discuss", "question",
			"community", "/comments/", "/issues/")
	f.lastSegment = float32(len(address) - strings.LastIndexByte(strings.TrimSuffix(address, "/"), '/'))
}
