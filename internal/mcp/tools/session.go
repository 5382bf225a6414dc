package tools

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/navigate"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/testrun/actor"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
	"offstage/internal/testrun/session"
	"offstage/internal/timing"
)

// signInTime is what an actor's steps are given together.
const signInTime = 2 * time.Minute

type sessionArgs struct {
	Action       string `json:"action" enum:"start,step,end,list" help:"start and end a session, begin a step, or list the sessions"`
	Label        string `json:"label,omitzero" doc:"Names the session or step"`
	URL          string `json:"url,omitzero" help:"For start: the page to open. Default: stay in the current tab"`
	Record       bool   `json:"record,omitzero" doc:"Also what the person does in its tab"`
	Isolated     *bool  `json:"isolated,omitzero" doc:"In a new signed-out browser; the options below imply it"`
	FailOnErrors bool   `json:"failOnErrors,omitzero" help:"For start: an error that a page does not catch fails the session, and its flow"`
	flow.Setup
	Tab string `json:"tab,omitzero" help:"With several sessions open: a tab of the one that is meant"`
}

func (a sessionArgs) Check() error {
	switch {
	case a.Action == "step" && a.Label == "":
		return badArgs("step needs a label: what the calls that follow are for.")
	case a.Action != "start" && (a != sessionArgs{Action: a.Action, Label: a.Label, Tab: a.Tab}):
		return badArgs("%s takes only label and tab. The other arguments go with start.", a.Action)
	case a.Action == "start" && a.Tab != "":
		return badArgs("start takes no tab. To begin in a tab, select it with browser_tabs and give no url.")
	case a.Isolated != nil && !*a.Isolated && a.Setup != flow.Setup{}:
		return badArgs("device options, storageState and actor are for an isolated browser, and never touch the person's. Leave out isolated.")
	case a.Actor != "" && a.Actor != actor.Anonymous && a.URL == "":
		return badArgs("actor needs url, which says what to sign in to.")
	}
	return cmp.Or(a.Setup.Check(), parseInto(new(string), a.URL, navigate.Address))
}

var sessionTool = dispatch.Spec[sessionArgs]{
	Name: "browser_session",
	Doc: "Run a test. start logs every call in its tabs, step labels those that follow, and end gives the verdict and writes " +
		"HTML and JUnit reports, a replayable flow and a Playwright test. A false assertion, failed action or timed-out wait fails it.",
	Traits: func(sessionArgs) steps.Traits {
		return steps.Traits{ManagesSession: true, IsNoStep: true}
	},
	Effect:            dispatch.Arranges,
	Tab:               dispatch.NoTab,
	AllowedInReadOnly: dispatch.Always[sessionArgs],
	ExtraTimeout: func(_ sessionArgs, s config.Settings) time.Duration {
		return actor.DriverTime + browser.LaunchTime + signInTime + timing.Ms(s.NavigationTimeoutMs)
	},
	Returns: []reply.Result{session.Started{}, session.Ended{}, session.Listing{}, reply.Message("")},
	Run: func(ctx context.Context, call dispatch.Call, a sessionArgs) (reply.Result, error) {
		switch a.Action {
		case "list":
			return dispatch.Provided[session.Manager](call).List(), nil
		case "start":
			return startSession(ctx, call, a)
		}
		find := dispatch.Provided[session.Manager](call).Find
		if a.Action == "end" {
			find = dispatch.Provided[session.Manager](call).FindToEnd
		}
		s, err := find(cmp.Or(a.Tab, steps.Tab(ctx)))
		if err != nil {
			return nil, err
		}
		if a.Action == "end" {
			return s.End(ctx, report.Ended)
		}
		s.Step(ctx, a.Label)
		return reply.Say("Step %s has begun.", reply.Quote(a.Label, 100)), nil
	},
}

func startSession(ctx context.Context, call dispatch.Call, a sessionArgs) (reply.Result, error) {
	if call.Agent.IsBrief && !steps.IsStep(ctx) {
		return nil, badArgs(`a session ends with its process, which "offstage call" in a private browser does at once. ` +
			`Begin with "offstage open", or make all of its calls in one browser_batch.`)
	}
	if a.URL != "" && a.StorageState == "" {
		a.Actor = cmp.Or(a.Actor, call.Settings.Actor)
	}
	options := session.Options{
		Label: a.Label, Record: a.Record, FailOnErrors: a.FailOnErrors, Setup: a.Setup,
		Isolated: a.Setup != flow.Setup{} || a.Isolated != nil && *a.Isolated,
	}
	if err := parseInto(&options.URL, a.URL, navigate.Address); err != nil {
		return nil, err
	}
	return dispatch.Provided[session.Manager](call).Start(ctx, options)
}
