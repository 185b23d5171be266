package literal

import (
	"slices"
	"strconv"
	"strings"
)

// maxCopies is how often a container that holds containers is copied. Data that refers to itself would never end.
const maxCopies = 4

// resolver makes a tree of values that refer to each other.
type resolver struct {
	*budget
	target func(*Value) *Value // what a value refers to, or nil if it is no reference
	copies map[*Value]int
}

func (b *budget) newResolver(target func(*Value) *Value) resolver {
	return resolver{budget: b, target: target, copies: map[*Value]int{}}
}

// resolve returns a copy of v, in which each reference is a copy of its target.
func (r resolver) resolve(v *Value, depth int) *Value {
	resolved := r.newValue(Null, "")
	resolved.Key = v.Key
	if depth > maxDepth || r.isSpent() {
		return resolved
	}
	if target := r.target(v); target != nil {
		r.copies[target]++
		if r.copies[target] > 1 {
			r.bytes += len(target.Text)
		}
		if r.copies[target] > maxCopies && r.holdsContainers(target) {
			return resolved
		}
		v = target
	}
	resolved.Kind, resolved.Text = v.Kind, v.Text
	for _, item := range v.Items {
		if r.isSpent() {
			break
		}
		resolved.Items = append(resolved.Items, r.resolve(item, depth+1))
	}
	return resolved
}

// holdsContainers is true of a large container too, to spare looking through it again and again.
func (r resolver) holdsContainers(v *Value) bool {
	const maxFlat = 32
	return len(v.Items) > maxFlat || slices.ContainsFunc(v.Items, func(item *Value) bool {
		target := r.target(item)
		return item.IsContainer() || target != nil && target.IsContainer()
	})
}

// bind puts a call's arguments in the place of the parameters in a function's body.
func (p *parser) bind(body *Value, parameters, arguments []*Value) {
	bound := map[string]*Value{}
	for i := range min(len(parameters), len(arguments)) {
		bound[parameters[i].Text] = arguments[i]
	}
	r := p.newResolver(func(v *Value) *Value {
		if v.Kind != name {
			return nil
		}
		return bound[v.Text]
	})
	body.become(r.resolve(body, p.depth))
}

// isCache recognises the store of Apollo, which holds each record once, under its name.
func isCache(v *Value) bool { return v.Kind == Object && v.Field("ROOT_QUERY") != nil }

func (b *budget) resolveCache(cache *Value, depth int) *Value {
	records := byKey(cache.Items)
	r := b.newResolver(func(v *Value) *Value {
		if len(v.Items) != 1 {
			return nil
		}
		return records[v.TextOf("__ref")]
	})
	return r.resolve(cache, depth)
}

func byKey(values []*Value) map[string]*Value {
	keyed := make(map[string]*Value, len(values))
	for _, v := range values {
		keyed[v.Key] = v
	}
	delete(keyed, "")
	return keyed
}

// isTable recognises a list in which containers hold only the indices of other items, the first being the root. Nuxt
// and SvelteKit write it with devalue, Remix and React Router with turbo-stream.
func isTable(v *Value) bool {
	if v.Kind != List || len(v.Items) < 3 || len(v.Items[0].Items) == 0 {
		return false
	}
	hasText := false
	for _, entry := range v.Items {
		hasText = hasText || entry.Kind == String
		if entry.Kind == Object && slices.ContainsFunc(entry.Items, isNoNumber) {
			return false
		}
	}
	root := v.Items[0].Items
	return hasText && root[len(root)-1].Kind == Number
}

func isNoNumber(v *Value) bool { return v.Kind != Number }

// table is the entries of such a list.
type table []*Value

func (b *budget) resolveTable(entries table, depth int) *Value {
	for _, entry := range entries {
		for _, field := range entry.Items {
			if index, isIndex := strings.CutPrefix(field.Key, "_"); isIndex && entries.at(index).Kind == String {
				field.Key = entries.at(index).Text
			}
		}
	}
	return b.newResolver(entries.target).resolve(&Value{Kind: Number, Text: "0"}, depth)
}

// at returns the entry at an index. Negative ones stand for null and the like.
func (t table) at(index string) *Value {
	i, err := strconv.Atoi(index)
	if err != nil || i < 0 || i >= len(t) {
		return &Value{}
	}
	return t[i]
}

// target looks through the pairs that name a type, such as ["Reactive", 7] and ["Date", "2024-03-05"].
func (t table) target(v *Value) *Value {
	const maxTypes = 4
	if v.Kind != Number {
		return nil
	}
	entry := t.at(v.Text)
	for range maxTypes {
		isTyped := entry.Kind == List && len(entry.Items) == 2 && entry.Items[0].Kind == String
		if !isTyped {
			break
		}
		kind, content := entry.Items[0].Text, entry.Items[1]
		if content.Kind != Number || kind == "D" { // a date, in milliseconds
			return content
		}
		entry = t.at(content.Text)
	}
	return entry
}
