//go:build !trafilatura

package extract_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"webfetch/extract"
)

const kilnManual = `<title>Kiln manual</title>
<nav><a href="/">Home</a> <a href="/shop">Shop</a></nav>
<article>
<h1>Kiln manual</h1>
<p>The kiln fires stoneware at 1,260 °C, and takes about nine hours to get there from cold.</p>
<h2 id="cooling">Cooling</h2>
<p>Keep the lid shut until the gauge shows less than 150 °C, then open <a href="vent">the vent</a> by hand.</p>
</article>`

func ExampleExtract() {
	page := extract.Source{Body: []byte(kilnManual), Asked: "https://example.com/kiln/"}
	doc, err := extract.Extract(context.Background(), page)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(doc.Whole(extract.English).Text())
	// Output:
	// # Kiln manual
	//
	// The kiln fires stoneware at 1,260 °C, and takes about nine hours to get there from cold.
	//
	// ## Cooling
	//
	// Keep the lid shut until the gauge shows less than 150 °C, then open [the vent](https://example.com/kiln/vent) by hand.
}

func ExampleExtract_shell() {
	page := extract.Source{Body: []byte(`<div id="app"></div><script src="/app.js"></script>`)}
	_, err := extract.Extract(context.Background(), page)
	fmt.Println(errors.Is(err, extract.ErrNoContent))
	// Output: true
}

func ExampleExtractView() {
	page := extract.Source{Body: []byte(kilnManual)}
	doc, err := extract.ExtractView(context.Background(), page, extract.View{Fragment: "cooling"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(doc.Whole(extract.English).Markdown)
	// Output:
	// ## Cooling
	//
	// Keep the lid shut until the gauge shows less than 150 °C, then open the vent by hand.
}

func ExampleDocument_Page() {
	var doc extract.Document // the zero value has one empty page
	limits := extract.Limits{Units: 8_000, Bytes: 24_000}
	first, err := doc.Page(context.Background(), 1, limits, extract.English)
	fmt.Printf("%q %d %v\n", first.Markdown, first.Pages, err)

	_, err = doc.Page(context.Background(), 2, limits, extract.English)
	fmt.Println(err)
	fmt.Printf("%q\n", doc.Whole(extract.English).Markdown)
	// Output:
	// "" 1 <nil>
	// page 2 is past the end: the last is page 1
	// ""
}
