// Package script runs an agent's JavaScript in the server. Its only power is the tools, each call of which passes the
// dispatcher like any other.
package script

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"modernc.org/quickjs"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/wire"
)

// Tool is the name of the tool that runs a script. It alone has no method.
const Tool = "browser_script"

// The limits of one script.
const (
	MaxCode   = 256 << 10
	MaxMemory = 128 << 20
	// MaxDepth is about the number of nested calls.
	MaxDepth = 2000
	MaxCalls = 10_000
	MaxTabs  = 8
	// maxSleeps is how many can be under way at once.
	maxSleeps = 1000

	progressEvery = 500 * time.Millisecond
)

// Script is code, and what it is given.
type Script struct {
	// Code is the body of an async function.
	Code    string
	Args    wire.Raw
	Timeout time.Duration
	// Tools are those that get a method.
	Tools  []string
	Runner steps.Runner
	// OpenTab opens a scratch tab.
	OpenTab func(context.Context) (*browser.Tab, error)
}

type runningKey struct{}

// MethodOf is a tool's name in a script: browser_fill_form is fillForm.
func MethodOf(tool string) string {
	words := strings.Split(strings.TrimPrefix(tool, "browser_"), "_")
	for i, word := range words[1:] {
		first := min(1, len(word))
		words[i+1] = strings.ToUpper(word[:first]) + word[first:]
	}
	return strings.Join(words, "")
}

// Run returns once the script and every call that it began have ended, and its scratch tabs have closed. The Result
// tells how far it got, also if it fails.
func (s Script) Run(ctx context.Context) (*Result, error) {
	if ctx.Value(runningKey{}) != nil {
		return nil, fault.New(fault.BadArgs, "a script cannot run another. Make that one a function of the first.")
	}
	timeIsUp := fault.New(fault.Timeout, "the script was stopped after %v. Raise timeoutMs, or do less in one call.", s.Timeout)
	limited, cancel := context.WithTimeoutCause(context.WithValue(ctx, runningKey{}, true), s.Timeout, timeIsUp)
	defer cancel()

	work := newRequests(s, &Result{Calls: map[string]int{}})
	err := s.converse(limited, work)
	if limited.Err() != nil {
		err = context.Cause(limited)
	}
	cancel()
	work.end(ctx)
	return work.result, err
}

// converse passes messages between the engine and the requests until the script ends.
func (s Script) converse(ctx context.Context, work *requests) error {
	methods := map[string]string{}
	for _, tool := range s.Tools {
		if tool != Tool {
			methods[MethodOf(tool)] = tool
		}
	}
	start, err := lenient.Marshal(map[string]any{"code": s.Code, "args": s.Args, "tools": methods})
	if err != nil {
		return err
	}
	orders, posts, engineEnded := make(chan order, 1), make(chan *message), make(chan error, 1)
	orders <- order{"offstageStart", start}
	// A few of the engine's built-in loops cannot be interrupted, so nothing waits for it to end.
	fault.Go(func() { engineEnded <- fault.Catch(func() error { return runEngine(ctx, orders, posts) }) })

	ticks := time.NewTicker(progressEvery)
	defer ticks.Stop()
	var answers <-chan answer // It is nil while the engine is at work.
	for tick := 0; ; {
		select {
		case posted := <-posts:
			switch {
			case posted == nil && work.pending == 0:
				return fault.New(fault.ScriptError, "the script awaits a promise that nothing will settle.")
			case posted == nil:
				answers = work.answers
			case posted.Failed != nil:
				return posted.Failed.asError()
			case posted.Returned != nil:
				return work.finish(ctx, posted.Returned.JSON)
			default:
				if err := work.take(ctx, posted); err != nil {
					return err
				}
			}
		case given := <-answers:
			answers = nil
			orders <- order{"offstageSettle", work.settle(given)}
		case err := <-engineEnded:
			return engineFailure(err)
		case <-ticks.C:
			tick++
			reply.Progress(ctx, tick, 0, work.result.progress())
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (r *Result) setValue(json string) error {
	if json != "" && !lenient.IsJSON([]byte(json)) {
		return fault.New(fault.ScriptError, "the script's result is not JSON.")
	}
	r.hasReturned = true
	if json != "" {
		r.Value = wire.Raw(json)
	}
	return nil
}

func (f Failure) asError() error {
	where := "the script failed"
	if f.Line > 0 {
		where = fmt.Sprintf("line %d", f.Line)
	}
	switch {
	case f.Code != fault.ScriptError && slices.Contains(fault.Codes, f.Code):
		return fault.New(f.Code, "%s: %s", where, reply.Clip(f.Message, 2000))
	case f.Message == "InternalError: out of memory" || f.Message == "InternalError: string too long":
		return outOfMemory(where)
	case strings.HasSuffix(f.Message, "Error: stack overflow"):
		return fault.New(fault.LimitExceeded, "%s: calls or data are nested about %d deep, which is the limit. Use a loop.", where, MaxDepth)
	}
	return fault.New(fault.ScriptError, "%s: %s", where, reply.Plain(f.Message, 2000))
}

func outOfMemory(where string) error {
	return fault.New(fault.LimitExceeded, "%s: it needs more than %d MiB of memory, which is the limit. Keep less.", where, MaxMemory>>20)
}

// engineFailure words an error that the script's surroundings could not report, as when they have no memory left.
func engineFailure(err error) error {
	var thrown *quickjs.Error
	switch {
	case !errors.As(err, &thrown):
		return err
	case thrown.Name == "" || thrown.Message == "out of memory":
		return outOfMemory("the script failed")
	}
	return fault.New(fault.ScriptError, "the script broke its surroundings: %s", reply.Plain(thrown.Error(), 500))
}
