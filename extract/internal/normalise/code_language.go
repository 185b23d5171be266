package normalise

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"webfetch/extract/internal/dom"
)

// maxLanguageName has room for "objective-c++" and "shell-session".
const maxLanguageName = 24

// codeLanguage returns the language that a code block or its wrappers name, or "".
func codeLanguage(block *html.Node) string {
	for _, n := range mayNameLanguage(block) {
		switch name := strings.ToLower(namedLanguage(n)); name {
		case "":
		case "none", "default", "plain", "plaintext", "nohighlight", "undefined", "auto", "fallback":
			return ""
		default:
			if len(name) <= maxLanguageName && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789+#-_.") == "" {
				return name
			}
		}
	}
	return ""
}

// mayNameLanguage returns the elements in and around a block whose names count, from the inside out.
func mayNameLanguage(block *html.Node) (elements []*html.Node) {
	namesOne := func(n *html.Node) bool { return dom.Is(atom.Code, atom.Pre)(n) && namedLanguage(n) != "" }
	if inner := dom.Find(block, namesOne); inner != nil {
		elements = append(elements, inner)
	}
	n := block
	for level := 0; level <= maxWrappers && n != nil && n.DataAtom != atom.Body; level++ {
		// Further out, "lang-en" is the language of the page.
		if level < 2 || dom.Hints(n)&dom.Code != 0 || strings.Contains(dom.Attr(n, "class"), "language-") {
			elements = append(elements, n)
		}
		n = n.Parent
	}
	return elements
}

var languagePrefixes = [...]string{
	"language-", "lang-", "lang:", "highlight-source-", "mw-highlight-lang-", "src-", "code-snippet__",
}

func namedLanguage(n *html.Node) string {
	if name := cmp.Or(dom.Attr(n, "data-lang"), dom.Attr(n, "data-language"), dom.Attr(n, "lang")); name != "" {
		return name
	}
	classes := dom.Attr(n, "class")
	if _, rest, found := strings.Cut(classes, "brush:"); found {
		rest = strings.TrimSpace(rest)
		return rest[:strings.IndexAny(rest+";", "; ")]
	}
	bare := ""
	for class := range strings.FieldsSeq(classes) {
		for _, prefix := range languagePrefixes {
			// WeChat has "code-snippet__fix" on every block.
			if name, found := strings.CutPrefix(class, prefix); found && name != "fix" {
				return name
			}
		}
		if name := strings.TrimPrefix(class, "highlight-"); isLanguage(strings.ToLower(name)) {
			bare = name
		}
	}
	return bare
}

// isLanguage tells the class that is a language from its neighbours, as in class="hljs python notranslate".
func isLanguage(name string) bool {
	switch name {
	case "bash", "sh", "shell", "zsh", "console", "powershell", "bat", "c", "cpp", "c++", "csharp", "cs",
		"objectivec", "objc", "go", "golang", "rust", "zig", "java", "kotlin", "scala", "groovy", "swift", "dart",
		"js", "javascript", "jscript", "jsx", "ts", "typescript", "tsx", "python", "python3", "py", "pycon",
		"ipython3", "ruby", "rb", "perl", "php", "lua", "r", "julia", "matlab", "haskell", "ocaml", "fsharp",
		"elixir", "erlang", "clojure", "lisp", "scheme", "sql", "graphql", "html", "xml", "css", "scss", "less",
		"json", "yaml", "yml", "toml", "ini", "diff", "makefile", "cmake", "dockerfile", "nginx", "markdown", "rst",
		"latex", "vim", "http", "protobuf", "asm", "fortran", "vue":
		return true
	}
	return false
}
