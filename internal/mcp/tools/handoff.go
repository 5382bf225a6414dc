package tools

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/visual/inspect"
	"offstage/internal/wire"
)

const (
	defaultHandoff = 10 * time.Minute
	// Progress keeps a client from giving up on a call that is waiting for a person.
	handoffBeat = 10 * time.Second
	maxHandoff  = 300
)

func (a tabsArgs) handoffTime() time.Duration { return cmp.Or(timing.Ms(a.TimeoutMs), defaultHandoff) }

// handOff is no call on the tab, so the dialogs and popups that the person meets there are their own.
func handOff(ctx context.Context, tab *browser.Tab, a tabsArgs) (reply.Result, error) {
	if tab.Browser().Private && !tab.Settings().Headed {
		return nil, fault.New(fault.NotActionable, "this private browser has no window, so nobody can see a handoff. "+
			"Use the person's browser, or --headed.")
	}
	pointed, err := awaitPerson(ctx, tab, a)
	switch {
	case fault.Is(err, fault.Timeout):
		return nil, fault.New(fault.Timeout, "the person did not answer within %v. Tell them in your own reply what you need.", a.handoffTime())
	case err != nil:
		return nil, err
	case pointed.IsDeclined:
		return nil, fault.New(fault.PolicyDenied, "the person declined. Do not ask again; say what you could not do without them.")
	case !a.Point:
		return reply.Say("The person pressed Done. Take a snapshot of tab %s to see what they did.", tab.Handle), nil
	}
	ctx, unlock, err := tab.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	var pointing *inspect.Pointing
	err = tab.During(ctx, func() error {
		pointing = inspect.Pointed(ctx, tab, pointed)
		return nil
	})
	return pointing, err
}

func awaitPerson(ctx context.Context, tab *browser.Tab, a tabsArgs) (wire.Pointed, error) {
	var beating fault.Group
	defer beating.Wait()
	ctx, cancel := context.WithTimeout(ctx, a.handoffTime())
	defer cancel()
	beating.Go(func() {
		for beat := 0; timing.Sleep(ctx, handoffBeat) == nil; beat++ {
			reply.Progress(ctx, beat, int(a.handoffTime()/handoffBeat), "Waiting for the person")
		}
	})
	message := reply.Clip(cmp.Or(a.Message, "Point at what you mean."), maxHandoff)
	if a.Point {
		return wire.HandoffToPoint.On(ctx, tab, message)
	}
	isDone, err := wire.Handoff.On(ctx, tab, message)
	return wire.Pointed{IsDeclined: !isDone}, err
}
