package embedded

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/literal"
)

// nearest returns the first text that read gives for a field of v or, level by level, of the objects in it.
// It does not go into the fields that have one of the roles to avoid. Only a record's own menu may hold its address.
func (r *reader) nearest(v *literal.Value, levels int, avoid role, read func(*literal.Value) string) string {
	level := []*literal.Value{v}
	for range levels {
		var next []*literal.Value
		for _, object := range level {
			if !r.spend(len(object.Items)) {
				return ""
			}
			for _, field := range object.Items {
				if text := read(field); text != "" {
					return text
				}
				if field.Kind == literal.Object && !r.roles(field).has(avoid|offLimits&^menu) {
					next = append(next, field)
				}
			}
		}
		level = next
	}
	return ""
}

// line returns a short text, which may be written as a string, as {"text": …} or as runs of text.
func (r *reader) line(v *literal.Value) string {
	const levels, maxBytes = 3, 2000
	text := r.joined(v, levels, maxBytes)
	if len(text) > maxBytes {
		return ""
	}
	return dom.Squeeze(html.UnescapeString(text))
}

func (r *reader) joined(v *literal.Value, levels, maxBytes int) string {
	if v.Kind == literal.String {
		return v.Text
	}
	if levels == 0 || !r.spend(len(v.Items)) {
		return ""
	}
	text := ""
	for _, item := range v.Items {
		roles := r.roles(item)
		if v.Kind == literal.List || roles.isOnly(prose|parts) || roles == filler && item.Key == "rendered" {
			text += r.joined(item, levels-1, maxBytes)
		}
		if len(text) > maxBytes || v.Kind == literal.Object && text != "" {
			break
		}
	}
	return text
}

// titleOf returns the title of a record, looking so many levels into it.
func (r *reader) titleOf(v *literal.Value, levels int) string {
	for _, wanted := range [...]role{title, name} {
		text := r.nearest(v, levels, person, func(field *literal.Value) string {
			if !r.roles(field).isOnly(wanted) {
				return ""
			}
			return r.line(field)
		})
		if text != "" {
			return text
		}
		levels = min(levels, 2) // all sorts of things have a name
	}
	return ""
}

// typeOf returns what a record says that it is, folded.
func typeOf(v *literal.Value) string {
	for _, key := range [...]string{"@type", "nodeType", "type", "_type", "tag", "tagName", "kind", "__typename"} {
		if kind := v.TextOf(key); kind != "" {
			return dom.Fold(kind[:min(len(kind), 60)])
		}
	}
	return ""
}

// isFlagged reports whether a record has a field with the role that is switched on.
func (r *reader) isFlagged(v *literal.Value, flag role) bool {
	return slices.ContainsFunc(v.Items, func(field *literal.Value) bool {
		isOn := field.Text == "true" || field.Text == "1"
		return isOn && r.roles(field).has(flag) && !r.roles(field).has(technical|beside)
	})
}

// isPaid reports whether a record says that it is only for those who pay: "isPaid": true, or "audience": "only_paid".
func (r *reader) isPaid(v *literal.Value) bool {
	for _, field := range v.Items {
		if len(field.Text) > len("premium_subscribers_only") || field.Text == "" {
			continue
		}
		value := strings.ToLower(field.Text)
		switch dom.Fold(field.Key) {
		case "isaccessibleforfree", "isfree", "free", "hasaccess", "canread":
			if value == "false" {
				return true
			}
		case "audience", "access", "accesslevel", "visibility", "tier", "contenttier", "contentcode", "paywall":
			if namesPayment(value) {
				return true
			}
		}
	}
	return r.isFlagged(v, paid)
}

func namesPayment(value string) bool {
	return dom.HasWord(value, "paid", "premium", "locked", "metered", "subscri*", "member*", "vip")
}
