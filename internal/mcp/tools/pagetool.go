package tools

import (
	"context"
	"time"

	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/act"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/wire"
)

type pageToolArgs struct {
	Name string `json:"name,omitzero" doc:"Without it, the list with schemas"`
	Args string `json:"args,omitzero" text:"json" doc:"A JSON object"`
}

func (a pageToolArgs) Check() error {
	if a.Name == "" && a.Args != "" {
		return badArgs("args needs the name of a tool.")
	}
	return checkObject("args", a.Args)
}

var pageTool = dispatch.Spec[pageToolArgs]{
	Name:              "browser_page_tool",
	Doc:               "List or call the tools that a page offers through WebMCP.",
	Traits:            func(a pageToolArgs) steps.Traits { return steps.Traits{IsReplayed: a.Name != ""} },
	Effect:            dispatch.Acts,
	AllowedInReadOnly: func(a pageToolArgs) bool { return a.Name == "" },
	ExtraTimeout:      func(pageToolArgs, config.Settings) time.Duration { return 30 * time.Second },
	Returns:           []reply.Result{act.PageTools{}, act.ToolReport{}},
	Run: func(ctx context.Context, call dispatch.Call, a pageToolArgs) (reply.Result, error) {
		if a.Name == "" {
			return act.ListPageTools(ctx, call.Tab)
		}
		request := wire.PageToolCall{Name: a.Name}
		if a.Args != "" {
			request.Args = wire.Raw(a.Args)
		}
		return act.CallPageTool(ctx, call.Tab, request)
	},
}
