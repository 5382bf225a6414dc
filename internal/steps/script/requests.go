package script

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/timing"
)

// requests does what a script asks for. Each request has a goroutine, and all else happens in the script's own.
type requests struct {
	script  Script
	result  *Result
	answers chan answer
	// pending counts the requests whose answers have not been taken, and sleeps those of them that only wait.
	pending, sleeps int
	made            int
	// turns has a queue for each tab, so that its calls run one at a time, in order.
	turns map[string]*timing.Queue

	mu sync.Mutex
	// tabs are the scratch tabs that are open, and opening counts those on their way.
	tabs    map[string]*browser.Tab
	opening int
}

type answer struct {
	request *message
	reply   reply.Reply
}

func newRequests(s Script, result *Result) *requests {
	return &requests{script: s, result: result, answers: make(chan answer), turns: map[string]*timing.Queue{}, tabs: map[string]*browser.Tab{}}
}

// take begins a request, or notes a message that needs no answer. An error ends the script, which cannot catch it.
func (r *requests) take(ctx context.Context, m *message) error {
	var work func() reply.Reply
	switch {
	case m.SleepMs != nil:
		if r.sleeps++; r.sleeps > maxSleeps {
			return fault.New(fault.LimitExceeded, "line %d: over %d sleeps are under way at once. Await each one.", m.Line, maxSleeps)
		}
		work = func() reply.Reply {
			// The bound only keeps the number in range. A sleep that reaches it must still outlast the script.
			return failed(timing.Sleep(ctx, timing.Ms(int(min(*m.SleepMs, math.MaxInt32)))))
		}
	case m.Call != nil:
		work = r.callInTurn(ctx, *m.Call)
	case m.OpenTab:
		work = func() reply.Reply { return r.openTab(ctx) }
	case m.CloseTab != "":
		place := r.turnIn(m.CloseTab)
		work = func() reply.Reply {
			defer place.Leave()
			_ = place.Wait(ctx) // It closes in any case.
			r.closeTab(ctx, m.CloseTab)
			return reply.Reply{}
		}
	default:
		r.result.note(m)
		return nil
	}
	if m.SleepMs == nil {
		r.made++
	}
	if r.made > MaxCalls {
		return fault.New(fault.LimitExceeded, "line %d: the script has made %d calls, which is the limit. Split the job.", m.Line, MaxCalls)
	}
	r.pending++
	fault.Go(func() {
		given := answer{request: m}
		if err := fault.Catch(func() error { given.reply = work(); return nil }); err != nil {
			given.reply = failed(err)
		}
		r.answers <- given
	})
	return nil
}

func failed(err error) reply.Reply { return reply.Reply{Error: fault.From(err)} }

func (r *requests) turnIn(tab string) *timing.Place {
	if r.turns[tab] == nil {
		r.turns[tab] = new(timing.Queue)
	}
	return r.turns[tab].Join()
}

func (r *requests) callInTurn(ctx context.Context, call toolCall) func() reply.Reply {
	place := r.turnIn(call.Tab)
	if call.Tab != "" {
		ctx = steps.InTab(ctx, call.Tab)
	}
	// The script reports its own progress.
	ctx = reply.WithProgress(ctx, func(int, int, string) {})
	return func() reply.Reply {
		defer place.Leave()
		if _ = place.Wait(ctx); ctx.Err() != nil {
			return failed(ctx.Err()) // It has no Tool, since it was never made.
		}
		return r.script.Runner.Call(ctx, call.Tool, call.Args)
	}
}

func (r *requests) openTab(ctx context.Context) reply.Reply {
	r.mu.Lock()
	isAllowed := len(r.tabs)+r.opening < MaxTabs
	if isAllowed {
		r.opening++
	}
	r.mu.Unlock()
	if !isAllowed {
		return failed(fault.New(fault.LimitExceeded, "a script has at most %d scratch tabs. Run one browser.each at a time.", MaxTabs))
	}
	// Cancelled halfway, the opening would leave a tab that nobody knows of.
	opening, cancel := context.WithTimeout(context.WithoutCancel(ctx), browser.LaunchTime)
	defer cancel()
	tab, err := r.script.OpenTab(opening)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.opening--
	if err != nil {
		return failed(err)
	}
	r.tabs[tab.Handle] = tab
	return reply.Reply{Result: reply.Message(tab.Handle)}
}

func (r *requests) closeTab(ctx context.Context, handle string) {
	r.mu.Lock()
	tab := r.tabs[handle]
	delete(r.tabs, handle)
	r.mu.Unlock()
	if tab == nil {
		return
	}
	if err := tab.Dispose(ctx); err != nil && !fault.Is(err, fault.TabGone) {
		reply.Note(ctx, "Scratch tab %s could not be closed: %v", handle, err)
	}
}

// settle notes an answer, and returns it as the engine takes it.
func (r *requests) settle(given answer) []byte {
	r.count(given)
	encoded, err := given.reply.JSON(lenient.NeverNull)
	if err != nil {
		encoded, _ = lenient.Marshal(failed(err)) // An error alone can always be written.
	}
	return fmt.Appendf(nil, `{"id":%d,"reply":%s}`, given.request.ID, encoded)
}

func (r *requests) count(given answer) {
	r.pending--
	if given.request.SleepMs != nil {
		r.sleeps--
	}
	if given.reply.Tool != "" {
		r.result.noteCall(given.request.Line, given.reply)
	}
}

// finish lets the calls end that the script began and did not await.
func (r *requests) finish(ctx context.Context, value string) error {
	for r.pending > r.sleeps {
		select {
		case given := <-r.answers:
			r.count(given)
			if failure := given.reply.Error; failure != nil {
				return fault.New(failure.Code, "line %d, which was not awaited: %s", given.request.Line, failure.Message)
			}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return r.result.setValue(value)
}

// end waits for the requests, which must have been cancelled, and closes the scratch tabs.
func (r *requests) end(ctx context.Context) {
	for r.pending > 0 {
		r.count(<-r.answers)
	}
	var closing fault.Group
	for _, handle := range slices.Collect(maps.Keys(r.tabs)) {
		closing.Go(func() { r.closeTab(ctx, handle) })
	}
	closing.Wait()
}
