package browser

import (
	"context"
	"errors"
	"time"

	"offstage/internal/wire"
)

// endTime includes reading the log, which may wait two seconds for a busy page.
const endTime = 4 * time.Second

// Extras say what travels with the beginning and the end of a call, and so costs no trip of its own.
type Extras struct {
	// BeginsWithRequest has the call begin with the work's first request, and not before it. Until that is answered, Info is
	// from the call before, and only its Advanced can be relied on.
	BeginsWithRequest bool
	// Log asks for the part of the log that the work caused.
	Log *wire.LogQuery
	// Deed, if set, says for the person's activity page what the work did, given how it ended.
	Deed func(error) string
}

// During runs work as a call on the tab, and notes in the reply whatever else happened to the tab.
func (t *Tab) During(ctx context.Context, work func() error) error {
	_, err := t.DuringWith(ctx, Extras{}, func(context.Context) error { return work() })
	// The call that this one is a part of has begun, and must not be made again.
	if refusal, ok := errors.AsType[NotBegunError](err); ok {
		return refusal.error
	}
	return err
}

// DuringWith is During with extras. It returns no log if that has nothing new, or could not be read.
func (t *Tab) DuringWith(ctx context.Context, extras Extras, work func(context.Context) error) (log *wire.Log, err error) {
	newsBefore := t.news.Load()
	b := &beginning{tab: t, call: ctx}
	if !extras.BeginsWithRequest || !t.isPlain() {
		if err := b.sendAlone(); err != nil {
			return nil, err
		}
	}
	defer func() {
		if refusal := b.sendAlone(); refusal != nil {
			err = refusal
			return
		}
		ending := wire.Ending{Typed: t.browser.agent.secrets.takeUntold()}
		if extras.Log != nil {
			ending.Log = new(*extras.Log)
			ending.Log.CausedSince = b.at
		}
		if extras.Deed != nil {
			ending.Deed = extras.Deed(err)
		}
		log = t.end(ctx, ending, t.news.Load() != newsBefore)
	}()
	return nil, work(context.WithValue(ctx, beginningKey{t}, b))
}

// end waits for an answer only if the worker has said that there is something to tell.
func (t *Tab) end(ctx context.Context, ending wire.Ending, hasNews bool) *wire.Log {
	if !hasNews {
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
