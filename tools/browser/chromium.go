package main

import (
	"bufio"
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"
)

//go:embed visible.js
var visibleScript string

// text is a text node of a page, and what hides it, if anything does.
type text struct {
	Text     string `json:"text"`
	HiddenBy string `json:"hiddenBy,omitempty"`
}

// browser is one tab of Chromium, driven through the DevTools protocol on a pair of pipes.
type browser struct {
	process  *exec.Cmd
	profile  string
	commands *os.File
	answers  *os.File
	reader   *bufio.Reader
	session  string
	lastID   int

	page        []byte // for the next request for a document
	contentType string
	loaded      bool
}

type params = map[string]any

const patience = 2 * time.Minute

func launch() (*browser, error) {
	profile, err := os.MkdirTemp("", "browser")
	theirIn, commands, inErr := os.Pipe()
	answers, theirOut, outErr := os.Pipe()
	if err := errors.Join(err, inErr, outErr); err != nil {
		return nil, err
	}
	b := &browser{profile: profile, commands: commands, answers: answers, reader: bufio.NewReader(answers)}
	// Chromium's own sandbox refuses root, which is who we are in the namespace.
	b.process = exec.Command("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--hide-scrollbars", "--no-first-run",
		"--disable-background-networking", "--remote-debugging-pipe", "--user-data-dir="+profile)
	b.process.ExtraFiles = []*os.File{theirIn, theirOut}
	if err := errors.Join(b.process.Start(), theirIn.Close(), theirOut.Close()); err != nil {
		return nil, err
	}
	var tab struct{ TargetID, SessionID string }
	err = b.call("Target.createTarget", params{"url": "about:blank"}, &tab)
	err = errors.Join(err, b.call("Target.attachToTarget", params{"targetId": tab.TargetID, "flatten": true}, &tab))
	b.session = tab.SessionID
	return b, errors.Join(err,
		b.call("Emulation.setScriptExecutionDisabled", params{"value": true}, nil),
		b.call("Emulation.setDeviceMetricsOverride", params{"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": false}, nil),
		b.call("Page.enable", params{}, nil),
		b.call("Fetch.enable", params{}, nil))
}

// close relies on Chromium ending when its pipe does.
func (b *browser) close() {
	_ = b.commands.Close()
	_ = b.process.Wait()
	_ = os.RemoveAll(b.profile)
}

// judge shows a page, with none of the files that it links to.
func (b *browser) judge(page []byte, contentType string) ([]text, error) {
	b.page, b.contentType, b.loaded = page, cmp.Or(contentType, "text/html"), false
	err := b.call("Page.navigate", params{"url": "https://page.example/"}, nil)
	for err == nil && !b.loaded {
		_, err = b.receive()
	}
	if err != nil {
		return nil, err
	}
	var answer struct {
		Result           struct{ Value []text }
		ExceptionDetails json.RawMessage
	}
	err = b.call("Runtime.evaluate", params{"expression": visibleScript, "returnByValue": true}, &answer)
	if answer.ExceptionDetails != nil {
		return nil, fmt.Errorf("visible.js: %s", answer.ExceptionDetails)
	}
	return answer.Result.Value, err
}

type message struct {
	ID            int
	Method        string
	Result, Error json.RawMessage
	Params        struct{ RequestID, ResourceType string }
}

func (b *browser) send(method string, p params) error {
	b.lastID++
	command := params{"id": b.lastID, "method": method, "params": p}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	data, err := json.Marshal(command)
	if err == nil {
		_, err = b.commands.Write(append(data, 0))
	}
	return err
}

func (b *browser) call(method string, p params, result any) error {
	err := b.send(method, p)
	for id := b.lastID; err == nil; {
		var m message
		switch m, err = b.receive(); {
		case m.ID != id:
		case m.Error != nil:
			return fmt.Errorf("%s: %s", method, m.Error)
		case result == nil:
			return nil
		default:
			return json.Unmarshal(m.Result, result)
		}
	}
	return fmt.Errorf("%s: %w", method, err)
}

// receive reads one message, and answers it if it is a request of the page.
func (b *browser) receive() (m message, err error) {
	_ = b.answers.SetReadDeadline(time.Now().Add(patience))
	data, err := b.reader.ReadBytes(0)
	if err != nil {
		return m, err
	}
	if err := json.Unmarshal(data[:len(data)-1], &m); err != nil {
		return m, err
	}
	switch m.Method {
	case "Page.domContentEventFired":
		b.loaded = b.page == nil
	case "Fetch.requestPaused":
		// "No content" leaves the page in place if it tries to go elsewhere.
		answer := params{"requestId": m.Params.RequestID, "responseCode": 204}
		if m.Params.ResourceType == "Document" && b.page != nil {
			answer["responseCode"], answer["body"] = 200, b.page
			answer["responseHeaders"] = []params{{"name": "Content-Type", "value": b.contentType}}
			b.page = nil
		}
		err = b.send("Fetch.fulfillRequest", answer)
	}
	return m, err
}
