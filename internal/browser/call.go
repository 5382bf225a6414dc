package browser

import (
	"bytes"
	"context"
	"time"

	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	beginTime = 5 * time.Second
	// endTime includes reading the log, which may wait two seconds for a busy page.
	endTime = 4 * time.Second
)

// Extras are requests that travel with the beginning and the end of a call, and so cost no trips of their own.
type Extras struct {
	// First is the request that the work is expected to make first. It must give the page no input, since the work may
	// not make it after all.
	First *wire.Pending
	// Log asks for the part of the log that the work caused.
	Log *wire.LogQuery
	// Deed, if set, says for the person's activity page what the work did, given how it ended.
	Deed func(error) string
}

// During runs work as a call on the tab, and notes in the reply whatever else happened to the tab.
func (t *Tab) During(ctx context.Context, work func() error) error {
	_, err := t.DuringWith(ctx, Extras{}, work)
	return err
}

// DuringWith is During with extras. It returns no log if that has nothing new, or could not be read.
func (t *Tab) DuringWith(ctx context.Context, extras Extras, work func() error) (log *wire.Log, err error) {
	// Begin and end are not cancelled with the call: the worker must see both or neither.
	beginning, cancel := context.WithTimeout(context.WithoutCancel(ctx), beginTime)
	defer cancel()
	newsBefore := t.news.Load()
	if err := t.begin(beginning, extras.First); err != nil {
		return nil, err
	}
	if extras.Log != nil {
		extras.Log = new(*extras.Log)
		extras.Log.CausedSince = t.Info().Now
	}
	defer func() {
		ending := wire.Ending{Log: extras.Log, Typed: t.browser.agent.secrets.takeUntold()}
		if extras.Deed != nil {
			ending.Deed = extras.Deed(err)
		}
		log = t.end(ctx, ending, t.news.Load() != newsBefore)
	}()
	t.resumeAdvanced(beginning)
	t.revive(ctx)
	return nil, work()
}

func (t *Tab) begin(ctx context.Context, first *wire.Pending) error {
	intent := intentOf(ctx)
	beginning := wire.Beginning{Tool: intent.Tool, Acts: intent.Acts, Changes: intent.Changes}
	if first != nil {
		beginning.First = &first.Step
	}
	begun, err := wire.BeginCall.On(ctx, t, beginning)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.info = begun.Info
	if first != nil && begun.First != nil {
		first.Result = begun.First
		t.answered = first
	}
	return nil
}

// takeAnswered returns the answer that came with the call's beginning, if this is its request. Any other request may
// change the page, and so ends its use.
func (t *Tab) takeAnswered(request wire.Message, params any) *wire.StepResult {
	t.mu.Lock()
	answered := t.answered
	t.answered = nil
	t.mu.Unlock()
	if answered == nil || answered.Step.Op != request.Op || answered.Step.Frame != request.Frame {
		return nil
	}
	if body, err := wire.Marshal(params); err != nil || !bytes.Equal(body, answered.Step.Body) {
		return nil
	}
	return answered.Result
}

// end waits for an answer only if the worker has said that there is something to tell.
func (t *Tab) end(ctx context.Context, ending wire.Ending, hasNews bool) *wire.Log {
	if !hasNews {
		t.takeAnswered(wire.Message{}, nil)
		ending.Log, ending.IsUnheard = nil, true
		t.browser.currentLink().Tell(wire.Message{Op: string(wire.EndCall), Tab: t.number}, ending)
		return nil
	}
	limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), endTime)
	defer cancel()
	ended, _ := wire.EndCall.On(limited, t, ending) // A tab that has gone has nothing to tell.
	t.announce(ctx, ended.Notices)
	return ended.Log
}

// revive brings back a tab that Chrome put to sleep before the agent took it. If it cannot, the page's operations
// say why.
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
