package screenshot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	// StallTime is how long one screenful may take before the tab counts as stalled.
	StallTime = 5 * time.Second
	// screenPatience is how long the page is given to load what has just come into view, and pagePatience the same
	// for a whole picture: a page that never rests must not cost that at every screenful.
	screenPatience = 1500 * time.Millisecond
	pagePatience   = 10 * time.Second
	firstNudge     = 300 * time.Millisecond
	imagePoll      = 15 * time.Millisecond
)

var (
	errStalled   = errors.New("the tab was not drawn in time")
	errLeftFront = errors.New("the tab did not stay in front")
)

// camera captures a tab's viewport: through its window while it is in front, and otherwise through the debugger.
// It never asks Chrome for a clip or for what lies beyond the viewport, because both resize the page.
type camera struct {
	tab *browser.Tab
	why browser.Reason
	// avoidsWindow is set once the window has failed, or for work that its quota would slow.
	avoidsWindow bool
	// running leaves brief animations to run, for pictures of motion.
	running bool

	debugger *browser.Debugger
	view     wire.View
	waited   time.Duration
	// unfinished is what the page was last left waiting for.
	unfinished string
}

// attempt runs work, which must change nothing that it does not put back. It starts again through the debugger if the
// tab leaves the front, and once more after a stall.
func (c *camera) attempt(ctx context.Context, work func() error) error {
	for hasStalled := false; ; {
		err := c.ready(ctx)
		if err == nil {
			err = work()
		}
		switch {
		case errors.Is(err, errLeftFront):
			c.avoidsWindow = true
		case !errors.Is(err, errStalled):
			return err
		case hasStalled:
			return fault.New(fault.CaptureStalled, "the tab was not drawn within %v, twice. Its page may be stuck in a script, "+
				"or its window minimised: on macOS and Windows such a window may never be drawn, so ask the person to restore it. "+
				"A screenshot changes nothing, so ask again, or reload the page.", StallTime)
		default:
			hasStalled = true
		}
	}
}

// promptly tells a stall from the end of the call's own time.
func promptly(ctx context.Context, work func(context.Context) error) error {
	limited, cancel := context.WithTimeout(ctx, StallTime)
	defer cancel()
	err := work(limited)
	if fault.Is(err, fault.Timeout) && ctx.Err() == nil {
		return errStalled
	}
	return err
}

// ready has the tab drawn.
func (c *camera) ready(ctx context.Context) error {
	if err := promptly(ctx, c.glance); err != nil {
		return err
	}
	if info := c.tab.Info(); info.Front && info.Debugger == "" && c.view.Drawn && !c.avoidsWindow {
		return nil
	}
	wake := func(ctx context.Context) (err error) {
		c.debugger, err = c.tab.Wake(ctx, c.why)
		return err
	}
	if c.view.Drawn {
		return promptly(ctx, wake)
	}
	// Only now does a hidden page learn what is in view, and begin to load it.
	_, err := c.settled(ctx, wire.MainFrame, func(ctx context.Context) (bool, error) { return true, wake(ctx) })
	return err
}

// settled makes a change and, if that reports having done anything, waits for what the page makes of it.
func (c *camera) settled(ctx context.Context, frame int, change func(context.Context) (bool, error)) (changed bool, err error) {
	var watch *settle.Watch
	err = promptly(ctx, func(ctx context.Context) (err error) {
		if watch, err = settle.Begin(ctx, c.tab, frame); err == nil {
			changed, err = change(ctx)
		}
		if err != nil || !changed {
			return err
		}
		return c.look(ctx)
	})
	if err != nil || !changed || c.running {
		return changed, err
	}
	return true, promptly(ctx, func(ctx context.Context) error { return c.wait(ctx, watch) })
}

func (c *camera) wait(ctx context.Context, watch *settle.Watch) error {
	began := time.Now()
	defer func() { c.waited += time.Since(began) }()
	patience := min(screenPatience, pagePatience-c.waited)
	outcome, err := watch.Wait(ctx, patience)
	if err = cmp.Or(err, outcome.Stopped); err == nil {
		err = c.glance(ctx)
	}
	for err == nil && c.view.Loading > 0 && time.Since(began) < patience {
		err = cmp.Or(timing.Sleep(ctx, imagePoll), c.glance(ctx))
	}
	if c.view.Loading > 0 {
		outcome.Unfinished = "images"
	}
	c.unfinished = cmp.Or(outcome.Unfinished, c.unfinished)
	return err
}

// glance waits for no frame of the top page, which every capture has drawn afresh. A child frame may be in another
// process, and lag behind.
func (c *camera) glance(ctx context.Context) (err error) {
	if c.view, err = wire.Glance.In(ctx, c.tab, wire.MainFrame, !c.running); err != nil || !c.view.Drawn || len(c.view.Frames) == 0 {
		return err
	}
	return c.look(ctx)
}

// look returns once the page, and each frame in view, has drawn its present state.
func (c *camera) look(ctx context.Context) (err error) {
	op := wire.Paint
	if c.running {
		op = wire.Look
	}
	c.view, err = c.lookInto(ctx, op, wire.MainFrame)
	return err
}

func (c *camera) lookInto(ctx context.Context, op wire.PageOp[wire.None, wire.View], frame int) (wire.View, error) {
	view, err := op.In(ctx, c.tab, frame, wire.None{})
	if err == nil && slices.Contains(view.Frames, 0) {
		if _, err = wire.ListFrames.On(ctx, c.tab, wire.None{}); err == nil {
			view, err = op.In(ctx, c.tab, frame, wire.None{})
		}
	}
	if err != nil {
		return view, err
	}
	inner := make([]wire.View, len(view.Frames))
	var looking fault.Group
	for i, child := range view.Frames {
		if child == 0 {
			continue
		}
		looking.Go(func() {
			ctx, cancel := context.WithTimeout(ctx, target.FrameTime)
			defer cancel()
			inner[i], _ = c.lookInto(ctx, op, child) // A frame that does not answer is captured as it is.
		})
	}
	looking.Wait()
	for _, child := range inner {
		view.Loading += child.Loading
	}
	return view, nil
}

// shoot returns the viewport in device pixels.
func (c *camera) shoot(ctx context.Context, as imaging.Encoding) (*imaging.Image, error) {
	encoding := wire.Encoding{Format: cmp.Or(as.Format, imaging.PNG), Quality: cmp.Or(as.Quality, imaging.DefaultQuality)}
	route := c.throughDebugger
	if c.debugger == nil {
		route = c.throughWindow
		if encoding.Format == imaging.WebP {
			encoding.Format = imaging.PNG
		}
	}
	var data []byte
	err := promptly(ctx, func(ctx context.Context) (err error) {
		data, err = route(ctx, encoding)
		return err
	})
	if err != nil {
		return nil, err
	}
	return imaging.Read(encoding.Format, data)
}

func (c *camera) throughWindow(ctx context.Context, encoding wire.Encoding) ([]byte, error) {
	data, err := wire.CaptureVisible.On(ctx, c.tab, encoding)
	if err == nil && len(data) == 0 {
		return nil, errLeftFront
	}
	return data, err
}

// throughDebugger nudges a capture that is late. On a page that has come to rest, a few in a thousand wait for a frame
// that nothing else would ever cause.
func (c *camera) throughDebugger(ctx context.Context, encoding wire.Encoding) ([]byte, error) {
	params := page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormat(encoding.Format), OptimizeForSpeed: new(true)}
	if encoding.Format != imaging.PNG {
		params.Quality = new(int64(encoding.Quality))
	}
	var shot page.CaptureScreenshotResult
	done := make(chan error, 1)
	fault.Go(func() {
		done <- fault.Catch(func() (err error) {
			shot, err = cdp.Call(ctx, c.debugger, page.CaptureScreenshot, params)
			return err
		})
	})
	for pause := firstNudge; ; pause *= 2 {
		select {
		case err := <-done:
			return shot.Data, err
		case <-time.After(pause):
			_ = c.debugger.RestartScreencast(ctx) // The capture tells what is wrong, if anything is.
		}
	}
}
