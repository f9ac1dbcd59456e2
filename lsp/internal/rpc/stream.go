package rpc

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"go.lsp.dev/jsonrpc2"
)

// maxMessage is the size in bytes of the largest message that is read.
const maxMessage = 128 << 20

// The header is not anchored at its start: after a message with a wrong length, it follows what is
// left of that message on the same line.
var contentLength = regexp.MustCompile(`(?i)content-length:[ \t]*(\d{1,18})\s*$`)

// stream answers a malformed message with an error and goes on to the next. The library's own
// stream, which still does the writing, would end the connection.
type stream struct {
	jsonrpc2.Stream
	in *bufio.Reader
}

// duplex joins the two halves of a connection, and hangs up as soon as one breaks. The library
// would first wait for running jobs.
type duplex struct {
	in     io.Reader
	out    io.Writer
	hangUp func()
}

func (d duplex) Read(p []byte) (int, error)  { return d.watch(d.in.Read(p)) }
func (d duplex) Write(p []byte) (int, error) { return d.watch(d.out.Write(p)) }

func (d duplex) watch(n int, err error) (int, error) {
	if err != nil {
		d.hangUp()
	}
	return n, err
}

func (d duplex) Close() error {
	d.hangUp()
	return nil
}

func newStream(connection duplex) *stream {
	return &stream{jsonrpc2.NewStream(connection), bufio.NewReader(connection)}
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := s.next()
		malformed, ok := errors.AsType[*jsonrpc2.Error](err)
		if !ok {
			return message, size, err
		}
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, malformed)); err != nil {
			return nil, 0, err
		}
	}
}

// next returns a *jsonrpc2.Error for a message that is malformed, and other errors for a broken connection.
func (s *stream) next() (jsonrpc2.Message, int64, error) {
	size, err := s.header()
	if err != nil {
		return nil, 0, err
	}
	if size > maxMessage {
		return nil, 0, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "the message is over the limit of %d MiB", maxMessage>>20)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(s.in, body); err != nil {
		return nil, 0, err
	}
	if !json.Valid(body) {
		return nil, 0, jsonrpc2.NewError(jsonrpc2.ParseError, "the message is not valid JSON")
	}
	message, err := jsonrpc2.DecodeMessage(body)
	if err != nil {
		return nil, 0, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the message is not a JSON-RPC 2.0 request or response")
	}
	return message, size, nil
}

// header reads up to the next body and returns its size.
func (s *stream) header() (int64, error) {
	size := ""
	for {
		line, err := s.in.ReadString('\n')
		if err != nil {
			return 0, err
		}
		if match := contentLength.FindStringSubmatch(line[max(len(line)-64, 0):]); match != nil {
			size = match[1]
		} else if strings.TrimSpace(line) == "" {
			break
		}
	}
	if size == "" {
		return 0, jsonrpc2.NewError(jsonrpc2.ParseError, "the message has no valid Content-Length header")
	}
	return strconv.ParseInt(size, 10, 64)
}
