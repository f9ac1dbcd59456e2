// Package rpc dispatches the messages of one LSP connection.
//
// Messages are begun one at a time, in the order sent, so a request sees exactly the edits that came
// before it. Only the slow part of a request, its Job, overlaps later messages. No message, and no
// failure or panic in a handler, ends the connection.
package rpc

import (
	"context"
	"fmt"
	"io"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// Job is the part of a request that may wait. Its context ends when the client cancels the request.
type Job func(ctx context.Context) (any, error)

// handler begins a message. It returns the result, or a Job that will.
type handler func(params []byte) (any, error)

// Conn is the server's end of a connection.
type Conn struct {
	ctx           context.Context
	peer          jsonrpc2.Conn
	requests      map[string]handler
	notifications map[string]handler
	running       sync.Map // jsonrpc2.ID to context.CancelFunc
}

// New returns a connection that lasts as long as ctx. It calls hangUp when either half breaks.
func New(ctx context.Context, in io.Reader, out io.Writer, hangUp func()) *Conn {
	c := &Conn{
		ctx:           ctx,
		peer:          jsonrpc2.NewConn(newStream(duplex{in, out, hangUp}), jsonrpc2.WithCodec(codec{})),
		requests:      map[string]handler{},
		notifications: map[string]handler{},
	}
	OnNotification(c, protocol.MethodCancelRequest, c.cancel)
	return c
}

// OnRequest registers the handler of a request. It must not block: what may wait goes in a Job,
// returned in place of the result.
func OnRequest[P any](c *Conn, method string, begin func(*P) (any, error)) {
	c.requests[method] = decoding(begin)
}

// OnNotification registers the handler of a notification. It must not block.
func OnNotification[P any](c *Conn, method string, handle func(*P) error) {
	c.notifications[method] = decoding(func(params *P) (any, error) { return nil, handle(params) })
}

func decoding[P any](handle func(*P) (any, error)) handler {
	return func(raw []byte) (any, error) {
		var params P
		if len(raw) > 0 {
			if err := protocol.Unmarshal(raw, &params); err != nil {
				return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "invalid parameters: %v", err)
			}
		}
		return handle(&params)
	}
}

// Listen starts to read messages, and returns. A request that admit refuses is answered with its
// error, and such a notification is dropped.
func (c *Conn) Listen(admit func(method string) error) {
	c.peer.Go(c.ctx, func(turn context.Context, message *jsonrpc2.Request) (any, error) {
		refusal := admit(message.Method())
		switch {
		case message.IsCall() && refusal != nil:
			return nil, refusal
		case message.IsCall():
			return c.answer(turn, message)
		case refusal == nil:
			c.take(message)
		}
		return nil, nil // an error here would close the connection
	})
}

func (c *Conn) take(message *jsonrpc2.Request) {
	handle, known := c.notifications[message.Method()]
	if !known {
		return
	}
	if _, err := contain(func() (any, error) { return handle(message.Params()) }); err != nil {
		c.Log(fmt.Errorf("%s: %w", message.Method(), err))
	}
}

func (c *Conn) answer(turn context.Context, message *jsonrpc2.Request) (any, error) {
	begin, known := c.requests[message.Method()]
	if !known {
		return nil, jsonrpc2.Errorf(jsonrpc2.MethodNotFound, "unknown method %q", message.Method())
	}
	result, err := contain(func() (any, error) { return begin(message.Params()) })
	job, waits := result.(Job)
	if !waits {
		return result, err
	}
	// The library recycles a message's context, so none may be derived from it.
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	c.running.Store(message.ID(), cancel)
	defer c.running.Delete(message.ID())
	jsonrpc2.Async(turn)
	result, err = contain(func() (any, error) { return job(ctx) })
	if ctx.Err() != nil {
		return nil, protocol.ErrRequestCancelled
	}
	return result, err
}

func (c *Conn) cancel(params *protocol.CancelParams) error {
	var id jsonrpc2.ID
	switch given := params.ID.(type) {
	case protocol.Integer:
		id = jsonrpc2.NewNumberID(int64(given))
	case protocol.String:
		id = jsonrpc2.NewStringID(string(given))
	}
	if cancel, running := c.running.Load(id); running {
		cancel.(context.CancelFunc)()
	}
	return nil
}

// Notify sends a notification. It fails only when the connection is broken, which hangUp reports.
func (c *Conn) Notify(method string, params any) {
	_ = c.peer.Notify(c.ctx, method, params)
}

// Call sends a request and waits for its answer. Handlers may call it only from a Job.
func (c *Conn) Call(ctx context.Context, method string, params any) error {
	_, err := c.peer.Call(ctx, method, params, nil)
	return err
}

// Log writes an error to the client's log.
func (c *Conn) Log(err error) {
	c.Notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{Type: protocol.MessageTypeError, Message: err.Error()})
}

// Shield runs background work, and logs its failure or panic.
func (c *Conn) Shield(work func() error) {
	if _, err := contain(func() (any, error) { return nil, work() }); err != nil {
		c.Log(err)
	}
}

func contain(work func() (any, error)) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			result, err = nil, jsonrpc2.Errorf(jsonrpc2.InternalError, "internal error in looplint: %v", cause)
		}
	}()
	return work()
}

// codec is the protocol package's encoding, which knows its union types.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }
