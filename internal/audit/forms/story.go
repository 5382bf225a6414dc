package forms

import (
	"cmp"
	"fmt"
	"strings"

	"offstage/internal/audit/findings"
	"offstage/internal/audit/trial"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const maxNamed = 4

// describe names a form, and each field that is left out, with why.
func describe(form wire.Form) string {
	var left []string
	for _, f := range form.Fields {
		if f.Unfillable != "" {
			left = append(left, reply.Quote(cmp.Or(f.Name, f.Element.Name, f.Element.Tag), 40)+" ("+f.Unfillable+")")
		}
	}
	text := fmt.Sprintf("Form %s, with %s to fill.", reply.Quote(form.Element.Tag, 60), reply.Count(len(form.Fields)-len(left), "field"))
	if len(left) > 0 {
		text += " Left out: " + findings.Some(left, 12) + "."
	}
	return text
}

// story tells an attempt clause by clause. After a submit it also tells what did not happen: a form that silently does
// nothing looks just like one that worked.
func (a Attempt) story(form wire.Form) []string {
	clauses := []string{fmt.Sprintf("filled %d", len(a.Given))}
	add := func(lead string, items []string) {
		if len(items) > 0 {
			clauses = append(clauses, lead+findings.Some(items, maxNamed))
		}
	}
	var invalid, flagged, calls []string
	for i, f := range form.Fields {
		if message := a.States[i].Invalid; message != "" {
			invalid = append(invalid, nameOf(f)+": "+reply.Quote(message, 70))
		}
	}
	for _, i := range a.Flagged {
		flagged = append(flagged, nameOf(form.Fields[i]))
	}
	for _, request := range a.Filling.Calls() {
		calls = append(calls, trial.Brief(request))
	}
	add("filling alone requested ", calls)
	add("the browser finds invalid ", invalid)
	add("the page marks invalid ", flagged)
	said := append(a.complaints(), fresh(a.After.Notices, a.Before.Notices)...)
	add("the page says ", said)
	switch sent := a.Sending.Calls(); {
	case !a.WillSubmit:
		return clauses
	case a.Unsent != "":
		return append(clauses, "not submitted, since "+a.Unsent)
	case len(sent) > 0:
		clauses = append(clauses, "submitting requested "+trial.Brief(sent[0]))
	case a.Stopped:
		clauses = append(clauses, "the browser stopped the submit, so no request was made")
	default:
		clauses = append(clauses, "submitted, and no request was made")
	}
	if len(a.Sending.Events) > 0 {
		return append(clauses, "it "+strings.Join(a.Sending.Events, ", "))
	}
	if len(said)+len(flagged) == 0 && !a.Stopped {
		clauses = append(clauses, "the page showed no new message")
	}
	return clauses
}
