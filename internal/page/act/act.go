// Package act does things in a page and says truly what came of them. Every action is checked before and read back
// after, and none is ever repeated: a page that has had input may have acted on it.
package act

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/settle"
	"offstage/internal/page/snapshot"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/transport/link"
	"offstage/internal/wire"
)

// Outcome is how far an action got. One that was refused has an error and no Report.
type Outcome string

// The outcomes.
const (
	Done       Outcome = "done"
	PartlyDone Outcome = "partly done"
	Failed     Outcome = "failed"
	Unknown    Outcome = "unknown"
)

// Report is what was done, and what the page made of it.
type Report struct {
	Outcome Outcome `json:"outcome"`
	Did     string  `json:"did,omitzero"`
	Fields  []Field `json:"fields,omitzero"`
	// Reacted is false when nothing at all came of the action.
	Reacted bool             `json:"reacted"`
	Changes snapshot.Changes `json:"changes,omitzero"`
	// Screen is the last lines of a terminal that draws on a canvas.
	Screen   []string `json:"screen,omitzero"`
	Warnings []string `json:"warnings,omitzero"`
	// Heard is what the Warnings tell of alerts and invalid fields.
	Heard settle.Heard `json:"-"`
}

// Text gives what was done, then what changed.
func (r *Report) Text() string {
	if r == nil {
		return ""
	}
	lines := []string{r.Did}
	for _, field := range r.Fields {
		lines = append(lines, field.String())
	}
	if !r.Changes.IsEmpty() {
		lines = append(lines, r.Changes.Text())
	}
	lines = append(lines, describeScreen(r.Screen))
	return reply.Lines(append(lines, r.Warnings...)...)
}

// Partial marks a Report as worth showing beside an error.
func (*Report) Partial() {}

// action is one piece of input, with what to say of it.
type action struct {
	frames []int
	did    string
	// input, if set, is synthetic input that the page gives in one go. It travels with the settling and the reading, in
	// one trip, and with the aiming if at is presumed. took then sees its result, and may refuse it.
	input *wire.Pending
	at    *aim
	took  func() error
	// send gives any other input. It may wait for the page between its parts.
	send func(*settle.Watch) error
	// readBack, if set, returns the fields to read again once the page has settled.
	readBack func() []*Field
	// verify, if set, judges the result last.
	verify func(*Report, settle.Outcome) error
	// ifNothing is said when nothing came of the action.
	ifNothing string
	// dragged is the ref of what the action takes elsewhere.
	dragged string
	// showsHover is set if styles alone may answer the input.
	showsHover bool
}

// deliver gives the input and waits for the page. The error is why the page could not be followed after the input.
func (a action) deliver(ctx context.Context, tab *browser.Tab, update snapshot.Update) (settle.Delivery, settle.Outcome, error) {
	reads := func() []*wire.Pending {
		all := update.Reads()
		if a.readBack != nil {
			for _, field := range a.readBack() {
				all = append(all, field.readBackLater()...)
			}
		}
		return all
	}
	if a.input != nil {
		at := cmp.Or(a.at, new(aim))
		delivery, outcome, err := settle.Give(ctx, tab, at.presumed, a.input, reads()...)
		if delivery.Aimed != nil {
			at.learn(ctx, tab, *delivery.Aimed)
		}
		if delivery.IsWithheld {
			delivery = settle.Delivery{Err: errWithheld, IsRefused: true}
		} else if delivery.Err == nil && a.took != nil {
			delivery = settle.Delivery{Err: a.took()}
		}
		return delivery, outcome, err
	}

	watch, err := settle.Begin(ctx, tab, a.frames...)
	if err != nil {
		return settle.Delivery{Err: err, IsRefused: true}, settle.Outcome{}, nil
	}
	inputsBefore := tab.Inputs()
	delivery := settle.Delivery{Err: a.send(watch)}
	delivery.WentOut = delivery.Err != nil && tab.Inputs() > inputsBefore && !isRefusal(delivery.Err)
	if delivery.Err != nil && !delivery.WentOut {
		return delivery, settle.Outcome{}, nil
	}
	outcome, err := watch.Wait(ctx, settle.Cap, reads()...)
	return delivery, outcome, err
}

// isRefusal reports whether the page, or a check of ours, turned the input down before any of it had an effect.
func isRefusal(err error) bool {
	return fault.Is(err, fault.BadArgs, fault.NotFound, fault.Ambiguous, fault.StaleRef, fault.NotActionable)
}

func perform(ctx context.Context, tab *browser.Tab, a action) (*Report, error) {
	if err := snapshot.Baseline(ctx, tab); err != nil {
		return nil, err
	}
	update := snapshot.NewUpdate(tab)
	delivery, outcome, err := a.deliver(ctx, tab, update)
	report := &Report{Outcome: Done, Did: a.did}
	var failure error
	switch cause := delivery.Err; {
	case cause == nil, delivery.WentOut && fault.Is(cause, fault.DialogOpen):
	case delivery.IsRefused:
		return nil, cause
	case fault.Is(cause, fault.Timeout, fault.Cancelled, fault.TabClaimed, fault.PolicyDenied):
		// The call was cut off, and the page may have begun the input in that very moment.
		return nil, fault.New(fault.OutcomeUnknown, "the input was sent, but the page did not confirm it (%s). "+
			"Look before repeating it.", fault.From(cause).Code)
	case !delivery.WentOut:
		return nil, cause
	default:
		report = &Report{Outcome: Unknown}
		failure = fault.New(fault.OutcomeUnknown, "the page, or the way to it, went away as the input arrived, perhaps because of it. "+
			"Look before repeating it.")
	}

	if a.readBack != nil {
		for _, field := range a.readBack() {
			field.noteReadBack()
		}
	}
	if err == nil && outcome.Stopped == nil {
		report.Changes, err = update.Changes(ctx, a.dragged)
	}
	// A script that sets a field's value leaves no other trace, nor does :hover under a trusted pointer.
	outcome.Reacted = outcome.Reacted || report.Changes.AltersAControl() || (tab.Info().Advanced || a.showsHover) && !report.Changes.IsEmpty()
	if a.verify != nil && failure == nil {
		failure = a.verify(report, outcome)
	}
	report.Heard = outcome.Heard
	for _, text := range outcome.Passed {
		report.warn("Shown for a moment: " + reply.Quote(text, 200))
	}
	for _, text := range outcome.Again {
		report.warn("Shown again: " + reply.Quote(text, 200))
	}
	if len(outcome.Invalid) > 0 {
		report.warn("The browser found the form invalid: " + quoteAll(outcome.Invalid))
	}
	if len(report.Warnings) > 0 || report.Outcome == Unknown {
		a.ifNothing = ""
	}
	if report.Reacted {
		a.ifNothing = "" // Reading back has found the effect.
	}
	report.Reacted = report.Reacted || outcome.Reacted
	report.warn(aftermath(outcome, err, report.Changes, a.ifNothing))
	return report, failure
}

const starvedAdvice = "This page loaded before its tab was taken, so part of it may be waiting to be drawn. " +
	"If a result is missing, browser_wait_for wakes the tab for it."

// aftermath says what the changes alone do not. err is why the page could not be read after the action.
func aftermath(outcome settle.Outcome, err error, changes snapshot.Changes, ifNothing string) string {
	switch {
	case errors.Is(err, link.ErrDropped) || errors.Is(err, link.ErrUnsent):
		return "Then the link to the browser dropped, so what followed is not known."
	case fault.Is(err, fault.DialogOpen):
		return ""
	case err != nil:
		// The rest of the message is advice for a call that has done nothing yet.
		cause, _, _ := strings.Cut(fault.From(err).Message, ". ")
		return "What followed is not known: " + strings.TrimSuffix(cause, ".") + "."
	case fault.Is(outcome.Stopped, fault.TabGone):
		return "The tab has closed."
	case outcome.Stopped != nil:
		return "" // The notice of the dialog or the failed navigation tells it.
	case outcome.Unfinished != "":
		return "The page is still waiting for " + outcome.Unfinished + "."
	case outcome.GoesOn:
		return "The page is still making requests, one after another, so more may follow. browser_wait_for can wait for the result."
	case outcome.Starved && changes.IsEmpty() && !outcome.Noticed && !outcome.Reacted:
		return reply.Lines(ifNothing, starvedAdvice)
	case outcome.Starved && changes.IsEmpty() && !outcome.Noticed:
		return starvedAdvice
	case ifNothing == "":
		return ""
	case outcome.Unanswered && changes.IsEmpty() && !outcome.Noticed:
		return "Nothing has changed yet, but the page may be waiting for an answer, such as a WebSocket's or a worker's. " +
			"browser_wait_for can wait for the result."
	case !outcome.Reacted && !changes.IsEmpty():
		return "Nothing shows that the action caused these changes; the page may have made them by itself."
	case !outcome.Reacted && changes.IsInDoubt():
		return "Nothing shows that the action had an effect, unless it is what the page's own loop drew meanwhile."
	case !outcome.Reacted && outcome.Later:
		return "Nothing has changed yet, but the page set a timer. browser_wait_for can wait for the result."
	case !outcome.Reacted:
		return ifNothing
	case changes.IsEmpty() && !outcome.Noticed && outcome.Later:
		return "The page reacted, but its snapshot is the same. It set a timer, so a result may follow."
	case changes.IsEmpty() && !outcome.Noticed:
		return "The page reacted, but its snapshot is the same."
	}
	return ""
}

func (r *Report) warn(warning string) {
	if warning != "" {
		r.Warnings = append(r.Warnings, warning)
	}
}

func (r *Report) tellFocus(now target.Element) {
	r.Did += " The focus is now on " + now.String() + "."
	r.Reacted = true
}

// nothingChanged words the verdict on input that had no effect. A canvas or another window may have changed unseen, so
// it does not tell the agent to repeat the input.
func nothingChanged(tab *browser.Tab, advice string) string {
	const verdict = "Nothing changed in the page's content, storage or requests."
	if tab.Info().Advanced {
		return verdict
	}
	return verdict + " If something should have, " + advice + "; browser_advanced_mode sends real input."
}
