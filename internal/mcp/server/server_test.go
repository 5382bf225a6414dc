package server

import (
	"context"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/home"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
)

type unwritable struct{}

func (unwritable) Text() string { panic("on purpose") }

type bugArgs struct {
	Where string `json:"where,omitzero"`
}

func runBug(_ context.Context, _ dispatch.Call, a bugArgs) (reply.Result, error) {
	switch a.Where {
	case "tool":
		panic("on purpose")
	case "goroutine":
		var parts fault.Group
		parts.Go(func() { panic("on purpose") })
		parts.Wait()
	case "reply":
		return unwritable{}, nil
	}
	return reply.Message("Alive"), nil
}

func TestABugEndsOneCallOnly(t *testing.T) {
	bug := dispatch.Spec[bugArgs]{Name: "bug", Tab: dispatch.NoTab, Run: runBug}
	registry := dispatch.NewRegistry([]dispatch.Group{{Name: "core", Tools: []dispatch.Declaration{bug}}}, nil, dispatch.Footer{})
	agent := browser.NewAgent(home.Dir(t.TempDir()), config.Defaults())
	clientSide, serverSide := mcp.NewInMemoryTransports()
	if _, err := New(dispatch.NewDispatcher(registry, agent, nil), "", agent, nil).Connect(t.Context(), serverSide, nil); err != nil {
		t.Fatal(err)
	}
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), clientSide, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()

	for _, call := range [][2]string{{"tool", "INTERNAL"}, {"goroutine", "INTERNAL"}, {"reply", "INTERNAL"}, {"", "Alive"}} {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "bug", Arguments: bugArgs{call[0]}})
		if err != nil {
			t.Fatal(err)
		}
		if text := result.Content[0].(*mcp.TextContent).Text; !strings.HasPrefix(text, call[1]) {
			t.Errorf("a bug in %q gave: %s", call[0], text)
		}
	}
}
