package forms

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strings"

	"offstage/internal/audit/findings"
	"offstage/internal/audit/trial"
	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// The most forms on a page, and fields in a form, that are filled.
const (
	MaxForms  = 5
	maxFields = 60
)

// Options are which forms to fill, and with what.
type Options struct {
	Page       scratch.Options
	Scope      wire.AuditScope
	Strategies []Strategy
	Submit     bool
}

// Audit tries the forms of the page in idle, which is a scratch copy of source. Each attempt has a load of its own: a
// form that was filled and then emptied is not one that was always empty.
func Audit(ctx context.Context, source, idle *browser.Tab, options Options) (*findings.Report, error) {
	found, err := find(ctx, idle, options.Scope)
	if err != nil {
		return nil, err
	}
	if len(found.Forms) == 0 {
		return nil, fault.New(fault.NotFound, "there is no field to fill, so nothing was checked. "+
			"Give waitFor if the form comes late, or a frame's own address if it is in one.")
	}
	report := &findings.Report{Tool: "audit_forms"}
	if found.Frames > 0 {
		report.Gap("Any form in %s was not filled. Audit a frame by its own address.", reply.Count(found.Frames, "frame"))
	}
	if len(found.Forms) > MaxForms {
		report.Gap("Only the first %d of %d forms were filled. Give a target for another.", MaxForms, len(found.Forms))
		found.Forms = found.Forms[:MaxForms]
	}
	if !options.Submit {
		report.Skip("Submitting, which submit turns on.")
	}
	return report, trial.Open(ctx, source, options.Page, func(ctx context.Context, bench trial.Bench) error {
		for n := range found.Forms {
			AddFindings(report, found.Forms[n], options.try(ctx, bench, report, found.Forms, n))
		}
		return ctx.Err()
	})
}

// try makes an attempt on the nth form for each strategy.
func (o Options) try(ctx context.Context, bench trial.Bench, report *findings.Report, forms []wire.Form, n int) (attempts []Attempt) {
	form, willSubmit := forms[n], o.Submit
	if len(form.Fields) > maxFields {
		report.Gap("Only the first %d of a form's %d fields were filled.", maxFields, len(form.Fields))
	}
	if willSubmit && strings.HasPrefix(form.Action, "http") && trial.Check(bench.Tab, form.Action) != nil {
		willSubmit = false
		report.Skip("A form that is sent to %s was only filled: that site is not one for testing.", reply.URL(form.Action))
	}
	for i, strategy := range o.Strategies {
		reply.Progress(ctx, n*len(o.Strategies)+i, len(forms)*len(o.Strategies), string(strategy))
		recipe := Recipe{Strategy: strategy, WillSubmit: willSubmit, Mark: "~" + strings.ToLower(rand.Text()[:4]) + "_"}
		attempt := Attempt{Recipe: recipe, Given: map[int]string{}}
		var again wire.Forms
		err := bench.Load(ctx)
		if err == nil {
			again, err = find(ctx, bench.Tab, o.Scope)
		}
		if err == nil && (len(again.Forms) <= n || len(again.Forms[n].Fields) != len(form.Fields)) {
			err = errors.New("the form was not the same after a reload.")
		}
		if err == nil {
			err = attempt.run(ctx, bench.Tab, again.Forms[n])
		}
		if err != nil {
			report.Gap("The strategy %s could not be tried: %s", strategy, fault.From(err).Message)
			continue
		}
		attempts = append(attempts, attempt)
	}
	return attempts
}

// find leaves out the forms with nothing to fill, such as a button that signs out.
func find(ctx context.Context, tab *browser.Tab, scope wire.AuditScope) (wire.Forms, error) {
	found, err := wire.FindForms.In(ctx, tab, wire.MainFrame, scope)
	found.Forms = slices.DeleteFunc(found.Forms, func(form wire.Form) bool {
		return !slices.ContainsFunc(form.Fields, func(f wire.FormField) bool { return f.Unfillable == "" })
	})
	return found, err
}
