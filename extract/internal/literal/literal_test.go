package literal

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// written is a tree in short: {a:[1 "x"]}.
func written(v *Value) string {
	var items []string
	for _, item := range v.Items {
		items = append(items, strings.TrimPrefix(item.Key+":"+written(item), ":"))
	}
	switch v.Kind {
	case Object:
		return "{" + strings.Join(items, " ") + "}"
	case List:
		return "[" + strings.Join(items, " ") + "]"
	case String:
		return fmt.Sprintf("%q", v.Text)
	case Bool, Number:
		return v.Text
	}
	return "_"
}

func TestRead(t *testing.T) {
	for source, want := range map[string]string{
		`{"a": [1, null, -2.5, true], "b" : "x"}`:                                                          `{a:[1 _ -2.5 true] b:"x"}`,
		`window.s = {a: f('x\x0ay'), b: '7' * 1, c: !0}`:                                                   `{s:{a:"x\ny" b:"7" c:true}}`,
		"var a = 'x'\nvar b = g || `y` // c = 'z'":                                                         `{a:"x" b:"y"}`,
		`r = /['"{]/g; n = a / 2; t = c ? 'x' : 'long'`:                                                    `{t:"long"}`,
		`try { a = 'x' } catch (e) {} b = 'y'`:                                                             `{{a:"x"} {} b:"y"}`,
		`{"a": "{\"b\": \"[\\\"c\\\"]\"}"}`:                                                                `{a:{b:["c"]}}`,
		`{"a": "[a link] and [more]"}`:                                                                     `{a:"[a link] and [more]"}`,
		`{"a": "x", "b": "cut of`:                                                                          `{a:"x"}`,
		`x = (function(a, b) { return {c: b} })(1, 'y')`:                                                   `{x:{{c:"y"}}}`,
		`[{"a": 1, "b": 2, "c": -1}, 2, ["Date", "d"], ""]`:                                                `{a:2 b:"d" c:_}`,
		`self.__next_f.push([1, "1:I[5]\n2:T3,é\n0:{\"a\":\"$2\",\"b\":\"$$5\",\"c\":\"$undefined\"}\n"])`: `{0:{a:"é\n" b:"$5" c:_}}`,
	} {
		roots, whole := Read([]string{source})
		if len(roots) != 1 || !whole {
			t.Errorf("%s: %d roots, whole %v", source, len(roots), whole)
		} else if got := written(roots[0]); got != want {
			t.Errorf("%s:\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestUnescape(t *testing.T) {
	for source, want := range map[string]string{
		`\ud83d\ude4f\u{1F64F}\u4e2d`: "🙏🙏中", `\'\/\\n`: `'/\n`, "a\\\nb": "ab", `\xZZ\u12\u{`: "xZZu12u{", `\ud83d!\`: "\ufffd!",
	} {
		if got := Unescape(source); got != want {
			t.Errorf("%s: got %q", source, got)
		}
	}
}

func measure(v *Value) (values, depth int) {
	for _, item := range v.Items {
		below, deep := measure(item)
		values += below
		depth = max(depth, deep)
	}
	return values + 1, depth + 1
}

func checkBounds(t *testing.T, source string) {
	t.Helper()
	roots, _ := Read([]string{source})
	for _, root := range roots {
		if values, depth := measure(root); values > maxValues+4*maxDepth || depth > maxDepth+2 {
			t.Errorf("%.40s: %d values, %d deep", source, values, depth)
		}
	}
}

func TestTreesAreBounded(t *testing.T) {
	doubling := "["
	for i := range 100 {
		doubling += fmt.Sprintf(`{"a":%d,"b":%d,"c":0},`, i+1, i+1)
	}
	checkBounds(t, doubling+`"x"]`)
	for _, piece := range []string{"[", "{a:", "(", "0,", ",", "[],", "a=1;"} {
		checkBounds(t, "["+strings.Repeat(piece, 500_000))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`x = (function(a){return {b: a, c: /re/, d: "\u4e2d"}}([1]))`)
	f.Add(`[{"_1":2},"a",["Ref",0]]`)
	f.Add(`{"ROOT_QUERY":{"a":{"__ref":"ROOT_QUERY"}}}`)
	f.Add(`self.__next_f.push([1,"0:[\"$1\"]\n1:T1,a"])`)
	f.Fuzz(func(t *testing.T, source string) {
		checkBounds(t, source)
		// Any string comes back as the standard library reads it.
		encoded, _ := json.Marshal(map[string]string{"a": source})
		var want map[string]string
		_ = json.Unmarshal(encoded, &want)
		if roots, _ := Read([]string{string(encoded)}); roots[0].Field("a").Text != want["a"] {
			t.Errorf("%s: got %q", encoded, roots[0].Field("a").Text)
		}
	})
}
