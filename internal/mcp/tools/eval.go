package tools

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/eval"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

type evalArgs struct {
	Expression string `json:"expression" script:"true" doc:"An expression, statements or a function. It gets the target as element"`
	Target     string `json:"target,omitzero" help:"The element that the script gets as element"`
	TimeoutMs  int    `json:"timeoutMs,omitzero" range:"1,300000" help:"How long to wait for the value. Default: --element-timeout-ms"`
}

func (a evalArgs) limit(s config.Settings) time.Duration {
	return timing.Ms(cmp.Or(a.TimeoutMs, s.ElementTimeoutMs))
}

var evalTool = dispatch.Spec[evalArgs]{
	Name:         "browser_eval",
	Verb:         "eval expression",
	Doc:          "Run JavaScript in the page and get its value as JSON. Promises are awaited.",
	Traits:       dispatch.Replayed[evalArgs],
	Effect:       dispatch.Acts,
	ExtraTimeout: evalArgs.limit,
	Returns:      []reply.Result{eval.Value{}},
	Run: func(ctx context.Context, call dispatch.Call, a evalArgs) (reply.Result, error) {
		element, err := resolveOptional(ctx, call.Tab, a.Target)
		if err != nil {
			return nil, err
		}
		value, err := eval.Run(ctx, call.Tab, a.Expression, element, a.limit(call.Settings))
		if fault.Is(err, fault.PageChanged) {
			err = fault.New(fault.OutcomeUnknown, "the page was replaced before the script's value came back, "+
				"perhaps by the script. Look before repeating it.")
		}
		return value, err
	},
}
