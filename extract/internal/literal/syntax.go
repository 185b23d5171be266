package literal

import (
	"slices"

	"github.com/tdewolff/parse/v2/js"
)

// parser reads one source. To it, all brackets hold items that commas or semicolons separate, and an item is the
// literals in it, under the name that stands before its colon or equals sign.
type parser struct {
	tokens
	*budget
	depth int
	stack []*Value // the items and literals of all open brackets
	// function is the last one that was defined, which a call may follow at once.
	function struct {
		parameters []*Value
		body       *Value
	}
}

// parse returns the one value that a source is, or else an object of all that it assigns or writes out.
func (b *budget) parse(source string, depth int) *Value {
	b.bytes += len(source)
	if b.isSpent() {
		return &Value{}
	}
	p := parser{tokens: newTokens(source), budget: b, depth: depth}
	root := p.container(Object)
	if len(root.Items) == 1 && root.Items[0].Key == "" {
		return root.Items[0]
	}
	return root
}

// container reads up to the closing bracket. A list keeps the places of items that have no value.
func (p *parser) container(kind Kind) *Value {
	p.depth++
	p.stopped = p.stopped || p.depth > maxDepth
	start := len(p.stack)
	for more := true; more && !p.isSpent(); {
		item := p.item()
		more = p.last == js.CommaToken || p.last == js.SemicolonToken
		if item == nil && kind == List && more {
			item = p.newValue(Null, "")
		}
		if item != nil {
			p.stack = append(p.stack, item)
		}
	}
	p.depth--
	v := p.newValue(kind, "")
	v.Items = slices.Clone(p.stack[start:])
	p.stack = p.stack[:start]
	return v
}

// item reads up to a separator or a closing bracket. It returns nil if there is no value.
func (p *parser) item() *Value {
	start := len(p.stack)
	var key string
	var previous token // for brackets, the one that opened them
	count, isConditional := 0, false
	for !p.isSpent() {
		next := p.next()
		if endsItem(next.kind) {
			break
		}
		isConditional = isConditional || next.kind == js.QuestionToken
		if next.kind == js.EqToken || next.kind == js.ColonToken && !isConditional {
			key = previous.content()
			p.stack = p.stack[:start]
			count = 0
			continue
		}
		if v := p.literal(next, previous, count); v != nil {
			p.stack = append(p.stack, v)
		}
		previous = next
		count++
	}
	v := p.merge(p.stack[start:])
	p.stack = p.stack[:start]
	if count == 1 && js.IsIdentifier(previous.kind) {
		v = p.newValue(name, previous.text)
	}
	if v != nil {
		v.Key = key
	}
	return v
}

func endsItem(kind js.TokenType) bool {
	switch kind {
	case js.CommaToken, js.SemicolonToken, js.CloseBraceToken, js.CloseBracketToken, js.CloseParenToken, js.ErrorToken:
		return true
	}
	return false
}

// literal returns the value that starts with a token, if any. count is how many tokens of its item came before.
func (p *parser) literal(t, previous token, count int) *Value {
	switch {
	case t.kind == js.StringToken && count == 0 && p.isAtColon():
		return nil // a key
	case t.kind == js.StringToken || t.kind == js.TemplateToken:
		return p.newValue(String, t.content())
	case t.kind == js.TrueToken || t.kind == js.FalseToken:
		return p.newValue(Bool, t.text)
	case js.IsNumeric(t.kind):
		return p.number(t.text, previous, count)
	case t.kind == js.OpenBracketToken:
		return p.container(List)
	case t.kind == js.OpenBraceToken:
		return p.braces(previous)
	case t.kind == js.OpenParenToken:
		return p.parentheses(previous)
	}
	return nil
}

func (p *parser) number(text string, previous token, count int) *Value {
	switch {
	case count == 0:
		return p.newValue(Number, text)
	case previous.kind == js.SubToken:
		return p.newValue(Number, "-"+text)
	case previous.kind == js.NotToken && text == "0": // as minifiers write it
		return p.newValue(Bool, "true")
	case previous.kind == js.NotToken:
		return p.newValue(Bool, "false")
	}
	return nil // part of a sum
}

func (p *parser) braces(previous token) *Value {
	parameters := p.function.parameters
	v := p.container(Object)
	if previous.kind == js.OpenParenToken {
		p.function.parameters, p.function.body = parameters, v
	}
	return v
}

// parentheses reads a group, a function's parameters or a call's arguments. Nuxt writes its data as a function that is
// called at once, with each repeated value for an argument.
func (p *parser) parentheses(previous token) *Value {
	called := p.function
	p.function.parameters, p.function.body = nil, nil
	items := p.container(List).Items
	followsFunction := previous.kind == js.OpenBraceToken || previous.kind == js.OpenParenToken
	switch {
	case previous.kind == js.FunctionToken:
		p.function.parameters = items
		return nil
	case followsFunction && len(called.parameters) > 0 && called.body != nil:
		p.bind(called.body, called.parameters, items)
		return nil
	}
	return p.merge(items)
}

// merge returns what the literals of an expression stand for: its containers, or else its longest text.
func (p *parser) merge(literals []*Value) *Value {
	if len(literals) == 1 {
		return literals[0]
	}
	var longest *Value
	var containers []*Value
	for _, v := range literals {
		switch {
		case len(v.Items) > 0:
			containers = append(containers, v)
		case v.Kind == name:
		case longest == nil || len(v.Text) > len(longest.Text):
			longest = v
		}
	}
	switch len(containers) {
	case 0:
		return longest
	case 1:
		return containers[0]
	}
	all := p.newValue(Object, "")
	all.Items = containers
	return all
}
