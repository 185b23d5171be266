package embedded

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

// postLevels is how far into an item of a list its text and its author may lie, as in {"node": {"author": …}}.
const postLevels = 3

// post is a comment, an answer or a turn of a chat.
type post struct {
	who, day string
	passage
}

// posts returns the posts under root that are not yet known.
func (r *reader) posts(root *literal.Value) []passage {
	var lists []*literal.Value
	r.findTalk(root, false, &lists)
	// Where posts stand both in a list and under their ids, the list has their order.
	slices.SortStableFunc(lists, func(a, b *literal.Value) int { return cmp.Compare(a.Kind, b.Kind) })
	var found []passage
	for _, list := range lists {
		all := r.appendPosts(nil, list)
		count := len(all)
		added := slices.DeleteFunc(all, r.isKnown)
		if 2*len(added) <= count { // the page shows its posts, and a few are worded otherwise in the data
			continue
		}
		for _, p := range added {
			r.known.add(p.text)
			found = append(found, p.written())
		}
	}
	return found
}

// findTalk lists the containers that are named as posts, and the lists in those, as in {"comments": {"edges": […]}}.
func (r *reader) findTalk(v *literal.Value, inTalk bool, lists *[]*literal.Value) {
	for _, item := range v.Items {
		roles := r.roles(item)
		if !item.IsContainer() || roles.has(offLimits) {
			continue
		}
		isMessageList := roles.has(listing) && strings.HasPrefix(item.Key, "message")
		isTalk := roles.has(talk) || isMessageList || isChat(item) || inTalk && roles.has(listing|parts)
		if isTalk && slices.ContainsFunc(item.Items, r.hasSpeaker) {
			*lists = append(*lists, item)
			continue
		}
		r.findTalk(item, isTalk, lists)
	}
}

// isChat recognises the turns of a chat with a model, whatever the list is called.
func isChat(list *literal.Value) bool {
	return list.Kind == literal.List && slices.ContainsFunc(list.Items, func(turn *literal.Value) bool {
		return strings.EqualFold(turn.TextOf("role"), "assistant")
	})
}

// quotedPosts returns the posts that the page's own post quotes or passes on.
func (r *reader) quotedPosts() []passage {
	var found []passage
	for _, own := range r.records {
		for _, field := range own.Items {
			if !dom.HasWord(strings.ToLower(field.Key), "quote*", "retweet*", "repost*") {
				continue
			}
			if p, ok := r.postOf(field); ok && !r.isKnown(p) {
				r.known.add(p.text)
				found = append(found, newPassage(element("blockquote", p.written().markup)))
			}
		}
	}
	return found
}

func (r *reader) hasSpeaker(v *literal.Value) bool { return r.speakerOf(v) != "" }

// appendPosts adds the posts of a list, each with the replies to it.
func (r *reader) appendPosts(posts []post, list *literal.Value) []post {
	for _, item := range list.Items {
		if p, ok := r.postOf(item); ok {
			posts = append(posts, p)
		}
		var replies []*literal.Value
		r.findTalk(item, false, &replies)
		for _, list := range replies {
			posts = r.appendPosts(posts, list)
		}
	}
	return posts
}

func (r *reader) isKnown(p post) bool { return r.known.share(p.text) > 0.5 }

func (r *reader) postOf(item *literal.Value) (p post, ok bool) {
	p.who = r.speakerOf(item)
	isBackstage := slices.Contains([]string{"system", "tool", "developer", "function"}, strings.ToLower(p.who))
	if p.who == "" || isBackstage || r.isWithheld(item) {
		return post{}, false
	}
	r.nearest(item, postLevels, person|talk, func(field *literal.Value) string {
		// A message may be the text, or the whole post.
		if r.roles(field).isOnly(prose|parts) && r.roles(field).has(prose) && !r.hasSpeaker(field) {
			p.passage = r.passageOf(field)
		}
		return strings.TrimSpace(p.text)
	})
	p.day = cmp.Or(r.dayOf(item, postLevels, published, r.day), r.dayOf(item, 1, moment, r.day))
	return p, !p.isEmpty()
}

// isWithheld reports whether a post is marked as hidden, deleted or paid.
func (r *reader) isWithheld(item *literal.Value) bool {
	return r.isPaid(item) || r.nearest(item, postLevels, person|talk, func(field *literal.Value) string {
		if r.roles(field).has(hidden) && field.Text == "true" {
			return field.Key
		}
		return ""
	}) != ""
}

// speakerOf returns who says a post: a role such as "assistant", a name or, for a mere id, a number.
func (r *reader) speakerOf(item *literal.Value) string {
	if item.Kind != literal.Object {
		return ""
	}
	side := r.nearest(item, postLevels, talk|listing, func(field *literal.Value) string {
		const maxRole = len("assistant")
		isWord := len(field.Text) <= maxRole && strings.ToLower(field.Text) == dom.Fold(field.Text)
		if field.Kind != literal.String || !r.roles(field).isOnly(speaker) || !isWord {
			return ""
		}
		return field.Text
	})
	if who := cmp.Or(r.authorOf(item, postLevels), side); who != "" {
		return who
	}
	return r.nearest(item, 1, 0, r.numberOfSpeaker)
}

func (r *reader) numberOfSpeaker(field *literal.Value) string {
	roles := r.roles(field)
	if !roles.has(speaker) || !roles.isOnly(speaker|identity) || field.Text == "" {
		return ""
	}
	if r.speakers[field.Text] == 0 {
		r.speakers[field.Text] = len(r.speakers) + 1
	}
	return fmt.Sprintf("Speaker %d", r.speakers[field.Text])
}

func (p post) written() passage {
	label := element("b", html.EscapeString(p.who))
	if p.day != "" {
		label += " · " + p.day
	}
	p.markup = element("p", label) + element("div", p.markup)
	return p.passage
}
