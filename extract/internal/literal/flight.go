package literal

import (
	"strconv"
	"strings"
)

// IsFlight reports whether a script is a piece of the stream of React Server Components, as Next.js sends it.
// A piece may end anywhere, so it can only be read with all the others.
func IsFlight(script string) bool {
	return strings.HasPrefix(strings.TrimSpace(script), "self.__next_f.push(")
}

// flight is the stream so far.
type flight struct{ strings.Builder }

// add takes the argument of one push: [1, "text"].
func (f *flight) add(piece *Value) {
	if len(piece.Items) == 2 && piece.Items[0].Text == "1" {
		f.WriteString(piece.Items[1].Text)
	}
}

// readFlight returns an object of the rows that no other row refers to, or nil if there are none.
func (b *budget) readFlight(stream string) *Value {
	var rows []*Value
	for stream != "" && !b.isSpent() {
		var row *Value
		row, stream = b.cutRow(stream)
		if row != nil {
			rows = append(rows, row)
		}
	}
	if len(rows) == 0 {
		return nil
	}
	byID := byKey(rows)
	r := b.newResolver(func(v *Value) *Value { return flightTarget(v, byID) })
	isReferredTo := map[*Value]bool{}
	for _, row := range rows {
		r.markTargets(row, isReferredTo)
	}
	root := b.newValue(Object, "")
	for _, row := range rows {
		if !isReferredTo[row] || row.Key == "0" {
			root.Items = append(root.Items, r.resolve(row, 1))
		}
	}
	return root
}

func (r resolver) markTargets(v *Value, targets map[*Value]bool) {
	if target := r.target(v); target != nil {
		targets[target] = true
	}
	for _, item := range v.Items {
		r.markTargets(item, targets)
	}
}

// cutRow reads `id:JSON` up to the end of the line, or `id:Tlength,text`. Other rows name code to load, and give nil.
func (b *budget) cutRow(stream string) (row *Value, rest string) {
	id, rest, _ := strings.Cut(stream, ":")
	if text, isText := strings.CutPrefix(rest, "T"); isText {
		digits, text, _ := strings.Cut(text, ",")
		length, _ := strconv.ParseUint(digits, 16, 30)
		end := min(int(length), len(text))
		row, rest = b.newValue(String, text[:end]), text[end:]
	} else {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		if line == "" || !strings.ContainsAny(line[:1], `[{"`) {
			return nil, rest
		}
		row = b.parse(line, 0)
	}
	row.Key = strings.TrimSpace(id)
	return row, rest
}

// flightTarget reads the strings that start with "$": a row's id, a date, an escaped dollar sign, or what has no text.
func flightTarget(v *Value, rows map[string]*Value) *Value {
	reference, isMarked := strings.CutPrefix(v.Text, "$")
	if v.Kind != String || !isMarked || reference == "" {
		return nil
	}
	switch reference[0] {
	case '$':
		return &Value{Kind: String, Text: reference}
	case 'D':
		return &Value{Kind: String, Text: reference[1:]}
	}
	if row := rows[strings.TrimLeft(reference, "L@")]; row != nil {
		return row
	}
	if strings.Contains(reference, " ") { // a text row, which is never escaped
		return nil
	}
	return &Value{}
}
