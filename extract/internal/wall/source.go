package wall

import (
	"path"
	"strings"

	"golang.org/x/net/html"

	"webfetch/extract/internal/dom"
	"webfetch/extract/internal/parse"
)

// Source is where a page says that its content can be had without its scripts. The zero value is nowhere.
type Source struct {
	Address string // as written
	IsAPI   bool   // it is the specification of an API, and not the page as markdown
}

func findSource(page *parse.Page) Source {
	if page.Markdown != "" {
		return Source{Address: page.Markdown}
	}
	if address := specificationInMarkup(page.Body); address != "" {
		return Source{Address: address, IsAPI: true}
	}
	for _, script := range page.Scripts {
		if address := specificationInScript(script); address != "" {
			return Source{Address: address, IsAPI: true}
		}
	}
	return Source{}
}

// specificationInMarkup reads the viewers that are elements, such as <redoc spec-url="…">.
func specificationInMarkup(body *html.Node) string {
	for n := range body.Descendants() {
		for _, a := range n.Attr {
			if a.Key == "spec-url" || a.Key == "apidescriptionurl" {
				return a.Val
			}
		}
	}
	return ""
}

// specificationInScript returns the first address of one in a script that starts a viewer.
func specificationInScript(script string) string {
	if isSpecification(script) { // an empty one, whose data-url is all that it says
		return script
	}
	const maxScript = 20_000 // a longer one is the viewer itself
	if len(script) > maxScript || !dom.ContainsAny(script, "SwaggerUI", "Redoc.init", "createApiReference") {
		return ""
	}
	for piece := range strings.FieldsFuncSeq(script, func(r rune) bool { return strings.ContainsRune("\"'`", r) }) {
		if isSpecification(piece) {
			return piece
		}
	}
	return ""
}

func isSpecification(address string) bool {
	isCode := strings.ContainsAny(address, " \t\n{}(),\\")
	isSample := strings.Contains(address, "petstore.swagger.io") // which Swagger UI comes with
	if isCode || isSample {
		return false
	}
	file, _, _ := strings.Cut(address, "?")
	switch path.Ext(file) {
	case ".json", ".yaml", ".yml":
		return true
	case "":
		return strings.Contains(file, "/") && dom.ContainsAny(file, "openapi", "api-docs", "schema")
	}
	return false
}
