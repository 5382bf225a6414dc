// Package navigate takes a tab to a page and waits until the page can be used.
package navigate

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// Milestone is how far a page must have loaded.
type Milestone string

// The milestones. Settled, the default, is the load event and the requests that loading began, but no more than
// settle.Cap once the page shows something: one endless request does not keep it from being used.
const (
	Settled          Milestone = ""
	Commit           Milestone = "commit"
	DOMContentLoaded Milestone = "domcontentloaded"
	Load             Milestone = "load"
	NetworkIdle      Milestone = "networkidle"
)

const (
	// idleMs is how long a network must have been quiet to count as idle.
	idleMs = 500
	// promptly is the time in which a light page settles.
	promptly = 250 * time.Millisecond
)

// Request is where to go, and how long to wait.
type Request struct {
	wire.Destination
	Until Milestone
	// InitScript runs before the page's own scripts, in this navigation only.
	InitScript string
	// Timeout defaults to the navigation timeout of the settings.
	Timeout time.Duration
	// Reads are made in the same trip as the settling, if there is any.
	Reads []*wire.Pending
}

// Result is where a tab ended up.
type Result struct {
	wire.Arrival
	// Unfinished names what the page was still waiting for, if anything.
	Unfinished string `json:"unfinished,omitzero"`
	// Readable is false if a dialog has stopped the page, or if it was not left because the address was a download.
	Readable bool `json:"-"`
}

// Go navigates and waits.
func Go(ctx context.Context, tab *browser.Tab, request Request) (Result, error) {
	timeout := cmp.Or(request.Timeout, timing.Ms(tab.Settings().NavigationTimeoutMs))
	giveUp := time.Now().Add(timeout)
	if request.InitScript != "" {
		remove, err := addInitScript(ctx, tab, request.InitScript)
		if err != nil {
			return Result{}, err
		}
		defer remove()
	}
	arrival, err := commit(ctx, tab, request.Destination, timeout)
	if err == nil && tab.Info().Frozen {
		err = tab.Refresh(ctx)
	}
	result := Result{Arrival: arrival}
	if err != nil {
		return result, err
	}
	var outcome settle.Outcome
	switch {
	case arrival.Download:
		outcome, err = settle.OfNavigation(tab).Wait(ctx, min(settle.Cap, time.Until(giveUp)), request.Reads...)
	case request.Until == Settled:
		outcome, err = awaitSettled(ctx, tab, giveUp, request.Reads)
	default:
		err = await(ctx, tab, request.Until, time.Until(giveUp))
	}
	result.Unfinished, err = outcome.Unfinished, cmp.Or(err, outcome.Stopped)
	if result.Readable = err == nil && !arrival.Download; result.Readable {
		doubtSignIn(ctx, tab)
	}
	if fault.Is(err, fault.DialogOpen) || arrival.Download {
		return result, nil
	}
	return result, err
}

// CheckLeaving refuses what Go would for the person's sake. It is for a way of leaving a page that loads no document.
func CheckLeaving(ctx context.Context, tab *browser.Tab, leaving wire.Leaving) error {
	if leaving.Force {
		return nil
	}
	_, err := wire.MustHaveNoDraft.On(ctx, tab, wire.None{})
	return err
}

func addInitScript(ctx context.Context, tab *browser.Tab, source string) (remove func(), err error) {
	debugger, err := tab.Advanced(ctx, "initScript")
	if err != nil {
		return nil, err
	}
	added, err := cdp.Call(ctx, debugger, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: source})
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		// If this fails the debugger has gone, and the script with it.
		_, _ = cdp.Call(ctx, debugger, page.RemoveScriptToEvaluateOnNewDocument, page.RemoveScriptToEvaluateOnNewDocumentParams(added))
	}, err
}

func commit(ctx context.Context, tab *browser.Tab, to wire.Destination, timeout time.Duration) (wire.Arrival, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	arrival, err := wire.Navigate.On(limited, tab, to)
	switch {
	case fault.Is(err, fault.Timeout):
		err = fault.New(fault.Timeout, "%s did not answer within %v, and the tab is still trying. "+
			"Check the server, or raise timeoutMs.", cmp.Or(reply.URL(to.URL), "the page"), timeout)
	case err != nil:
	case arrival.Stayed:
		err = fault.New(fault.NavigationFailed, "the page asked to stay, as one with unsaved changes does, and was let. "+
			"To leave it anyway, set handleBeforeUnload to accept.")
	case arrival.Error != "" && !arrival.Download:
		err = fault.New(fault.NavigationFailed, "%s%s at %s. %s", arrival.Error, browser.BadStatus(arrival), reply.URL(arrival.URL), advice(arrival))
	}
	return arrival, err
}

// awaitSettled asks whether the page shows anything only if it has not settled promptly.
func awaitSettled(ctx context.Context, tab *browser.Tab, giveUp time.Time, reads []*wire.Pending) (settle.Outcome, error) {
	watch, limit := settle.OfNavigation(tab), settle.Cap
	if outcome, err := watch.Try(ctx, min(promptly, time.Until(giveUp)), reads...); err != nil || outcome.Unfinished == "" {
		return outcome, err
	}
	if isShowing, _ := HasReached(ctx, tab, Settled); isShowing {
		limit -= promptly
	} else if err := await(ctx, tab, Settled, time.Until(giveUp)); err != nil {
		return settle.Outcome{}, err
	}
	return watch.Wait(ctx, min(limit, time.Until(giveUp)), reads...)
}

func await(ctx context.Context, tab *browser.Tab, until Milestone, limit time.Duration) error {
	if until == Commit {
		return nil
	}
	return settle.Until(ctx, limit, func() (bool, error) {
		reached, err := HasReached(ctx, tab, until)
		if err == nil && !reached {
			goal := cmp.Or(string(until), "showing anything")
			return false, fault.New(fault.Timeout, "the page opened, but had not got to %s in time. "+
				"Take a snapshot to see what there is, or raise timeoutMs.", goal)
		}
		return true, err
	})
}

// HasReached looks once at how far the page has loaded.
func HasReached(ctx context.Context, tab *browser.Tab, milestone Milestone) (bool, error) {
	state, err := wire.ReadState.In(ctx, tab, wire.MainFrame, wire.None{})
	if err != nil {
		return false, err
	}
	switch milestone {
	case Settled:
		return state.ReadyState != "loading" || !state.Blank, nil
	case DOMContentLoaded:
		return state.ReadyState != "loading", nil
	case NetworkIdle:
		network, err := wire.ReadNetwork.On(ctx, tab, wire.None{})
		return state.ReadyState == "complete" && network.Open == 0 && network.QuietMs >= idleMs, err
	}
	return state.ReadyState == "complete", nil
}

// Text says what is unusual about the arrival, which is mostly nothing.
func (r Result) Text() string {
	var status, waiting string
	if r.Download {
		return "The address is a download, so the tab stayed where it was."
	}
	if browser.BadStatus(r.Arrival) != "" {
		status = fmt.Sprintf("The server answered HTTP %d.", r.Status)
	}
	if r.Unfinished != "" {
		waiting = "The page is still waiting for " + r.Unfinished + "."
	}
	return reply.Lines(status, waiting)
}
