package server

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

// Many clients end a call after 60 s. So before then a call is answered with how far it has got, and its work goes on. The
// same call, repeated, waits for that work instead of beginning it again.

// maxLongCalls is how many can be left at work, or with a reply that nobody has fetched. Further calls just wait.
const maxLongCalls = 20

var (
	// impatientClients end a call after about 60 s whatever it asks for, and patientClients wait for hours.
	impatientClients = regexp.MustCompile(`(?i)^(claude-ai|codex|cursor|zed)\b`)
	patientClients   = regexp.MustCompile(`^claude-code\b`)
	statedTime       = regexp.MustCompile(`"(?:timeout|time|duration)Ms"\s*:\s*"?(\d+)`)
)

// patienceOf is how long a call is waited for, or 0 for as long as it takes. A call whose arguments or settings ask for a
// longer wait gets it, as a program that gave them expects.
func patienceOf(client, tool string, args []byte, settings config.Settings) time.Duration {
	limit := settings.ReplyWithinMs
	if patientClients.MatchString(client) && limit == config.Defaults().ReplyWithinMs {
		return 0
	}
	// These two tools' limits are on their work, and not on the reply.
	if impatientClients.MatchString(client) || tool == "browser_script" || tool == "browser_tabs" {
		return timing.Ms(limit)
	}
	stated := 0
	for _, match := range statedTime.FindAllSubmatch(args, -1) {
		ms, _ := strconv.Atoi(string(match[1]))
		stated += ms
	}
	if stated >= limit || max(settings.ElementTimeoutMs, settings.NavigationTimeoutMs) > max(limit, config.Defaults().NavigationTimeoutMs) {
		return 0
	}
	return timing.Ms(limit)
}

// longCalls are those of one agent that have outlasted their first reply.
type longCalls struct {
	mu    sync.Mutex
	calls []*longCall
}

type longCall struct {
	tool, args string
	began      time.Time
	cancel     context.CancelFunc
	done       chan struct{}
	answer     reply.Reply
	// isTold is set once another reply has said that it ended. The mutex of longCalls guards it.
	isTold bool

	mu       sync.Mutex
	progress string
	// waiter is the context of the request that now waits for it.
	waiter context.Context
}

func (l *longCalls) run(ctx context.Context, tool string, args []byte, patience time.Duration, work func(context.Context) reply.Reply) reply.Reply {
	if patience == 0 && l.count() == 0 {
		return work(ctx)
	}
	call := l.take(tool, args)
	if call == nil {
		call = begin(ctx, tool, work)
	} else {
		call.waitIn(ctx)
	}
	var timeIsUp <-chan time.Time
	if patience > 0 && l.count() < maxLongCalls {
		timer := time.NewTimer(patience)
		defer timer.Stop()
		timeIsUp = timer.C
	}
	select {
	case <-timeIsUp:
		call.args = canonical(args)
		l.keep(call)
		return call.soFar()
	case <-ctx.Done():
		call.cancel()
		<-call.done
	case <-call.done:
	}
	answer := call.answer
	answer.Notes = append(answer.Notes, l.news()...)
	return answer
}

func begin(ctx context.Context, tool string, work func(context.Context) reply.Reply) *longCall {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	call := &longCall{tool: tool, began: time.Now(), cancel: cancel, done: make(chan struct{}), waiter: ctx}
	fault.Go(func() {
		defer close(call.done)
		defer cancel()
		call.answer = work(reply.WithProgress(lasting, call.report))
	})
	return call
}

func (c *longCall) waitIn(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiter = ctx
}

func (c *longCall) report(done, total int, message string) {
	c.mu.Lock()
	waiter := c.waiter
	if c.progress = message; total > 0 {
		c.progress = fmt.Sprintf("%s (%d of at most %d)", message, done, total)
	}
	c.mu.Unlock()
	if waiter != nil {
		reply.Progress(waiter, done, total, message)
	}
}

// soFar is an error, so that no program takes it for a verdict.
func (c *longCall) soFar() reply.Reply {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.waiter = nil
	answer := reply.Reply{Tool: c.tool, Error: fault.From(fault.New(fault.Timeout, "%s is still at work after %v, and goes on. "+
		"Repeat this call with the same arguments to wait for its reply. Nothing will be done twice.", c.tool, time.Since(c.began).Round(time.Second)))}
	if c.progress != "" {
		answer.Notes = []string{"So far: " + reply.Plain(c.progress, 500)}
	}
	return answer
}

func canonical(args []byte) string {
	value := jsontext.Value(slices.Clone(args))
	_ = value.Canonicalize() // What is not JSON stays as it is.
	return string(value)
}

func (l *longCalls) count() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.calls)
}

func (l *longCalls) keep(call *longCall) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.calls = append(l.calls, call)
}

// take returns the kept call that this one repeats, or nil.
func (l *longCalls) take(tool string, args []byte) *longCall {
	l.mu.Lock()
	defer l.mu.Unlock()
	at := slices.IndexFunc(l.calls, func(call *longCall) bool { return call.tool == tool && call.args == canonical(args) })
	if at < 0 {
		return nil
	}
	call := l.calls[at]
	l.calls = slices.Delete(l.calls, at, at+1)
	return call
}

func (l *longCalls) news() (lines []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, call := range l.calls {
		select {
		case <-call.done:
			if !call.isTold {
				lines = append(lines, fmt.Sprintf("The earlier %s has ended. Repeat that call to get its reply.", call.tool))
			}
			call.isTold = true
		default:
		}
	}
	return lines
}

// stop ends the work of them all.
func (l *longCalls) stop() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, call := range l.calls {
		call.cancel()
	}
	for _, call := range l.calls {
		<-call.done
	}
}
