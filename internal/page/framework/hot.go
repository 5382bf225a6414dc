package framework

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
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

// startingTime is how long a new page may take to hear whether it compiled.
const startingTime = 4 * time.Second

// Update is what a dev server has done to a page.
type Update struct {
	// Server is empty for one that is not known, of which only the page's own doings tell.
	Server    string   `json:"server,omitzero"`
	Files     []string `json:"files,omitzero"`
	Reloaded  bool     `json:"reloaded,omitzero"`
	Restarted bool     `json:"restarted,omitzero"`
}

func (u Update) String() string {
	switch {
	case u.Server == "" && u.Reloaded:
		return "The page has no dev server that Offstage knows, but it has been loaded anew"
	case u.Server == "":
		return "The page has no dev server that Offstage knows, but it has loaded " + fileList(u.Files)
	case u.Restarted && u.Reloaded:
		return u.Server + "'s server restarted, and the page was reloaded"
	case u.Reloaded:
		return u.Server + " reloaded the page for " + fileList(u.Files)
	}
	return u.Server + " updated " + fileList(u.Files) + " in place"
}

// AwaitUpdate waits until the dev server has applied an update that is newer than the tab's previous call.
func AwaitUpdate(ctx context.Context, tab *browser.Tab, limit time.Duration) (update Update, err error) {
	defer settle.WakeIfStarved(ctx, tab)()
	name, isAwake, hasSettled := "", false, false
	err = settle.Until(ctx, limit, func() (done bool, err error) {
		server, err := wire.FindDevServer.In(ctx, tab, wire.MainFrame, true)
		if err != nil && !fault.Is(err, fault.PageChanged) {
			return true, err
		}
		isLeaving := err != nil
		log, err := wire.ReadHot.On(ctx, tab, wire.None{})
		if err != nil {
			return true, err
		}
		// A page that is being replaced has no client for a moment.
		hasNews := slices.ContainsFunc(log.Events, func(event wire.HotEvent) bool { return event.At > log.Since })
		if name = cmp.Or(nameOfServer(server), name); name == "" && !hasNews {
			update, done, err = unknownUpdate(ctx, tab, log.Since, limit)
		} else {
			update, done, err = readUpdate(log, cmp.Or(name, "The dev server"), limit)
		}
		// Vite's client looks for a server that has gone only while its page is visible.
		if !isAwake && server.ViteClient != "" && isLost(log.Events) {
			isAwake = true
			_, _ = tab.Wake(ctx, browser.WakeUp) // The timeout says what that leaves.
		}
		if err != nil || !update.Reloaded || hasSettled && !server.IsStarting && !isLeaving {
			return done, err
		}
		// The new page may yet meet a file that does not compile, so it is judged again once it has loaded.
		hasSettled = true
		return false, settle.Loaded(ctx, tab)
	})
	return update, err
}

func nameOfServer(server wire.DevServer) string { return reply.Unbroken(server.Name, 20) }

// unknownUpdate goes by what the page has loaded since a time.
func unknownUpdate(ctx context.Context, tab *browser.Tab, since float64, limit time.Duration) (update Update, done bool, err error) {
	log, err := wire.ReadLog.On(ctx, tab, wire.LogQuery{Requests: true})
	if err != nil {
		return update, true, err
	}
	update.Reloaded = slices.ContainsFunc(log.Pages, func(page wire.LogPage) bool { return page.Began > since && !page.Taken })
	for _, r := range log.Requests {
		if r.Began > since && r.Ended > 0 && r.Error == "" && r.Status < http.StatusBadRequest && (r.Type == "script" || r.Type == "stylesheet") {
			update.Files = append(update.Files, reply.URL(r.URL))
		}
	}
	if update.Reloaded || len(update.Files) > 0 {
		return update, true, nil
	}
	return update, false, fault.New(fault.NotFound, "the page has no dev server that Offstage knows, and within %v it neither reloaded nor loaded "+
		"a script or stylesheet. Look at the page, or reload it with browser_navigate.", limit)
}

// Broken is the error that the dev server has for the tab's page, if it has one.
func Broken(ctx context.Context, tab *browser.Tab) error {
	var server wire.DevServer
	// What keeps the page or the log from being read will stop the caller too.
	_ = settle.Until(ctx, startingTime, func() (bool, error) {
		server, _ = wire.FindDevServer.In(ctx, tab, wire.MainFrame, false)
		return !server.IsStarting, nil
	})
	if server.Name == "" {
		return nil
	}
	log, _ := wire.ReadHot.On(ctx, tab, wire.None{})
	return unresolvedError(log.Events, nameOfServer(server))
}

// readUpdate reads the events since the previous call. While it is not done, err is what to say if no more come.
func readUpdate(log wire.HotLog, server string, limit time.Duration) (update Update, done bool, err error) {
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
			// A page for an error may reload without a word once the file is mended.
			if event.Kind == wire.HotConnected && i > 0 && log.Events[i-1].Kind == wire.HotBroken {
				isComing, failure = true, nil
			}
			done = done || isComing && isNew
			update.Reloaded = update.Reloaded || isComing && event.Kind == wire.HotConnected
			if isComing = false; !isNew {
				update = Update{}
			}
		case wire.HotBroken, wire.HotFailed:
			if isComing = false; isNew {
				done, failure = true, unresolvedError(log.Events[:i+1], server)
			} else {
				update = Update{}
			}
		}
	}
	if done {
		update.Server = server
		return update, true, failure
	}
	return Update{}, false, whyNot(log, server, limit)
}

func whyNot(log wire.HotLog, server string, limit time.Duration) error {
	if err := unresolvedError(log.Events, server); err != nil {
		return err
	}
	if isLost(log.Events) {
		return fault.New(fault.Timeout, "%s's server has gone, and the page did not find it again within %v. Start it, or reload the page.", server, limit)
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
	return fault.New(fault.Timeout, "%s applied no update within %v. %s", server, limit, earlier)
}

// unresolvedError is the error that no update has followed, if there is one. The server's own says more than the page's.
func unresolvedError(events []wire.HotEvent, server string) (err error) {
	for _, event := range slices.Backward(events) {
		switch event.Kind {
		case wire.HotBroken:
			said := indented(strings.TrimSpace(event.Message + "\n" + event.Frame))
			return fault.New(fault.BuildError, "%s cannot compile %s. Fix it, then wait for hotUpdate.%s", server, fileList(event.Files), said)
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
	return reply.Plain(cmp.Or(strings.Join(files, ", "), "your edit"), 400)
}

func indented(text string) string { return reply.Excerpt(redact.Text(text), 20) }
