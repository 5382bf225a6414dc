package tools

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/target"
	"offstage/internal/page/wait"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

type assertArgs struct {
	Target     string   `json:"target,omitzero"`
	State      string   `json:"state,omitzero" enum:"visible,hidden,attached,detached,enabled,disabled,checked,unchecked"`
	Text       string   `json:"text,omitzero" doc:"Whole words in the target, or the page"`
	Value      *string  `json:"value,omitzero" secret:"field" doc:"What the target field holds"`
	Items      []string `json:"items,omitzero" range:"1,100" doc:"Texts in the target, in order"`
	Expression string   `json:"expression,omitzero" script:"true" doc:"JavaScript that must be truthy"`
	Soft       bool     `json:"soft,omitzero" doc:"Only record a failure"`
}

func (assertArgs) Help() map[string]string {
	return map[string]string{"state": "The state that target must be in. Default for a target alone: visible"}
}

func (a assertArgs) Check() error {
	isBlank := func(text string) bool { return strings.TrimSpace(text) == "" }
	switch {
	case a.Target == "" && (a.State != "" || a.Value != nil || a.Items != nil):
		return badArgs("state, value and items need a target.")
	case a.Target == "" && a.Text == "" && a.Expression == "":
		return badArgs("give something to assert: text, an expression, or a target with state, text, value or items.")
	case a.Text != "" && isBlank(a.Text) || slices.ContainsFunc(a.Items, isBlank):
		return badArgs("a blank text is in every page, so the assertion could not fail. Give words.")
	}
	_, err := a.conditions(0)
	return err
}

func (a assertArgs) conditions(limit time.Duration) (all []wait.Condition, err error) {
	if a.Expression != "" {
		all = append(all, wait.Truthy(a.Expression, limit))
	}
	if a.Target == "" {
		if a.Text != "" {
			all = append(all, wait.Text(a.Text, true))
		}
		return all, nil
	}
	t, err := target.Parse(a.Target)
	if a.State == "checked" || a.State == "unchecked" {
		all = append(all, wait.Checked(t, a.State))
	} else if a.State != "" || a.Text == "" && a.Value == nil && a.Items == nil {
		all = append(all, wait.State(t, cmp.Or(a.State, "visible")))
	}
	if a.Text != "" {
		all = append(all, wait.Shows(t, a.Text))
	}
	if a.Value != nil {
		all = append(all, wait.Value(t, *a.Value))
	}
	if a.Items != nil {
		all = append(all, wait.Shows(t, a.Items...))
	}
	return all, err
}

var assertTool = dispatch.Spec[assertArgs]{
	Name:              "browser_assert",
	Doc:               "Check that all that is given holds, allowing the page a few seconds.",
	Traits:            dispatch.Check[assertArgs],
	Effect:            dispatch.Arranges, // An expression can do anything.
	AllowedInReadOnly: dispatch.Always[assertArgs],
	ExtraTimeout:      func(_ assertArgs, s config.Settings) time.Duration { return timing.Ms(s.ElementTimeoutMs) },
	Returns:           []reply.Result{wait.Assertion{}},
	Run: func(ctx context.Context, call dispatch.Call, a assertArgs) (reply.Result, error) {
		limit := timing.Ms(call.Settings.ElementTimeoutMs)
		conditions, err := a.conditions(limit)
		if err != nil {
			return nil, err
		}
		assertion, err := wait.Assert(ctx, call.Tab, limit, conditions...)
		if err == nil && !assertion.Held && !a.Soft {
			err = fault.New(fault.AssertionFailed, "expected %s", assertion.Claim)
		}
		return assertion, err
	},
}
