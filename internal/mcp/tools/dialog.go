package tools

import (
	"context"

	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/act"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/wire"
)

type dialogArgs struct {
	Action string  `json:"action" enum:"accept,dismiss" help:"accept is OK, and dismiss is Cancel"`
	Text   *string `json:"text,omitzero" doc:"For a prompt" help:"The answer to a prompt"`
}

var handleDialog = dispatch.Spec[dialogArgs]{
	Name: "browser_handle_dialog",
	Verb: "dialog action [text]",
	Doc:  "Answer the open alert, confirm, prompt or beforeunload, or else set the answer to the next. Unset, it is dismissed.",
	Traits: func(dialogArgs) steps.Traits {
		return steps.Traits{AnswersDialog: true}
	},
	Effect:            dispatch.Acts,
	Tab:               dispatch.Unlocked,
	AllowedInReadOnly: func(a dialogArgs) bool { return a.Action == "dismiss" },
	Returns:           []reply.Result{&act.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a dialogArgs) (reply.Result, error) {
		return act.AnswerDialog(ctx, call.Tab, wire.Answer{Accept: a.Action == "accept", Text: a.Text})
	},
}
