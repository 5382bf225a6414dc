// Package steps runs step lists: the one shape that batches, captures and flows share.
//
// It may import the base packages, transport, setup and browser.
package steps

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

// Step is one tool call in a list.
type Step struct {
	Tool    string `json:"tool" help:"The name of the tool to call"`
	Args    string `json:"args,omitzero" text:"json" secret:"unknown" doc:"A JSON object" help:"Its arguments, as a JSON object"`
	DelayMs int    `json:"delayMs,omitzero" range:"0,30000" doc:"A pause before it"`
}

// Runner is the dispatcher, as the features that run steps see it.
type Runner interface {
	Check(ctx context.Context, tool string, args []byte) error
	Call(ctx context.Context, tool string, args []byte) reply.Reply
	Describe(tool string, args []byte) Call
}

// Log is the replies of the steps that ran.
type Log struct {
	Replies []reply.Reply `json:"steps"`
}

type (
	nestedKey   struct{}
	tabKey      struct{}
	unloggedKey struct{}
)

// InTab returns a context whose steps go to that tab unless they name another.
func InTab(ctx context.Context, handle string) context.Context {
	return context.WithValue(ctx, tabKey{}, handle)
}

// Tab is the handle that InTab was given, if any.
func Tab(ctx context.Context) string {
	handle, _ := ctx.Value(tabKey{}).(string)
	return handle
}

// Check refuses a list with a step that the dispatcher would refuse.
func Check(ctx context.Context, runner Runner, list []Step) error {
	for i, step := range list {
		if refusal := fault.From(runner.Check(ctx, step.Tool, []byte(step.Args))); refusal != nil {
			return fault.New(refusal.Code, "step %d is wrong, so no step ran: %s", i+1, refusal.Message)
		}
	}
	return nil
}

// IsStep reports whether the running call is a step of a list.
func IsStep(ctx context.Context) bool { return ctx.Value(nestedKey{}) != nil }

// Unlogged is InTab for a list that is not the agent's: it is no part of a list that is running, and no session logs it.
func Unlogged(ctx context.Context, handle string) context.Context {
	return context.WithValue(context.WithValue(InTab(ctx, handle), nestedKey{}, nil), unloggedKey{}, true)
}

// IsUnlogged reports whether the context came from Unlogged.
func IsUnlogged(ctx context.Context) bool { return ctx.Value(unloggedKey{}) != nil }

// Run checks every step, then runs them in order up to the first that fails.
func Run(ctx context.Context, runner Runner, list []Step) (Log, error) {
	var log Log
	if IsStep(ctx) {
		return log, fault.New(fault.BadArgs, "a step cannot hold steps of its own. Put them in the outer list.")
	}
	ctx = context.WithValue(ctx, nestedKey{}, true)
	if err := Check(ctx, runner, list); err != nil {
		return log, err
	}
	for i, step := range list {
		reply.Progress(ctx, i, len(list), step.Tool)
		if err := timing.Sleep(ctx, timing.Ms(step.DelayMs)); err != nil {
			return log, err
		}
		answer := runner.Call(ctx, step.Tool, []byte(step.Args))
		log.Replies = append(log.Replies, answer)
		if answer.Error != nil {
			return log, fault.New(answer.Error.Code, "step %d of %d failed. Those before it were done, and those after it were not.", i+1, len(list))
		}
	}
	return log, nil
}

// Text numbers the replies. If they are too long together, the earliest keep only their first line.
func (l Log) Text() string {
	texts := make([]string, len(l.Replies))
	room := reply.DefaultChars
	for i := len(texts) - 1; i >= 0; i-- {
		text := l.Replies[i].Text()
		if first, rest, _ := strings.Cut(text, "\n"); len(text) > room && rest != "" && i < len(texts)-1 {
			text = reply.Lines(append([]string{first + " (the rest is left out; call it alone to see it)"}, l.Replies[i].Notes...)...)
		}
		room -= len(text)
		texts[i] = fmt.Sprintf("%d. %s: %s", i+1, l.Replies[i].Tool, text)
	}
	return strings.Join(texts, "\n")
}

// Images returns the steps' pictures in order.
func (l Log) Images() (images []reply.Image) {
	for _, answer := range l.Replies {
		images = append(images, answer.Images()...)
	}
	return images
}

// Verdict is the worst of the steps' verdicts.
func (l Log) Verdict() reply.Verdict {
	for _, verdict := range []reply.Verdict{reply.Fail, reply.Blocked, reply.Pass} {
		if slices.ContainsFunc(l.Replies, func(answer reply.Reply) bool { return answer.Verdict() == verdict }) {
			return verdict
		}
	}
	return ""
}

// Partial marks a Log as worth showing when a step fails.
func (Log) Partial() {}
