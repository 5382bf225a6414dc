package browser

import (
	"context"
	"reflect"
	"sync"
	"sync/atomic"

	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// Tab is a tab as one agent knows it. It is a wire.Caller for tab and page operations.
type Tab struct {
	Handle string

	browser   *Browser
	number    int
	isScratch bool
	queue     timing.Queue
	debugger  *Debugger
	// news counts the worker's words that a call's end has something to tell.
	news   atomic.Int64
	inputs atomic.Int64

	mu     sync.Mutex
	info   wire.TabInfo
	locals map[reflect.Type]any
}

func newTab(b *Browser, number int) *Tab {
	t := &Tab{Handle: b.Handle(number), browser: b, number: number, locals: map[reflect.Type]any{}}
	t.debugger = &Debugger{tab: t}
	return t
}

// Call sends an operation to the tab.
func (t *Tab) Call(ctx context.Context, request wire.Message, params, result any) error {
	request.Tab = t.number
	if wire.ReachesPage(request.Op) && t.Info().Frozen {
		return fault.New(fault.RestrictedPage, "Chrome has frozen tab %s to save power, and only the debugger could wake it unseen. "+
			"Reload it with browser_navigate, or show it.", t.Handle)
	}
	if wire.GivesInput(request.Op) {
		t.inputs.Add(1)
	}
	if b, ok := ctx.Value(beginningKey{t}).(*beginning); ok {
		if ctx.Err() == nil && b.take() {
			return b.sendWith(ctx, request, params, result)
		}
		if err := b.failure(); err != nil {
			return err
		}
	}
	return t.browser.Call(ctx, request, params, result)
}

// Inputs counts the requests that may have given the page input, synthetic or trusted, whatever their answer was.
func (t *Tab) Inputs() int64 { return t.inputs.Load() }

// Browser is the browser that the tab is in.
func (t *Tab) Browser() *Browser { return t.browser }

// Settings are the agent's.
func (t *Tab) Settings() config.Settings { return t.browser.agent.Settings }

// Info is the tab as it was when the last call began.
func (t *Tab) Info() wire.TabInfo {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.info
}

// Refresh brings Info up to date.
func (t *Tab) Refresh(ctx context.Context) error {
	info, err := wire.Describe.On(ctx, t, wire.None{})
	if err == nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.info = info
	}
	return err
}

// Local returns the tab's own value of type T, in which a feature keeps what it knows of the tab. The tab's lock
// guards it.
func Local[T any](t *Tab) *T {
	t.mu.Lock()
	defer t.mu.Unlock()
	key := reflect.TypeFor[T]()
	if _, ok := t.locals[key]; !ok {
		t.locals[key] = new(T)
	}
	return t.locals[key].(*T)
}

// Dispose closes a tab that was opened for one call, whatever its page says and even if the call was cancelled.
func (t *Tab) Dispose(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), beginTime)
	defer cancel()
	_, err := wire.CloseTab.On(ctx, t, wire.Leaving{Answer: &wire.Answer{Accept: true}, Force: true})
	t.browser.agent.Forget(t)
	return err
}
