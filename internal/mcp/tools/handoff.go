package tools

import (
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	handoffTime = 10 * time.Minute
	// Progress keeps a client from giving up on a call that is waiting for a person.
	handoffBeat = 10 * time.Second
	maxHandoff  = 300
)

// handOff is no call on the tab, so the dialogs and popups that the person meets there are their own.
func handOff(ctx context.Context, tab *browser.Tab, message string) (reply.Result, error) {
	if tab.Browser().Private && !tab.Settings().Headed {
		return nil, fault.New(fault.NotActionable, "this private browser has no window, so nobody can see a handoff. "+
			"Use the person's browser, or --headed.")
	}
	var beating fault.Group
	defer beating.Wait()
	ctx, cancel := context.WithTimeout(ctx, handoffTime)
	defer cancel()
	beating.Go(func() {
		for beat := 0; timing.Sleep(ctx, handoffBeat) == nil; beat++ {
			reply.Progress(ctx, beat, int(handoffTime/handoffBeat), "Waiting for the person")
		}
	})
	isDone, err := wire.Handoff.On(ctx, tab, reply.Clip(message, maxHandoff))
	switch {
	case fault.Is(err, fault.Timeout):
		return nil, fault.New(fault.Timeout, "the person did not answer within %v. Tell them in your own reply what you need.", handoffTime)
	case err == nil && !isDone:
		return nil, fault.New(fault.PolicyDenied, "the person declined. Do not ask again; say what you could not do without them.")
	}
	return reply.Say("The person pressed Done. Take a snapshot of tab %s to see what they did.", tab.Handle), err
}
