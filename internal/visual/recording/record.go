// Package recording records a tab and keeps only the frames that matter, each with what happened before it.
package recording

import (
	"cmp"
	"context"
	"slices"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/visual/screenshot"
)

const (
	// StepsTime is the longest that a recording's steps may take together.
	StepsTime = time.Minute
	stallTime = screenshot.StallTime
)

// Request is what to record.
type Request struct {
	// Duration is the least that the recording lasts. Its steps may take longer.
	Duration, Interval time.Duration
	// Sensitivity is the share of the viewport that a change must span to earn a card.
	Sensitivity float64
	MaxCards    int
	Layers      Layers
	Steps       []steps.Step
	Runner      steps.Runner
	// Open brings the tab to its page. The recording begins as it returns.
	Open func(context.Context) error
	// Settle, if set, waits for that page before the steps begin.
	Settle func(context.Context) error
}

// Record records a tab. A step that fails ends the steps, and is told in the result.
func Record(ctx context.Context, tab *browser.Tab, request Request) (*Recording, error) {
	debugger, err := tab.Wake(ctx, browser.Recording)
	if err != nil {
		return nil, err
	}
	frames, stop, err := debugger.Film(ctx, screencastParams(), request.Interval)
	if err != nil {
		return nil, err
	}
	defer stop()
	// The browser's clock may be another machine's.
	opened := tab.Info().Now
	if err := cmp.Or(request.Open(ctx), tab.Refresh(ctx)); err != nil {
		return nil, err
	}
	c := &camera{
		debugger: debugger, frames: frames, interval: request.Interval, began: time.Now(), zero: tab.Info().Now,
		marks: make(chan mark), done: make(chan struct{}),
	}
	running, cancel := context.WithCancel(ctx)
	defer cancel()
	fault.Go(func() { c.run(running) })
	s := &eventLog{tab: tab, opened: opened, zero: tab.Info().Now, onNavigation: func(url string) { c.keep("navigation to "+reply.URL(url), false) }}
	finish := s.follow(running, request.Interval)

	c.keep("first", false)
	recording := &Recording{}
	driven := recording.replay(running, tab, c, request)
	for c.isRecording(request.Duration) {
		reply.Progress(ctx, int(time.Since(c.began).Seconds()), int(request.Duration.Seconds()), "Recording")
	}
	finish()
	c.keep("last", true)
	<-c.done
	stop()
	if len(c.frameStore.moments) == 0 || ctx.Err() != nil {
		return nil, c.err
	}
	if c.err != nil {
		recording.Caveats = append(recording.Caveats, "The recording ended early: "+fault.From(c.err).Message)
	}
	if c.undrawn > 0 {
		recording.Caveats = append(recording.Caveats,
			"The page was stuck, closed or slow to draw for "+reply.Count(c.undrawn, "card")+", where an earlier frame stands in.")
	}
	recording.Ms, recording.Frames = time.Since(c.began).Milliseconds(), c.frameStore.seen
	for i, m := range c.frameStore.moments {
		c.frameStore.moments[i].isDriven = slices.ContainsFunc(driven, func(s span) bool { return s.from <= m.at && m.at <= s.to })
	}
	s.readLog(ctx, request.Layers)
	return recording, recording.buildCards(c.frameStore.moments, s, request)
}

// isRecording waits up to a second, and reports whether the recording has longer to run.
func (c *camera) isRecording(duration time.Duration) bool {
	select {
	case <-time.After(min(time.Second, duration-time.Since(c.began))):
		return time.Since(c.began) < duration
	case <-c.done:
		return false
	}
}
