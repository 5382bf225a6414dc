package framework

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Update is what Vite has done to a page.
type Update struct {
	Files     []string `json:"files,omitzero"`
	Reloaded  bool     `json:"reloaded,omitzero"`
	Restarted bool     `json:"restarted,omitzero"`
}

func (u Update) String() string {
	switch {
	case u.Restarted:
		return "Vite's server restarted, and the page was reloaded"
	case u.Reloaded:
		return "Vite reloaded the page for " + fileList(u.Files)
	}
	return "Vite updated " + fileList(u.Files) + " in place"
}

// AwaitUpdate waits until Vite has applied an update that is newer than the tab's previous call.
func AwaitUpdate(ctx context.Context, tab *browser.Tab, limit time.Duration) (update Update, err error) {
	hasVite, err := wire.HasVite.In(ctx, tab, wire.MainFrame, wire.None{})
	if err == nil && !hasVite {
		return update, fault.New(fault.NotFound, "the page has no Vite client, so no update will come. "+
			"If it is a built page, reload it with browser_navigate.")
	}
	if err != nil && !fault.Is(err, fault.PageChanged) {
		return update, err
	}
	defer settle.WakeIfStarved(ctx, tab)()
	isAwake, hasSettled := false, false
	err = settle.Until(ctx, limit, func() (done bool, err error) {
		log, err := wire.ReadHot.On(ctx, tab, wire.None{})
		if err != nil {
			return true, err
		}
		// Vite's client looks for a server that has gone only while its page is visible.
		if !isAwake && isLost(log.Events) {
			isAwake = true
			_, _ = tab.Wake(ctx, browser.WakeUp) // The timeout says what that leaves.
		}
		if update, done, err = readUpdate(log, limit); err != nil || !update.Reloaded || hasSettled {
			return done, err
		}
		// The new page may yet meet a file that does not compile, so it is judged again once it has loaded.
		hasSettled = true
		return false, settle.Loaded(ctx, tab)
	})
	return update, err
}

// Broken is the error that Vite has for the tab's page, if it has one.
func Broken(ctx context.Context, tab *browser.Tab) error {
	log, _ := wire.ReadHot.On(ctx, tab, wire.None{}) // What keeps it from being read will stop the caller too.
	broken := unresolvedError(log.Events)
	if broken == nil {
		return nil
	}
	// The tab may have gone on to another site since.
	if hasVite, _ := wire.HasVite.In(ctx, tab, wire.MainFrame, wire.None{}); !hasVite {
		return nil
	}
	return broken
}

// readUpdate reads the events since the previous call. While it is not done, err is what to say if no more come.
func readUpdate(log wire.HotLog, limit time.Duration) (update Update, done bool, err error) {
	isComing := false
	var failure error
	for i, event := range log.Events {
		isNew := event.At > log.Since
		switch event.Kind {
		case wire.HotComing, wire.HotLost:
			isComing, done, failure = true, false, nil
			if !isNew {
				update = Update{}
			}
			update.Files, update.Restarted = append(update.Files, event.Files...), update.Restarted || event.Kind == wire.HotLost
		case wire.HotApplied, wire.HotConnected:
			done = done || isComing && isNew
			update.Reloaded = update.Reloaded || isComing && event.Kind == wire.HotConnected
			if isComing = false; !isNew {
				update = Update{}
			}
		case wire.HotBroken, wire.HotFailed:
			if isComing = false; isNew {
				done, failure = true, unresolvedError(log.Events[:i+1])
			} else {
				update = Update{}
			}
		}
	}
	if done {
		return update, true, failure
	}
	return Update{}, false, whyNot(log, limit)
}

func whyNot(log wire.HotLog, limit time.Duration) error {
	if err := unresolvedError(log.Events); err != nil {
		return err
	}
	if isLost(log.Events) {
		return fault.New(fault.Timeout, "Vite's server has gone, and the page did not find it again within %v. Start it, or reload the page.", limit)
	}
	earlier := "Save a file that the page imports."
	for _, event := range log.Events {
		if event.Kind == wire.HotComing {
			earlier = fmt.Sprintf("The last was for %s, before your previous call.", fileList(event.Files))
			if event.At > log.Since {
				earlier = fmt.Sprintf("One was announced for %s, but has not been applied.", fileList(event.Files))
			}
		}
	}
	return fault.New(fault.Timeout, "Vite applied no update within %v. %s", limit, earlier)
}

// unresolvedError is the error that no update has followed, if there is one. Vite's own says more than the page's.
func unresolvedError(events []wire.HotEvent) (err error) {
	for _, event := range slices.Backward(events) {
		switch event.Kind {
		case wire.HotBroken:
			said := indented(strings.TrimSpace(event.Message + "\n" + event.Frame))
			return fault.New(fault.BuildError, "Vite cannot compile %s. Fix it, then wait for hotUpdate.%s", fileList(event.Files), said)
		case wire.HotFailed:
			err = fault.New(fault.BuildError, "the page could not run the update of %s. Fix it, then wait for hotUpdate.%s",
				fileList(event.Files), indented(event.Message))
		case wire.HotApplied:
		default:
			return err
		}
	}
	return err
}

func isLost(events []wire.HotEvent) bool {
	return len(events) > 0 && events[len(events)-1].Kind == wire.HotLost
}

func fileList(files []string) string {
	files = slices.Compact(slices.Sorted(slices.Values(files)))
	return reply.Plain(strings.Join(files, ", "), 400)
}

func indented(text string) string { return reply.Excerpt(redact.Text(text), 20) }
