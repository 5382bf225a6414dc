package browser

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/transport/link"
	"offstage/internal/wire"
)

const beginTime = 5 * time.Second

// NotBegunError is why a call could not begin. Nothing has been done in the tab.
type NotBegunError struct{ error }

func (e NotBegunError) Unwrap() error { return e.error }

// beginning is a call's word to the worker that it has begun. It goes once, with a request or alone.
type beginning struct {
	tab     *Tab
	call    context.Context
	isTaken atomic.Bool
	// at is the browser's time, once the worker has answered.
	at      float64
	refusal atomic.Pointer[NotBegunError]
}

type beginningKey struct{ tab *Tab }

// isPlain reports whether the last call found a tab that needs nothing done to it before a call's work.
func (t *Tab) isPlain() bool {
	info := t.Info()
	return info.Mine && !info.Advanced && !info.Frozen && t.Settings().Debugger != "always"
}

func (b *beginning) take() bool { return b.isTaken.CompareAndSwap(false, true) }

// failure is why the call was not begun, if it was not.
func (b *beginning) failure() error {
	if refusal := b.refusal.Load(); refusal != nil {
		return *refusal
	}
	return nil
}

// sendAlone sends the beginning, unless that has gone already. It is not cancelled with the call, so that the worker sees both
// the beginning and the end, or neither.
func (b *beginning) sendAlone() error {
	if !b.take() {
		return b.failure()
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(b.call), beginTime)
	defer cancel()
	if _, err := b.exchange(ctx, wire.Message{Op: string(wire.BeginCall), Tab: b.tab.number}, wire.None{}); err != nil {
		b.refusal.CompareAndSwap(nil, &NotBegunError{err})
		return b.failure()
	}
	b.tab.resumeAdvanced(ctx)
	b.tab.revive(b.call)
	return nil
}

// sendWith makes the request that the beginning travels with. If no answer comes, the call counts as begun.
func (b *beginning) sendWith(ctx context.Context, request wire.Message, params, result any) error {
	answer, err := b.exchange(ctx, request, params)
	if err != nil {
		return err
	}
	if answer.Begun.Discarded || answer.Begun.Frozen {
		b.tab.revive(b.call)
		return b.tab.Call(ctx, request, params, result)
	}
	return link.Decode(request.Op, answer, result)
}

func (b *beginning) exchange(ctx context.Context, request wire.Message, params any) (wire.Message, error) {
	t, intent := b.tab, intentOf(b.call)
	request.Begin = &wire.Beginning{Tool: intent.Tool, Acts: intent.Acts, Changes: intent.Changes}
	answer, err := t.browser.currentLink().Exchange(ctx, request, params)
	switch {
	// A request that only reads may be made again, even if it reached the browser.
	case errors.Is(err, link.ErrUnsent), errors.Is(err, link.ErrDropped) && !intent.Acts:
		b.refusal.Store(&NotBegunError{err})
	case err != nil:
		return answer, err
	case answer.Begun == nil:
		b.refusal.Store(&NotBegunError{answer.Error})
	default:
		t.mu.Lock()
		defer t.mu.Unlock()
		t.info, b.at = *answer.Begun, answer.Begun.Now
	}
	return answer, b.failure()
}

// revive brings back a tab that Chrome has put to sleep. If it cannot, the page's operations say why.
func (t *Tab) revive(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, timing.Ms(t.Settings().NavigationTimeoutMs))
	defer cancel()
	switch info := t.Info(); {
	case info.Discarded:
		if _, err := wire.Revive.On(ctx, t, wire.None{}); err == nil {
			reply.Note(ctx, "Chrome had discarded the tab to save memory, so it was reloaded, without its history.")
			awaitParsing(ctx, t)
		}
	case info.Frozen:
		if _, err := t.Wake(ctx, thaw); err == nil {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.info.Frozen = false
		}
	}
}

func awaitParsing(ctx context.Context, t *Tab) {
	for {
		page, err := wire.ReadState.In(ctx, t, wire.MainFrame, wire.None{})
		if err != nil || page.ReadyState != "loading" || timing.Sleep(ctx, 10*time.Millisecond) != nil {
			return
		}
	}
}
