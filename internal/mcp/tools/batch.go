package tools

import (
	"context"

	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
	"offstage/internal/steps"
)

type batchArgs struct {
	Steps []steps.Step `json:"steps" range:"1,100" help:"The calls to make, in order"`
}

var batch = dispatch.Spec[batchArgs]{
	Name:              "browser_batch",
	Verb:              "batch steps",
	Doc:               "Run several tool calls in order, up to the first failure.",
	Effect:            dispatch.Acts,
	Tab:               dispatch.Stepped,
	AllowedInReadOnly: dispatch.Always[batchArgs], // Each step is judged by itself.
	Returns:           []reply.Result{steps.Log{}},
	Run: func(ctx context.Context, call dispatch.Call, a batchArgs) (reply.Result, error) {
		return steps.Run(ctx, call.Steps, a.Steps)
	},
}
