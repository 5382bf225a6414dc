// Package server offers an agent's tools over MCP.
package server

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage"
	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
)

// Server is an MCP server for one agent.
type Server struct {
	*mcp.Server
	arrivals *arrivals
}

// Run serves one client until it leaves.
func (s Server) Run(ctx context.Context, transport mcp.Transport) error {
	return s.Server.Run(ctx, orderedTransport{transport, s.arrivals})
}

// New returns a server for the agent. Without a project it asks for no roots.
func New(dispatcher *dispatch.Dispatcher, instructions string, agent *browser.Agent, project *Project) Server {
	order, long := new(arrivals), new(longCalls)
	agent.OnClose(long.stop)
	server := mcp.NewServer(
		&mcp.Implementation{Name: "offstage", Title: "Offstage", Version: offstage.Version},
		&mcp.ServerOptions{
			Instructions: instructions, Capabilities: &mcp.ServerCapabilities{},
			RootsListChangedHandler: project.forget, //nolint:staticcheck // See learn.
		},
	)
	for _, t := range dispatcher.Registry().Offered(agent.Settings) {
		server.AddTool(Describe(t), func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			client, args := cmp.Or(request.ClientInfo(), &mcp.Implementation{}).Name, request.Params.Arguments
			agent.Introduce(reply.Clip(client, 30))
			place := order.placeOf(request.ID)
			defer place.Leave()
			defer restAfterCall()
			if err := place.Wait(ctx); err != nil {
				return nil, err
			}
			if question := project.learn(ctx, request); question != nil {
				return question, nil
			}
			ctx = browser.WithArrival(withProgress(ctx, request), place)
			work := func(ctx context.Context) reply.Reply { return dispatcher.Call(ctx, t.Name, args) }
			return render(long.run(ctx, t.Name, args, patienceOf(client, t.Name, args, agent.Settings), work)), nil
		})
		if t.Prompt != nil {
			addPrompt(server, t.Prompt, agent.Settings)
		}
	}
	return Server{server, order}
}

func addPrompt(server *mcp.Server, prompt *dispatch.Prompt, settings config.Settings) {
	url := &mcp.PromptArgument{Name: "url", Description: "The page's address; without it, the agent's current page"}
	listed := &mcp.Prompt{Name: prompt.Name, Title: prompt.Title, Description: prompt.Doc, Arguments: []*mcp.PromptArgument{url}}
	server.AddPrompt(listed, func(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		text := new(mcp.TextContent)
		err := fault.Catch(func() error {
			text.Text = prompt.Text(request.Params.Arguments[url.Name], settings)
			return nil
		})
		return &mcp.GetPromptResult{Description: prompt.Doc, Messages: []*mcp.PromptMessage{{Role: "user", Content: text}}}, err
	})
}

// Describe is a tool's entry in tools/list.
func Describe(t *dispatch.Tool) *mcp.Tool {
	annotations := &mcp.ToolAnnotations{ReadOnlyHint: t.Effect == dispatch.Reads}
	if t.Effect == dispatch.Destroys {
		annotations.DestructiveHint = new(true)
	}
	return &mcp.Tool{Name: t.Name, Description: t.Doc, InputSchema: t.Schema, Annotations: annotations}
}

// render ends only this call if a result panics as it is written.
func render(answer reply.Reply) (result *mcp.CallToolResult) {
	err := fault.Catch(func() error {
		result = resultOf(answer)
		return nil
	})
	if err != nil {
		return resultOf(reply.Reply{Tool: answer.Tool, Error: fault.From(err)})
	}
	return result
}

// resultOf gives no structuredContent: some clients then drop the text, which is what an agent should read.
func resultOf(answer reply.Reply) *mcp.CallToolResult {
	images, cut := imaging.ReplyBudget().Ration(answer.Images())
	result := &mcp.CallToolResult{IsError: answer.Error != nil, Content: []mcp.Content{&mcp.TextContent{Text: reply.Lines(answer.Text(), cut)}}}
	for _, image := range images {
		result.Content = append(result.Content, &mcp.ImageContent{MIMEType: image.MIME, Data: image.Data})
	}
	return result
}

func withProgress(ctx context.Context, request *mcp.CallToolRequest) context.Context {
	token := request.Params.GetProgressToken()
	if token == nil {
		return ctx
	}
	// MCP wants progress to rise with every notification, and a step's own work counts from zero again.
	var sent atomic.Int64
	return reply.WithProgress(ctx, func(done, total int, message string) {
		if last := sent.Load(); int64(done) >= last && sent.CompareAndSwap(last, int64(done)+1) {
			params := &mcp.ProgressNotificationParams{ProgressToken: token, Progress: float64(done), Total: float64(total), Message: message}
			_ = request.Session.NotifyProgress(ctx, params) // A client that has gone needs none.
		}
	})
}
