// Peer is the fastest ready-made pipeline that we know of, for the benchmark to
// compare against: net/http, go-readability and html-to-markdown, each with its
// defaults and with no address checks.
//
//	peer URL       fetch a page
//	peer URL FILE  convert a saved one
package main

import (
	"fmt"
	"io"
	"log"
	"net/http"
	"net/url"
	"os"

	readability "codeberg.org/readeck/go-readability/v2"
	htmltomarkdown "github.com/JohannesKaufmann/html-to-markdown/v2"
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
	page, err := open(args)
	if err != nil {
		return err
	}
	article, err := readability.FromReader(page, address)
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

// open leaves closing to the exit.
func open(args []string) (io.Reader, error) {
	if len(args) > 1 {
		return os.Open(args[1])
	}
	response, err := http.Get(args[0]) //nolint:bodyclose // the process ends with the page
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}
