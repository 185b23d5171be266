// Peer is the fastest ready-made pipeline that we know of, for the benchmark to
// compare against: net/http, go-readability and html-to-markdown, with no address
// checks.
//
//	peer URL                    fetch a page
//	peer URL FILE CONTENT-TYPE  convert a saved one
package main

import (
	"fmt"
	"io"
	"log"
	"log/slog"
	"net/http"
	"net/url"
	"os"

	readability "codeberg.org/readeck/go-readability/v2"
	htmltomarkdown "github.com/JohannesKaufmann/html-to-markdown/v2"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Print(err)
		os.Exit(2)
	}
}

func run(args []string) error {
	address, err := url.Parse(args[0])
	if err != nil {
		return err
	}
	page, contentType, err := open(args)
	if err != nil {
		return err
	}
	document, err := parse(page, contentType)
	if err != nil {
		return err
	}
	parser := readability.NewParser()
	parser.Logger = slog.New(slog.DiscardHandler)
	article, err := parser.ParseAndMutate(document, address) // ParseDocument would copy it first
	if err != nil {
		return err
	}
	if article.Node == nil {
		return fmt.Errorf("no content in %s", address)
	}
	markdown, err := htmltomarkdown.ConvertNode(article.Node)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("# %s\n\n%s\n", article.Title(), markdown)
	return err
}

// parse decodes by what the page declares, as webfetch does. The library's own
// FromReader would also guess the encoding and normalise Unicode, at a high price.
func parse(page io.Reader, contentType string) (*html.Node, error) {
	text, err := charset.NewReader(page, contentType)
	if err != nil {
		return nil, err
	}
	return html.Parse(text)
}

// open leaves closing to the exit.
func open(args []string) (page io.Reader, contentType string, err error) {
	if len(args) > 2 {
		page, err = os.Open(args[1])
		return page, args[2], err
	}
	response, err := http.Get(args[0]) //nolint:bodyclose // the process ends with the page
	if err != nil {
		return nil, "", err
	}
	return response.Body, response.Header.Get("Content-Type"), nil
}
