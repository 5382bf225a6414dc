package browser

import (
	"context"
	"fmt"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

type listenerKey struct{}

// WithNotices returns a context whose calls also pass their notices to listen.
func WithNotices(ctx context.Context, listen func(*Tab, wire.Notice)) context.Context {
	return context.WithValue(ctx, listenerKey{}, listen)
}

func (t *Tab) announce(ctx context.Context, notices []wire.Notice) {
	listen, _ := ctx.Value(listenerKey{}).(func(*Tab, wire.Notice))
	for _, notice := range notices {
		if listen != nil {
			listen(t, notice)
		}
		reply.Note(ctx, "%s", t.describe(notice))
	}
}

func (t *Tab) describe(notice wire.Notice) string {
	switch {
	case notice.Navigated != nil:
		return describeArrival(*notice.Navigated)
	case notice.Dialog != nil:
		return DescribeDialog(*notice.Dialog)
	case notice.Popup != nil:
		return t.describePopup(*notice.Popup)
	case notice.Download != nil:
		return describeDownload(*notice.Download)
	case notice.Copied != nil:
		return t.describeCopy(*notice.Copied)
	case notice.Permission != "":
		return describePermission(notice.Permission)
	case notice.Unapproved != "":
		return fmt.Sprintf("%s: the page tried to load %s, and nothing was sent there. The person has been asked in Offstage's popup; "+
			"once they allow it, have the page load it again.", fault.ApprovalPending, reply.Unbroken(notice.Unapproved, 100))
	case notice.Chooser:
		return "The page asked for a file, and no picker was shown. Give it one with browser_upload_file."
	}
	return reply.Count(notice.Dropped, "earlier event") + " left out."
}

func describeArrival(arrival wire.Arrival) string {
	if arrival.Error != "" {
		return fmt.Sprintf("Navigation to %s failed: %s%s.", reply.URL(arrival.URL), arrival.Error, BadStatus(arrival))
	}
	return "Navigated to " + reply.URL(arrival.URL) + BadStatus(arrival)
}

// BadStatus is " (HTTP 404)" or the like, and empty for a success.
func BadStatus(arrival wire.Arrival) string {
	if arrival.Status < 300 || arrival.Status == 304 {
		return ""
	}
	return fmt.Sprintf(" (HTTP %d)", arrival.Status)
}

// DescribeDialog says what a dialog asked, what became of it, and how to get the other answer.
func DescribeDialog(dialog wire.Dialog) string {
	subject := "Dialog (" + dialog.Kind + ")"
	if dialog.Message != "" {
		subject += " " + reply.Quote(dialog.Message, 500)
	}
	switch {
	case dialog.Answer == nil:
		return subject + " is open and the page is waiting. Answer it with browser_handle_dialog."
	case dialog.Kind == "alert":
		return subject + " was closed."
	case dialog.Answer.Accept:
		return subject + " was accepted."
	case dialog.Armed || dialog.Kind == "print":
		return subject + " was dismissed."
	}
	return subject + " was dismissed. To accept it, call browser_handle_dialog with accept, then repeat the action."
}

func (t *Tab) describePopup(popup wire.Popup) string {
	if popup.Forbidden {
		return fmt.Sprintf("A new tab at %s was not opened: that site is blocked, or not among those allowed.", reply.URL(popup.URL))
	}
	if popup.Unprompted {
		return fmt.Sprintf("A popup to %s was blocked, as it would be for a person: no click or key had asked for it.", reply.URL(popup.URL))
	}
	if popup.Tab == 0 {
		return fmt.Sprintf("A popup to %s was blocked. "+
			"One that needs its opener (a sign-in, a posted form, a blob) opens only after a click in advanced mode "+
			"(browser_advanced_mode).", reply.URL(popup.URL))
	}
	line := fmt.Sprintf("New tab %s opened in the background: %s", t.browser.Handle(popup.Tab), reply.URL(popup.URL))
	if popup.Raised {
		line += " (Chrome raised it for a moment; the person's tab was put back)"
	}
	if t.isScratch {
		line += " (it closes with the scratch tab)"
	}
	return line
}

func describeDownload(download wire.Download) string {
	switch {
	case download.Error != "":
		return fmt.Sprintf("Download of %s failed: %s.", reply.URL(download.URL), download.Error)
	case download.Held:
		otherCause := "its server is slow"
		if strings.HasPrefix(download.URL, "blob:") {
			otherCause = "the page has called it off"
		}
		return fmt.Sprintf("Download of %s has not begun. Unless %s, Chrome is holding it, since it lets a page save "+
			"only one file unasked. Open its address with browser_navigate, or reload the page and repeat the action, "+
			"or have the person allow multiple downloads.", reply.URL(download.URL), otherCause)
	case download.Done:
		return fmt.Sprintf("Downloaded %s (%s).", reply.Quote(download.Path, 1000), reply.Count(int(download.Bytes), "byte"))
	case download.Path == "":
		return fmt.Sprintf("Download of %s has begun; the browser may be asking the person where to save it.", reply.URL(download.URL))
	}
	return fmt.Sprintf("Downloading to %s; a later reply will say when it is done.", reply.Quote(download.Path, 1000))
}
