// Package demo plays an agent: it books a seat on a sample page through MCP, and shows each call and reply.
package demo

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"offstage/internal/fault"
	"offstage/internal/lenient"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage"
)

const guest = "Understudy"

//go:embed page.html
var source string

// Run drives the page and leaves its picture at picturePath. It fails unless the page's server got the booking.
func Run(ctx context.Context, transport mcp.Transport, picturePath string, out io.Writer) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	var booked atomic.Bool
	page := template.Must(template.New("page").Parse(source))
	site := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.PostFormValue("name")
		booked.CompareAndSwap(false, name == guest)
		_ = page.Execute(w, name) // It fails only if the browser has gone, which the next call reports.
	})}
	fault.Go(func() { _ = site.Serve(listener) })
	defer site.Close()

	session, err := mcp.NewClient(&mcp.Implementation{Name: "demo", Version: offstage.Version}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return err
	}
	defer session.Close()
	for _, call := range []mcp.CallToolParams{
		{Name: "browser_navigate", Arguments: map[string]any{"url": listener.Addr().String()}},
		{Name: "browser_type", Arguments: map[string]any{"target": "text=Name on the ticket", "text": guest}},
		{Name: "browser_click", Arguments: map[string]any{"target": "text=Book a seat"}},
		{Name: "browser_screenshot", Arguments: map[string]any{"filePath": picturePath}},
	} {
		if err := show(ctx, session, &call, out); err != nil {
			return err
		}
	}
	if !booked.Load() {
		return errors.New("every call succeeded, yet the sample page got no booking")
	}
	fmt.Fprintln(out, "The page's server got the booking, from a tab that was never in front. Its picture is", picturePath)
	return nil
}

func show(ctx context.Context, session *mcp.ClientSession, call *mcp.CallToolParams, out io.Writer) error {
	args, _ := lenient.Marshal(call.Arguments)
	fmt.Fprintf(out, "→ %s %s\n", call.Name, args)
	result, err := session.CallTool(ctx, call)
	if err != nil {
		return err
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		return errors.New(text)
	}
	fmt.Fprintf(out, "  %s\n\n", strings.ReplaceAll(text, "\n", "\n  "))
	return nil
}
