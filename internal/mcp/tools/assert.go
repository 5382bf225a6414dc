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
	"offstage/internal/page/pattern"
	"offstage/internal/page/target"
	"offstage/internal/page/wait"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

type assertArgs struct {
	Target     string   `json:"target,omitzero"`
	State      string   `json:"state,omitzero" enum:"visible,hidden,attached,detached,enabled,disabled,checked,unchecked"`
	Text       string   `json:"text,omitzero" doc:"Whole words in it, or the page"`
	Value      *string  `json:"value,omitzero" secret:"field" help:"What the target field holds"`
	Items      []string `json:"items,omitzero" range:"1,100" doc:"Texts in it, in order"`
	Exact      bool     `json:"exact,omitzero" help:"text or items must be all of the element's text, in the same case"`
	Count      *int     `json:"count,omitzero" range:"0,100000" help:"How many of target's matches are in the state, by default visible"`
	URL        string   `json:"url,omitzero" help:"Part of the tab's address, or /regex/"`
	Expression string   `json:"expression,omitzero" script:"true" doc:"Truthy JavaScript"`
	Soft       bool     `json:"soft,omitzero" doc:"Only record a failure"`
}

func (assertArgs) Help() map[string]string {
	return map[string]string{"state": "The state that target must be in. Default for a target alone: visible"}
}

func (a assertArgs) Check() error {
	isBlank := func(text string) bool { return strings.TrimSpace(text) == "" }
	switch {
	case a.Target == "" && (a.State != "" || a.Value != nil || a.Items != nil || a.Count != nil):
		return badArgs("state, value, items and count need a target.")
	case a.Target == "" && a.Text == "" && a.Expression == "" && a.URL == "":
		return badArgs("give something to assert: text, url, an expression, or a target with state, text, value, items or count.")
	case a.Exact && a.Text == "" && a.Items == nil:
		return badArgs("exact goes with text or items. For a whole address, give url as /^…$/.")
	case a.Count != nil && !slices.Contains([]string{"", "visible", "attached", "enabled", "disabled"}, a.State):
		return badArgs("count goes with the state visible, attached, enabled or disabled, and not with %s.", a.State)
	case a.Text != "" && isBlank(a.Text) || a.URL != "" && isBlank(a.URL) || slices.ContainsFunc(a.Items, isBlank):
		return badArgs("a blank text is in every page, so the assertion could not fail. Give words.")
	}
	_, err := a.conditions(0)
	return err
}

func (a assertArgs) conditions(limit time.Duration) (all []wait.Condition, err error) {
	if a.Expression != "" {
		all = append(all, wait.Truthy(a.Expression, limit))
	}
	if a.URL != "" {
		compiled, err := pattern.Compile("url", a.URL)
		if err != nil {
			return nil, err
		}
		all = append(all, wait.URL(a.URL, compiled))
	}
	switch {
	case a.Target == "" && a.Exact:
		return append(all, wait.ExactText(a.Text)), nil
	case a.Target == "" && a.Text != "":
		return append(all, wait.Text(a.Text, true)), nil
	case a.Target == "":
		return all, nil
	}
	t, err := target.Parse(a.Target)
	switch state := cmp.Or(a.State, "visible"); {
	case a.Count != nil:
		all = append(all, wait.Count(t, state, *a.Count))
	case a.State == "" && (a.Text != "" || a.Value != nil || a.Items != nil):
	case state == "checked", state == "unchecked":
		all = append(all, wait.Checked(t, state))
	case state == "visible", state == "hidden":
		all = append(all, wait.Seen(t, state == "visible"))
	default:
		all = append(all, wait.State(t, state))
	}
	if a.Text != "" {
		all = append(all, wait.Shows(t, a.Exact, a.Text))
	}
	if a.Value != nil {
		all = append(all, wait.Value(t, *a.Value))
	}
	if a.Items != nil {
		all = append(all, wait.Shows(t, a.Exact, a.Items...))
	}
	return all, err
}

var assertTool = dispatch.Spec[assertArgs]{
	Name:              "browser_assert",
	Doc:               "Check that all that is given holds within seconds.",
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
