// Package trial does something to a fresh copy of a page, and tells all that the browser saw come of it. What is done
// there is real: it reaches the site with the person's sign-in. So it is done only on a site that is for testing.
package trial

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/diag/logs"
	"offstage/internal/fault"
	"offstage/internal/origin"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// A page that asks again and again is left to it.
const maxDialogs = 5

// Check refuses an address that is not for testing.
func Check(tab *browser.Tab, address string) error {
	if origin.IsForTesting(tab.Settings().TestOrigin, address) {
		return nil
	}
	return fault.New(fault.PolicyDenied, "%s is not a local development site (loopback, .localhost or .test), "+
		"and this audit can change or delete its data. "+
		"If it is safe to test, the person can name it with --test-origin.", reply.URL(address))
}

// Run is scratch.Run for a page that is for testing, also after any redirect.
func Run(ctx context.Context, source *browser.Tab, page scratch.Options, work func(context.Context, *browser.Tab) error) error {
	address, err := scratch.Address(source, page.URL)
	if err == nil {
		err = Check(source, address)
	}
	if err != nil {
		return err
	}
	return scratch.Run(ctx, source, page, func(ctx context.Context, tab *browser.Tab) error {
		if err := Check(tab, tab.Info().URL); err != nil {
			return err
		}
		return work(ctx, tab)
	})
}

// Bench is one more copy of the page, which is loaded again and again.
type Bench struct {
	Tab  *browser.Tab
	page scratch.Options
}

// Open lends a bench for a page that Run has admitted. The reply does not hear of each load.
func Open(ctx context.Context, source *browser.Tab, page scratch.Options, work func(context.Context, Bench) error) (err error) {
	if page.URL, err = scratch.Address(source, page.URL); err != nil {
		return err
	}
	return scratch.Open(ctx, source, page.Emulation, func(ctx context.Context, tab *browser.Tab) error {
		ctx, _ = reply.Collect(ctx)
		return work(ctx, Bench{tab, page})
	})
}

// Load gives the page as it shipped. An action may have signed it out, so where it leads is checked each time.
func (b Bench) Load(ctx context.Context) error {
	if err := scratch.LoadAfresh(ctx, b.Tab, b.page); err != nil {
		return err
	}
	return Check(b.Tab, b.Tab.Info().URL)
}

// Effects are what the browser saw an action cause. The page's own clocks and polls are not among them.
type Effects struct {
	// Events are navigations, dialogs, popups and downloads, in words.
	Events    []string
	Navigated bool
	Requests  []logs.Request
	// Thrown are the errors that nothing caught.
	Thrown []string
}

// Do runs an action. It dismisses every dialog, and closes every tab that the action opens.
func Do(ctx context.Context, tab *browser.Tab, action func(context.Context) error) (e Effects, err error) {
	ctx, _ = reply.Collect(ctx)
	var popups []int
	listening := browser.WithNotices(ctx, func(_ *browser.Tab, notice wire.Notice) {
		if e.hear(notice); notice.Popup != nil && notice.Popup.Tab != 0 {
			popups = append(popups, notice.Popup.Tab)
		}
	})
	// What the load left unsaid is not the action's.
	if err := tab.During(ctx, func() error { return dismiss(ctx, tab) }); err != nil {
		return e, err
	}
	began := tab.Info().Now
	err = tab.During(listening, func() error {
		if err := action(ctx); err != nil && !fault.Is(err, fault.DialogOpen, fault.PageChanged) {
			return err
		}
		return dismiss(ctx, tab)
	})
	for _, number := range popups {
		_ = tab.Browser().Tab(number).Dispose(ctx) // It may have closed itself.
	}
	if err != nil {
		return e, err
	}
	log, err := wire.ReadLog.On(ctx, tab, wire.LogQuery{Console: true, Requests: true, CausedSince: began})
	e.Requests = slices.DeleteFunc(logs.RequestFilter{}.Select(log), func(r logs.Request) bool {
		return strings.HasSuffix(r.URL, "/favicon.ico") || strings.HasPrefix(r.URL, "data:")
	})
	for _, line := range log.Lines {
		if line.IsUncaught {
			e.Thrown = append(e.Thrown, reply.Quote(logs.NewLine(line).Text, 200))
		}
	}
	return e, err
}

// dismiss closes the dialogs that are open, and leaves the next one's answer armed.
func dismiss(ctx context.Context, tab *browser.Tab) error {
	for range maxDialogs {
		if open, err := wire.AnswerDialog.On(ctx, tab, wire.Answer{}); open == nil {
			return err
		}
	}
	return nil
}

func (e *Effects) hear(notice wire.Notice) {
	var event string
	switch {
	case notice.Navigated != nil && !notice.Navigated.SameDocument:
		event, e.Navigated = "went to "+reply.URL(notice.Navigated.URL), true
	case notice.Dialog != nil:
		event = fmt.Sprintf("opened a dialog (%s) %s", notice.Dialog.Kind, reply.Quote(notice.Dialog.Message, 80))
	case notice.Popup != nil:
		event = "asked for a new tab at " + reply.URL(notice.Popup.URL)
	case notice.Download != nil:
		event = "began a download"
	case notice.Chooser:
		event = "asked for a file"
	}
	if event != "" && !slices.Contains(e.Events, event) {
		e.Events = append(e.Events, event)
	}
}

// Calls are the requests for a page or for data, as against what a page loads to show itself.
func (e Effects) Calls() []logs.Request {
	return slices.DeleteFunc(slices.Clone(e.Requests), func(r logs.Request) bool { return r.Type != "document" && r.Type != "fetch" })
}

// Failures are the calls that no working server answers so. One that refuses its input or its user is working.
func (e Effects) Failures() (failures []string) {
	calls := e.Calls()
	for i, r := range calls {
		// What the next page asks for is that page's affair.
		if i > 0 && calls[i-1].Type == "document" && calls[i-1].Redirect == "" {
			break
		}
		if r.Outcome == logs.Failed || r.Status >= 500 || slices.Contains([]int{404, 405, 410}, r.Status) {
			failures = append(failures, Brief(r))
		}
	}
	return failures
}

// Brief is a request without its number and times, which differ from run to run.
func Brief(r logs.Request) string {
	return fmt.Sprintf("%s %s → %s", reply.Unbroken(r.Method, 20), reply.Clip(reply.URL(r.URL), 100), r.Result())
}
