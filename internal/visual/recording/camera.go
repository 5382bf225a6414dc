package recording

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/page"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/wire"
)

const (
	quality = 88
	// frameTime is how long a frame that was asked for may take. A stuck page is shown as it last was.
	frameTime = 600 * time.Millisecond
	// burst is how many frames Chrome sends before it begins to drop them.
	burst = 3
)

// camera feeds a frame store from a screencast. One goroutine, run, does all of its work.
type camera struct {
	debugger *browser.Debugger
	frames   <-chan wire.Raw
	interval time.Duration
	// The recording began at this time, which is zero in the browser's epoch milliseconds.
	began      time.Time
	zero       float64
	frameStore frameStore

	marks chan mark
	// done is closed when run has returned, and err then says why, unless it was told to.
	done chan struct{}
	err  error

	// latest is the newest frame, and unjudged counts those since the store last saw one.
	latest   frame
	unjudged int
	// undrawn counts the marks for which no new frame came.
	undrawn int
}

type frame struct {
	Data []byte `json:"data"`
	// Session counts the starts of the screencast.
	Session  int `json:"sessionId"`
	Metadata struct {
		Seconds float64 `json:"timestamp"`
	} `json:"metadata"`

	at time.Duration
}

// mark asks for the present frame to be kept.
type mark struct {
	event  string
	isLast bool
	taken  chan struct{}
}

func screencastParams() page.StartScreencastParams {
	return page.StartScreencastParams{Format: "jpeg", Quality: new(int64(quality)), MaxWidth: imaging.MaxWidth, MaxHeight: imaging.MaxHeight}
}

// keep returns once the store has the present frame, or the camera has stopped.
func (c *camera) keep(event string, isLast bool) {
	m := mark{event, isLast, make(chan struct{})}
	select {
	case c.marks <- m:
		<-m.taken
	case <-c.done:
	}
}

func (c *camera) run(ctx context.Context) {
	defer close(c.done)
	tick := time.NewTicker(c.interval)
	defer tick.Stop()
	// Chrome may have dropped the last frames of a motion, so its end is asked for again.
	wasBusy := false
	for c.err == nil {
		select {
		case raw, ok := <-c.frames:
			c.err = c.receive(raw, ok)
		case <-tick.C:
			isBusy := c.unjudged >= burst-1
			if wasBusy && !isBusy {
				c.err = c.refresh(ctx)
			}
			if wasBusy = isBusy; c.err == nil {
				c.err = c.catchUp()
			}
			tick.Reset(c.interval) // On a slow machine, judging leaves time to receive.
		case m := <-c.marks:
			c.err = c.take(ctx, m.event)
			close(m.taken)
			if m.isLast {
				return
			}
		case <-ctx.Done():
			c.err = ctx.Err()
		}
	}
}

// receive goes by the time at which Chrome drew a frame. If we have fallen behind, one that had settled is still
// judged.
func (c *camera) receive(raw wire.Raw, ok bool) error {
	if !ok {
		return fault.New(fault.DebuggerUnavailable, "the tab closed or crashed, or the debugger was detached.")
	}
	var next frame
	if err := wire.Unmarshal(raw, &next); err != nil {
		return err
	}
	next.at = max(c.latest.at, time.Duration((next.Metadata.Seconds*1000-c.zero)*float64(time.Millisecond)))
	var err error
	if next.at-c.latest.at >= rest {
		err = c.catchUp()
	}
	c.latest = next
	c.unjudged++
	return err
}

func (c *camera) take(ctx context.Context, event string) error {
	before := c.latest.Session
	// The first frame has no earlier one to stand in for it.
	for tries := 0; tries == 0 || c.latest.Data == nil; tries++ {
		if time.Duration(tries)*frameTime > stallTime {
			return fault.New(fault.CaptureStalled, "the tab was not drawn within %v. Its page may be stuck in a script; reload it.", stallTime)
		}
		if err := c.refresh(ctx); err != nil {
			return err
		}
	}
	if c.latest.Session == before {
		c.undrawn++
	}
	c.latest.at, c.unjudged = max(c.latest.at, time.Since(c.began)), 0
	return c.frameStore.add(c.latest.at, c.latest.Data, event)
}

// refresh has Chrome draw a frame, and waits for it.
func (c *camera) refresh(ctx context.Context) error {
	for len(c.frames) > 0 {
		if err := c.receive(<-c.frames, true); err != nil {
			return err
		}
	}
	fault.Go(func() { _ = c.debugger.RestartScreencast(ctx) }) // If it fails, no frame comes.
	for stale, giveUp := c.latest.Session, time.After(frameTime); c.latest.Session == stale; {
		select {
		case raw, ok := <-c.frames:
			if err := c.receive(raw, ok); err != nil {
				return err
			}
		case <-giveUp:
			return nil
		}
	}
	return nil
}

// catchUp shows the store the newest frame, unless it has seen that, or is still to be given its first.
func (c *camera) catchUp() error {
	if c.unjudged == 0 || c.frameStore.seen == 0 {
		return nil
	}
	c.unjudged = 0
	return c.frameStore.add(c.latest.at, c.latest.Data)
}
