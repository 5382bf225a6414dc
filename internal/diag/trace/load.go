package trace

import (
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/navigate"
	"offstage/internal/page/settle"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	// A page's largest paint and its layout shifts often come after its load event, from a script's timer or request.
	afterLoad = time.Second
	// MaxTail is the longest that Linger waits.
	MaxTail = 6 * time.Second
)

// Reload loads the page again. One that is slow to load is what a trace is for, so running out of time is no failure.
// A cold load bypasses the cache, as a first visit does.
func Reload(ctx context.Context, tab *browser.Tab, isCold, force bool) error {
	reload := wire.Destination{Move: wire.Reload, IgnoreCache: isCold, Leaving: wire.Leaving{Force: force}}
	if !isCold {
		reply.Note(ctx, "This load used the cache, so a first visit is slower.")
	}
	_, err := navigate.Go(ctx, tab, navigate.Request{Destination: reload, Until: navigate.Load})
	if fault.Is(err, fault.Timeout) && ctx.Err() == nil {
		reply.Note(ctx, "The page had not finished loading in time, so its figures may yet have grown.")
		return nil
	}
	return err
}

// Linger waits for what follows a load: a moment, then a quiet network.
func Linger(ctx context.Context, tab *browser.Tab) error {
	if err := timing.Sleep(ctx, afterLoad); err != nil {
		return err
	}
	var isQuiet bool
	err := settle.Until(ctx, MaxTail-afterLoad, func() (_ bool, err error) {
		isQuiet, err = navigate.HasReached(ctx, tab, navigate.NetworkIdle)
		return isQuiet || err != nil, err
	})
	if !isQuiet && err == nil {
		reply.Note(ctx, "The page was still making requests %v after it loaded. durationMs records for longer.", MaxTail)
	}
	return err
}
