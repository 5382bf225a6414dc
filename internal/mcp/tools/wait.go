package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/framework"
	"offstage/internal/page/pattern"
	"offstage/internal/page/snapshot"
	"offstage/internal/page/target"
	"offstage/internal/page/wait"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/timing"
)

type waitArgs struct {
	Text       string `json:"text,omitzero" doc:"Whole words" help:"Whole words that must be visible, in any frame"`
	TextGone   string `json:"textGone,omitzero" help:"Whole words that must no longer be visible"`
	Target     string `json:"target,omitzero" help:"The element that must reach state"`
	State      string `json:"state,omitzero" enum:"visible,hidden,attached,detached,enabled,disabled" doc:"Of target. Default visible"`
	URL        string `json:"url,omitzero" doc:"Part of it, or /regex/" help:"Part of the tab's address, or /regex/"`
	Expression string `json:"expression,omitzero" script:"true" doc:"JavaScript, until truthy"`
	Until      string `json:"until,omitzero" enum:"networkIdle,hotUpdate,appReady" doc:"hotUpdate: your edit is in the page. appReady: the app has rendered"`
	TimeMs     int    `json:"timeMs,omitzero" range:"0,60000" doc:"A fixed pause"`
	TimeoutMs  int    `json:"timeoutMs,omitzero" range:"1,300000" help:"How long to wait. Default: --element-timeout-ms"`
}

func (a waitArgs) Check() error {
	conditions, err := a.conditions(0)
	switch {
	case a.State != "" && a.Target == "":
		return badArgs("state needs a target.")
	case err == nil && len(conditions) == 0 && a.TimeMs == 0 && a.Until == "":
		return badArgs("give something to wait for: text, textGone, target, url, expression, until or timeMs.")
	}
	return err
}

func (a waitArgs) limit(s config.Settings) time.Duration {
	return timing.Ms(cmp.Or(a.TimeoutMs, s.ElementTimeoutMs))
}

// awaitApp waits for what until asks of the page's app, if anything, and says what it found.
func (a waitArgs) awaitApp(ctx context.Context, tab *browser.Tab) (string, error) {
	switch limit := a.limit(tab.Settings()); a.Until {
	case "hotUpdate":
		update, err := framework.AwaitUpdate(ctx, tab, limit)
		return update.String() + ".", err
	case "appReady":
		apps, err := framework.AwaitReady(ctx, tab, limit)
		return "Ready: " + framework.Describe(apps) + ".", err
	}
	return "", nil
}

func (a waitArgs) conditions(limit time.Duration) (all []wait.Condition, err error) {
	if a.URL != "" {
		compiled, err := pattern.Compile("url", a.URL)
		if err != nil {
			return nil, err
		}
		all = append(all, wait.URL(a.URL, compiled))
	}
	if a.Text != "" {
		all = append(all, wait.Text(a.Text, true))
	}
	if a.TextGone != "" {
		all = append(all, wait.Text(a.TextGone, false))
	}
	if a.Target != "" {
		parsed, err := target.Parse(a.Target)
		if err != nil {
			return nil, err
		}
		all = append(all, wait.State(parsed, cmp.Or(a.State, "visible")))
	}
	if a.Expression != "" {
		all = append(all, wait.Expression(a.Expression, limit))
	}
	if a.Until == "networkIdle" {
		all = append(all, wait.NetworkIdle)
	}
	return all, nil
}

var waitFor = dispatch.Spec[waitArgs]{
	Name: "browser_wait_for",
	Verb: "wait [text]",
	Doc:  "Wait until all that is given holds, and get what changed.",
	Traits: func(a waitArgs) steps.Traits {
		hasCondition := cmp.Or(a.Text, a.TextGone, a.Target, a.URL, a.Expression, a.Until) != ""
		return steps.Traits{IsCheck: true, Passes: hasCondition}
	},
	Effect:            dispatch.Acts, // An expression can do anything.
	AllowedInReadOnly: dispatch.Always[waitArgs],
	ExtraTimeout:      func(a waitArgs, s config.Settings) time.Duration { return timing.Ms(a.TimeMs) + 2*a.limit(s) },
	Returns:           []reply.Result{waited{}},
	Run: func(ctx context.Context, call dispatch.Call, a waitArgs) (reply.Result, error) {
		began := time.Now()
		var result waited
		conditions, err := a.conditions(a.limit(call.Settings))
		if err == nil {
			err = timing.Sleep(ctx, timing.Ms(a.TimeMs))
		}
		if err == nil {
			result.App, err = a.awaitApp(ctx, call.Tab)
		}
		if err == nil {
			err = wait.All(ctx, call.Tab, a.limit(call.Settings), conditions...)
		}
		if err != nil {
			return nil, err
		}
		result.Ms = time.Since(began).Milliseconds()
		for _, condition := range conditions {
			result.Goals = append(result.Goals, condition.Goal)
		}
		if result.Changes, err = snapshot.Diff(ctx, call.Tab, snapshot.BriefChars); err != nil {
			reply.Note(ctx, "The page could not be read: %v", err)
		}
		return result, nil
	},
}

type waited struct {
	Goals   []string         `json:"goals,omitzero"`
	App     string           `json:"app,omitzero"`
	Ms      int64            `json:"ms"`
	Changes snapshot.Changes `json:"changes,omitzero"`
}

func (w waited) Text() string {
	text := fmt.Sprintf("Waited %d ms", w.Ms)
	if len(w.Goals) > 0 {
		text += " for " + strings.Join(w.Goals, " and ")
	}
	if text = strings.TrimSpace(text + ". " + w.App); w.Changes.IsEmpty() {
		return text
	}
	return text + "\n" + w.Changes.Text()
}
