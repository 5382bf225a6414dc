package tools

import (
	"context"

	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
)

type advancedArgs struct {
	Enable bool `json:"enable" help:"true turns advanced mode on, and false turns it off"`
}

var advancedMode = dispatch.Spec[advancedArgs]{
	Name: "browser_advanced_mode",
	Doc: "Keep the debugger on a tab, for trusted input, response bodies, emulation, mocks and eval under a strict CSP. " +
		"The person sees its banner, so turn it off when done; that also ends emulation and mocks.",
	Effect:            dispatch.Arranges,
	Tab:               dispatch.Opened,
	AllowedInReadOnly: dispatch.Always[advancedArgs],
	Returns:           []reply.Result{reply.Message("")},
	Run: func(ctx context.Context, call dispatch.Call, a advancedArgs) (reply.Result, error) {
		if err := call.Tab.SetAdvanced(ctx, a.Enable); err != nil {
			return nil, err
		}
		if a.Enable {
			return reply.Say("Advanced mode is on for tab %s: its input is trusted, and it runs as if it were in front.", call.Tab.Handle), nil
		}
		return reply.Say("Advanced mode is off for tab %s, and the debugger is detached.", call.Tab.Handle), nil
	},
}
