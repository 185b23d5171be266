package tool

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// maxLineBytes is far more than a request of 64 KiB needs, however it is escaped.
const maxLineBytes = 1 << 20

// Lines is MCP's stdio transport: one message to a line. The SDK's own ends the session at the first line
// that it cannot read, and drops its replies at the end of input. This one answers such a line with an error
// and goes on, and ends only when every call has its reply.
type Lines struct {
	In  io.Reader
	Out io.Writer
}

// Connect implements [mcp.Transport].
func (l Lines) Connect(context.Context) (mcp.Connection, error) {
	c := &lineConn{out: l.Out, incoming: make(chan jsonrpc.Message), pending: newPending()}
	c.open, c.end = context.WithCancelCause(context.Background())
	go func() { // apart from Read, which Close must be able to end
		err := c.receive(l.In)
		c.pending.wait(c.open)
		c.end(err)
	}()
	return c, nil
}

type lineConn struct {
	incoming chan jsonrpc.Message
	pending  *pending
	open     context.Context
	end      context.CancelCauseFunc

	writing sync.Mutex
	out     io.Writer
}

func (c *lineConn) receive(in io.Reader) (err error) {
	lines := bufio.NewReaderSize(in, maxLineBytes)
	for err == nil {
		var line []byte
		line, err = lines.ReadSlice('\n')
		if !errors.Is(err, bufio.ErrBufferFull) {
			c.deliver(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))))
			continue
		}
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		c.refuse(nil, jsonrpc.CodeInvalidRequest, "the line is longer than 1 MiB")
	}
	return err
}

func (c *lineConn) deliver(line []byte) {
	if len(line) == 0 {
		return
	}
	if !json.Valid(line) {
		c.refuse(nil, jsonrpc.CodeParseError, "the line is not one JSON value")
		return
	}
	message, err := jsonrpc.DecodeMessage(bytes.Clone(line))
	if err != nil {
		c.refuse(line, jsonrpc.CodeInvalidRequest, "the line is not one JSON-RPC 2.0 message")
		return
	}
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		c.pending.add(request.ID)
	}
	select {
	case c.incoming <- message:
	case <-c.open.Done():
	}
}

// refuse answers under the line's id, if it has one, so that no client waits for ever.
func (c *lineConn) refuse(line []byte, code int64, reason string) {
	reply := map[string]any{"jsonrpc": "2.0", "error": jsonrpc.Error{Code: code, Message: reason}}
	if id, ok := idOf(line); ok { // MCP, unlike JSON-RPC, has no null id
		reply["id"] = id
	}
	encoded, _ := json.Marshal(reply) // all of it is valid JSON
	if err := c.writeLine(encoded); err != nil {
		c.end(err)
	}
}

// idOf returns the id of a line, if it is one that MCP allows: a string or a whole number.
func idOf(line []byte) (_ json.RawMessage, ok bool) {
	var request struct{ ID json.RawMessage }
	if json.Unmarshal(line, &request) != nil {
		return nil, false
	}
	_, err := strconv.ParseInt(string(request.ID), 10, 64)
	return request.ID, err == nil || bytes.HasPrefix(request.ID, []byte(`"`))
}

func (c *lineConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.incoming:
		return message, nil
	case <-c.open.Done():
		return nil, context.Cause(c.open)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *lineConn) Write(_ context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok {
		// First, since the client may use the id again once it has the reply. The SDK lets a write finish.
		c.pending.remove(response.ID)
	}
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	return c.writeLine(line)
}

func (c *lineConn) writeLine(line []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	_, err := c.out.Write(append(line, '\n'))
	return err
}

func (c *lineConn) Close() error {
	c.end(io.EOF)
	return nil
}

func (c *lineConn) SessionID() string { return "" }
