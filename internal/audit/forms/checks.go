// Package forms fills a page's forms with awkward data, and tells what the page and the browser make of it.
package forms

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"offstage/internal/audit/findings"
	"offstage/internal/audit/trial"
	"offstage/internal/diag/logs"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var (
	scriptRan = findings.Rule{ID: "input-runs-as-script", Severity: findings.Critical, Title: "What was typed ran as a script (cross-site scripting)",
		Fix: "Write input into the page as text, never as markup. The payload only set a marker."}
	becameMarkup = findings.Rule{
		ID: "input-becomes-markup", Severity: findings.Serious,
		Title: "What was typed became an element, though its script did not run",
		Fix:   "Write input into the page as text, never as markup.",
	}
	throws = findings.Rule{ID: "form-throws", Severity: findings.Serious, Title: "The form's script throws",
		Fix: "Have the handler cope with that input."}
	serverFails = findings.Rule{ID: "form-request-fails", Severity: findings.Serious, Title: "The form's request fails",
		Fix: "Have the server take that input, or refuse it with a 4xx status and a message."}
	silent = findings.Rule{ID: "silent-submit", Severity: findings.Serious, Title: "Submitting does nothing, and says nothing",
		Fix: "Send the form, or say what is wrong with it."}
	notRequired = findings.Rule{
		ID: "required-not-enforced", Severity: findings.Moderate,
		Title: "A form with an empty required field was sent, and nothing complained",
		Fix:   "Check required fields before sending, and on the server.",
	}
	blankPasses = findings.Rule{ID: "blank-accepted", Severity: findings.Minor, Title: "Spaces alone pass for a required field",
		Fix: "Trim the value before checking it."}
	truncated = findings.Rule{
		ID: "undeclared-limit", Severity: findings.Moderate,
		Title: "A field cuts its value at a limit that it does not declare",
		Fix:   "Give it a maxlength, or say what the limit is.",
	}
	overflows = findings.Rule{ID: "input-overflows", Severity: findings.Minor, Title: "The input makes the page scroll sideways",
		Fix: "Let text that is shown again wrap, as with overflow-wrap: anywhere."}
)

// Attempt is one form, filled by one recipe on a fresh load.
type Attempt struct {
	Recipe
	// Given has the value of each field that was filled, by the field's index. Refused are those that took none.
	Given   map[int]string
	Refused []int
	// States has each filled field's, before any submit.
	States map[int]wire.FieldState
	// Before is the page as it loaded, and After as it ended.
	Before, After wire.FormState
	// Flagged are the fields that the page marked invalid in the end.
	Flagged          []int
	Filling, Sending trial.Effects
	// Unsent is why a form that was to be submitted was not.
	Unsent string
	// Stopped is set if the browser's validation kept the form back, and Reacted if anything at all came of submitting.
	Stopped, Reacted bool
}

func (a Attempt) wasSubmitted() bool { return a.WillSubmit && a.Unsent == "" }

func (a Attempt) complaints() []string { return fresh(a.After.Complaints, a.Before.Complaints) }

// wasAccepted reports whether the form was sent, and neither side objected.
func (a Attempt) wasAccepted() bool {
	calls := a.Sending.Calls()
	isRefusal := func(r logs.Request) bool { return r.Outcome != logs.Answered || r.Status >= 400 }
	return len(calls) > 0 && !slices.ContainsFunc(calls, isRefusal) && len(a.complaints())+len(a.Flagged) == 0
}

func fresh(now, before []string) (quoted []string) {
	for _, text := range now {
		if !slices.Contains(before, text) {
			quoted = append(quoted, reply.Quote(text, 100))
		}
	}
	return quoted
}

func nameOf(f wire.FormField) string {
	return reply.Quote(cmp.Or(f.Element.Name, f.Name, f.Element.Tag), 40)
}

// tally has an element appear once under a rule, with every strategy that tripped it.
type tally struct {
	rule       findings.Rule
	ref        int
	detail     string
	strategies []string
}

// AddFindings adds a form's findings to the report, and a line for each attempt.
func AddFindings(report *findings.Report, form wire.Form, attempts []Attempt) {
	var tallies []*tally
	lines := []string{describe(form)}
	for _, a := range attempts {
		a.check(form, func(rule findings.Rule, ref int, detail string) {
			i := slices.IndexFunc(tallies, func(t *tally) bool { return t.rule == rule && t.ref == ref })
			if i < 0 {
				i, tallies = len(tallies), append(tallies, &tally{rule: rule, ref: ref, detail: detail})
			}
			tallies[i].strategies = append(tallies[i].strategies, string(a.Strategy))
		})
		a.account(report, form)
		lines = append(lines, fmt.Sprintf("  %s: %s.", a.Strategy, strings.Join(a.story(form), "; ")))
	}
	for _, t := range tallies {
		detail := strings.TrimSuffix("with "+strings.Join(t.strategies, " and ")+", "+t.detail, ", ")
		report.Add(t.rule, findings.AtRef(wire.MainFrame, t.ref, detail))
	}
	report.Note("%s", strings.Join(lines, "\n"))
}

func (a Attempt) check(form wire.Form, found func(rule findings.Rule, ref int, detail string)) {
	whole := cmp.Or(form.Submit, form.Element.Ref)
	for i, f := range form.Fields {
		given, isFilled := a.Given[i]
		switch {
		case slices.Contains(a.After.Ran, i):
			found(scriptRan, f.Element.Ref, "")
		case slices.Contains(a.After.Injected, i):
			found(becameMarkup, f.Element.Ref, "")
		}
		if kept := a.States[i].Kept; kept > 0 && f.Element.Control != wire.Toggle {
			found(truncated, f.Element.Ref, fmt.Sprintf("it kept %d of %d characters", kept, utf8.RuneCountInString(given)))
		}
		switch {
		case !f.Required || !isFilled || !a.wasAccepted():
		case a.Strategy == Empty:
			found(notRequired, f.Element.Ref, "")
		case a.Strategy == SpacesOnly && strings.TrimSpace(given) == "":
			found(blankPasses, f.Element.Ref, "")
		}
	}
	thrown, failures := slices.Concat(a.Filling.Thrown, a.Sending.Thrown), slices.Concat(a.Filling.Failures(), a.Sending.Failures())
	if len(thrown) > 0 {
		found(throws, form.Element.Ref, thrown[0])
	}
	if len(failures) > 0 {
		found(serverFails, whole, failures[0])
	}
	// A form that is waiting for its first word, as a search box is, may rightly ignore a submit without one.
	isBlank := (a.Strategy == Empty || a.Strategy == SpacesOnly) && !slices.ContainsFunc(form.Fields, func(f wire.FormField) bool { return f.Required })
	if a.wasSubmitted() && !a.Reacted && !a.Stopped && !isBlank && len(thrown)+len(a.complaints())+len(a.Flagged) == 0 {
		found(silent, whole, "no request was made, and nothing was shown")
	}
	if a.After.Overflows && !a.Before.Overflows && !a.Sending.Navigated {
		found(overflows, form.Element.Ref, "")
	}
}

// account says what the attempt did not try.
func (a Attempt) account(report *findings.Report, form wire.Form) {
	for _, i := range a.Refused {
		report.Gap("The field %s could not be filled with %s.", nameOf(form.Fields[i]), a.Strategy)
	}
	for i, f := range form.Fields {
		if _, isFilled := a.Given[i]; isFilled && a.Strategy == XSS && f.Element.Control == wire.TextField && !a.Fits(f, i) {
			report.Skip("No payload fits within the maxlength of %s.", nameOf(f))
		}
	}
	// Checkboxes and lists that have no form and no button act at once, so there is nothing to send.
	actsAtOnce := form.Action == "" && form.Submit == 0 && len(form.Fields) > 0 && !slices.ContainsFunc(form.Fields, func(f wire.FormField) bool {
		return f.Element.Control != wire.Toggle && f.Element.Control != wire.Select
	})
	wasHeldBack := a.Unsent != "" || a.Stopped || len(a.complaints())+len(a.Flagged) > 0
	if a.Strategy == Valid && a.WillSubmit && !actsAtOnce && len(a.Sending.Calls()) == 0 && wasHeldBack {
		report.Gap("Even the data guessed to be valid was not sent, so what the form does when it is sent was not tested.")
	}
}
