package replay

import (
	"context"
	"fmt"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
	"offstage/internal/testrun/session"
)

// endTime is for the report of a run whose own time is up.
const endTime = 10 * time.Second

// Agent has nothing to do but one replay. Whoever made it closes it.
type Agent struct {
	*browser.Agent
	Runner   steps.Runner
	Sessions *session.Manager
}

// Run replays the plan up to its first failure.
// An error means that there is no report, or only part of one.
func (p *Plan) Run(ctx context.Context, agent Agent) (session.Ended, error) {
	options := session.Options{Label: p.flow.Label, Isolated: true, Setup: p.flow.Setup, FailOnErrors: p.flow.FailOnErrors}
	options.Replay = &session.Replay{BaseURL: p.flow.BaseURL, Secrets: p.secrets, SignIn: agent.SignIn}
	if actor := agent.Settings.Actor; actor != "" {
		options.Setup.Actor, options.Setup.StorageState = actor, ""
	}
	started, err := agent.Sessions.Start(ctx, options)
	if err != nil {
		return session.Ended{}, err
	}
	s, ending := started.Session, report.Ended
	player := &player{Runner: agent.Runner, plan: p, session: s, placed: map[string]string{}}
	// Progress is told by the labels, not call by call.
	_, err = steps.Run(reply.WithProgress(ctx, func(done, total int, tool string) {
		if label, isHeading := p.flow.Steps[done].Heading(); isHeading {
			reply.Progress(ctx, done, total, reply.Quote(label, 100))
		} else if done == 0 {
			reply.Progress(ctx, done, total, tool)
		}
	}), player, p.steps)
	switch {
	case ctx.Err() != nil:
		ending = report.Interrupted
	case err != nil && player.played == 0:
		s.Fail("browser_session", err)
	}
	if err != nil && player.played > 0 {
		s.Note("%sthe flow stopped here, with %s still to go.", p.place(p.flow.Steps[player.played-1].Line),
			reply.Count(len(p.steps)-player.played, "call"))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), endTime)
	defer cancel()
	return s.End(ctx, ending)
}

// player sends each step to its tab, and has a verdict stop the list as an error does.
type player struct {
	steps.Runner
	plan    *Plan
	session *session.Session
	played  int
	// awaited is the dialog that the next action must raise.
	awaited *flow.Dialog
	// placed says where the files that steps name have gone.
	placed map[string]string
}

func (p *player) Call(ctx context.Context, tool string, args []byte) reply.Reply {
	number := p.plan.tabs[p.played]
	p.played++
	// What the step itself counts is not the flow's progress.
	ctx = reply.WithProgress(ctx, func(int, int, string) {})
	handle := p.session.Tab(number)
	answer := reply.Reply{Tool: tool}
	if handle != "" {
		answer = p.play(steps.InTab(ctx, handle), tool, args)
	}
	switch verdict := answer.Verdict(); {
	case handle == "":
		answer.Error = &fault.Error{
			Code: fault.TabGone, Message: fmt.Sprintf("the step is for tab %d, and the session has not opened that many.", number),
		}
	case answer.Error == nil && (verdict == reply.Fail || verdict == reply.Blocked):
		answer.Error = &fault.Error{Code: fault.AssertionFailed, Message: "its verdict is " + string(verdict) + "."}
	case answer.Error == nil && p.session.HasFailed():
		answer.Error = &fault.Error{Code: fault.AssertionFailed, Message: "the page did not catch an error."}
	}
	// Not every call that fails is one that the session logs.
	if answer.Error != nil && !p.session.HasFailed() {
		p.session.Fail(tool, answer.Error)
	}
	return answer
}

// play makes a call, and holds it to what was recorded.
func (p *player) play(ctx context.Context, tool string, given []byte) reply.Reply {
	args, release, err := p.placeFiles(ctx, given)
	if err != nil {
		return reply.Reply{Tool: tool, Error: fault.From(err)}
	}
	defer release()
	if p.plan.flow.Version > 1 && !p.Describe(tool, nil).IsCheck {
		ctx = target.WithWholeNames(ctx)
	}
	answer := p.Runner.Call(ctx, tool, args)
	_, isHeading := p.plan.flow.Steps[p.played-1].Heading()
	if dialog, isExpected := p.plan.dialogs[p.played-1]; isExpected {
		p.awaited = &dialog
		p.session.ForgetDialogs()
	} else if p.awaited != nil && !isHeading && answer.Error == nil {
		answer.Error = fault.From(p.session.ExpectDialog(ctx, steps.Tab(ctx), *p.awaited))
		p.awaited = nil
	}
	return answer
}
