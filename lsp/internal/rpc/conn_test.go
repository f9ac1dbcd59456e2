package rpc

import (
	"context"
	"net"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
)

func TestPanicsAreContained(t *testing.T) {
	ours, theirs := net.Pipe()
	t.Cleanup(func() { theirs.Close() })
	server := New(t.Context(), ours, ours, func() {})
	OnNotification(server, "notification", func(*struct{}) error { panic("in a notification") })
	OnRequest(server, "request", func(*struct{}) (any, error) { panic("in a request") })
	OnRequest(server, "job", func(*struct{}) (any, error) {
		return Job(func(context.Context) (any, error) { panic("in a job") }), nil
	})
	server.Listen(func(string) error { return nil })

	logged := make(chan string)
	client := jsonrpc2.NewConn(jsonrpc2.NewStream(theirs))
	client.Go(t.Context(), func(_ context.Context, message *jsonrpc2.Request) (any, error) {
		logged <- string(message.Params())
		return nil, nil
	})

	if err := client.Notify(t.Context(), "notification", nil); err != nil {
		t.Fatal(err)
	}
	go server.Shield(func() error { panic("in the background") })
	if log := <-logged + <-logged; !strings.Contains(log, "in a notification") || !strings.Contains(log, "in the background") {
		t.Errorf("the log holds %s", log)
	}
	for _, method := range []string{"request", "job"} {
		if _, err := client.Call(t.Context(), method, nil, nil); err == nil || !strings.Contains(err.Error(), "in a "+method) {
			t.Errorf("the %s gave %v", method, err)
		}
	}
}
