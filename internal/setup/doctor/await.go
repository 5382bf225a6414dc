package doctor

import (
	"context"
	"slices"
	"time"

	"offstage/internal/home"
	"offstage/internal/setup/chromium"
	"offstage/internal/timing"
)

// IsBrowserRunning reports whether one is that would start this home's relay.
func IsBrowserRunning(ctx context.Context, dir home.Dir) bool {
	return slices.ContainsFunc(gather(ctx, chromium.Local(), dir).browsers, func(b browserFacts) bool { return b.running && b.targetIsOurs })
}

// AwaitExtension returns the name of a browser whose extension answers, or "" if none has within the limit.
func AwaitExtension(ctx context.Context, dir home.Dir, limit time.Duration) string {
	for giveUp := time.Now().Add(limit); ; {
		var found facts
		if found.probe(ctx, dir.Sockets()); len(found.live) > 0 {
			return found.live[0].Browser
		}
		if time.Now().After(giveUp) || timing.Sleep(ctx, 100*time.Millisecond) != nil {
			return ""
		}
	}
}
