package act

import (
	"context"

	"offstage/internal/browser"
	"offstage/internal/page/settle"
	"offstage/internal/page/snapshot"
	"offstage/internal/wire"
)

// AnswerDialog answers the open dialog and tells what the page did next. If none is open it arms the next.
func AnswerDialog(ctx context.Context, tab *browser.Tab, answer wire.Answer) (*Report, error) {
	// A page that waits on a dialog can be asked nothing, so only the browser's half can be watched.
	watch, err := settle.BeginLoad(ctx, tab)
	if err != nil {
		return nil, err
	}
	dialog, err := wire.AnswerDialog.On(ctx, tab, answer)
	if err != nil {
		return nil, err
	}
	if dialog == nil {
		verb := map[bool]string{true: "accepted", false: "dismissed"}[answer.Accept]
		return &Report{Outcome: Done, Did: "No dialog is open. The next one will be " + verb + "."}, nil
	}
	report := &Report{Outcome: Done, Did: browser.DescribeDialog(*dialog), Reacted: true}
	// Answering passes the tab's queue, since a call in it may be stuck on the dialog. Reading the page does not.
	ctx, unlock, err := tab.Lock(ctx)
	if err != nil {
		return report, nil
	}
	defer unlock()
	outcome, err := watch.Wait(ctx, settle.Cap)
	if err == nil && outcome.Stopped == nil {
		report.Changes, err = snapshot.Diff(ctx, tab, snapshot.BriefChars)
	}
	report.warn(aftermath(outcome, err, report.Changes, ""))
	return report, nil
}
