package forms

import (
	"context"
	"maps"
	"slices"

	"offstage/internal/audit/trial"
	"offstage/internal/browser"
	"offstage/internal/page/act"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

func (a *Attempt) run(ctx context.Context, tab *browser.Tab, form wire.Form) (err error) {
	if a.Before, _, err = a.read(ctx, tab, form); err != nil {
		return err
	}
	if a.Filling, err = trial.Do(ctx, tab, func(ctx context.Context) error { return a.fill(ctx, tab, form) }); err != nil {
		return err
	}
	var last map[int]wire.FieldState
	if a.After, a.States, err = a.read(ctx, tab, form); err != nil {
		return err
	}
	if last = a.States; a.WillSubmit {
		filled := a.After
		if a.Sending, err = trial.Do(ctx, tab, func(ctx context.Context) error { return a.submit(ctx, tab, form) }); err != nil {
			return err
		}
		a.Reacted = a.Reacted || len(a.Sending.Events)+len(a.Sending.Requests) > 0
		// A request that failed leaves Chrome's own page, which cannot be read, and is a finding already.
		if a.After, last, err = a.read(ctx, tab, form); err != nil && len(a.Sending.Failures()) == 0 {
			return err
		}
		a.After.Ran, a.After.Injected = append(a.After.Ran, filled.Ran...), append(a.After.Injected, filled.Injected...)
	}
	for _, i := range slices.Sorted(maps.Keys(last)) {
		if last[i].Flagged {
			a.Flagged = append(a.Flagged, i)
		}
	}
	return nil
}

func (a *Attempt) fill(ctx context.Context, tab *browser.Tab, form wire.Form) error {
	var entries []act.Entry
	var indexes []int
	for i, f := range form.Fields[:min(len(form.Fields), maxFields)] {
		if value, ok := a.Value(form.Fields, i); ok {
			entries = append(entries, act.Entry{Target: target.Ref(wire.MainFrame, f.Element.Ref), Values: []string{value}})
			indexes = append(indexes, i)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	filled, err := act.FillForm(ctx, tab, entries)
	if filled == nil || len(filled.Fields) < len(entries) {
		return err
	}
	for n, i := range indexes {
		// A field that drops what it does not like, as a mask does, has been tried all the same.
		if filled.Fields[n].WasReached() {
			a.Given[i] = entries[n].Values[0]
		} else {
			a.Refused = append(a.Refused, i)
		}
	}
	return nil
}

func (a *Attempt) submit(ctx context.Context, tab *browser.Tab, form wire.Form) (err error) {
	var sent *act.Report
	typed := slices.IndexFunc(form.Fields, func(f wire.FormField) bool {
		return f.Unfillable == "" && f.Element.Control == wire.TextField && f.Type != "textarea"
	})
	switch {
	case form.Submit != 0:
		button := target.Ref(wire.MainFrame, form.Submit)
		if found, _ := wire.Query.In(ctx, tab, wire.MainFrame, wire.Selector{Ref: form.Submit}); found.Total == 1 && found.Elements[0].Disabled {
			a.Unsent = "its button is disabled"
			return nil
		}
		sent, err = act.Click(ctx, tab, act.Place{Target: button}, act.Clicking{})
	case form.Action != "" && typed >= 0:
		sent, err = act.Press(ctx, tab, "Enter", target.Ref(wire.MainFrame, form.Fields[typed].Element.Ref), "")
	default:
		a.Unsent = "it has no button that says that it sends"
	}
	if sent == nil {
		return err
	}
	// Being submitted counts as a reaction elsewhere. Here the page must show something for it.
	a.Reacted, a.Stopped = !sent.Changes.IsEmpty() || len(sent.Heard.Passed) > 0, len(sent.Heard.Invalid) > 0
	return nil
}

// read gives the state of each filled field by its index.
func (a *Attempt) read(ctx context.Context, tab *browser.Tab, form wire.Form) (wire.FormState, map[int]wire.FieldState, error) {
	query := wire.FormQuery{Mark: a.Mark}
	for i, value := range a.Given {
		query.Given = append(query.Given, wire.Expectation{Ref: form.Fields[i].Element.Ref, Values: []string{value}})
	}
	state, err := wire.ReadForm.In(ctx, tab, wire.MainFrame, query)
	byIndex := map[int]wire.FieldState{}
	for _, field := range state.Fields {
		byIndex[slices.IndexFunc(form.Fields, func(f wire.FormField) bool { return f.Element.Ref == field.Ref })] = field
	}
	return state, byIndex, err
}
