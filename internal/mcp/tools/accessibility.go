package tools

import (
	"cmp"
	"context"
	"slices"
	"time"

	"offstage/internal/audit/a11y"
	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
)

type accessibilityArgs struct {
	pageArgs
	Checks []string `json:"checks,omitzero" enum:"axe,keyboard,screenReader,matrix" range:"1,4" doc:"Default axe"`
	a11y.Options
	Variants    []string `json:"variants,omitzero" range:"1,12" doc:"For matrix: a device, 390x844, dark, forcedColors, reducedMotion, zoom200; join with +"`
	MaxElements int      `json:"maxElements,omitzero" range:"1,10000" doc:"Tab stops or names to check"`
	Annotate    bool     `json:"annotate,omitzero" doc:"Add a numbered picture"`
	reportArgs
	reply.Paging
}

func (accessibilityArgs) Help() map[string]string {
	return map[string]string{"limit": "The most rules on a page of the report. Default 20"}
}

func (a accessibilityArgs) runs(check string) bool {
	return slices.Contains(a.Checks, check) || a.Checks == nil && check == "axe"
}

func (a accessibilityArgs) Check() error {
	if a.Variants != nil && !a.runs("matrix") {
		return badArgs("variants go with the check matrix. Add it to checks.")
	}
	_, badRules := a.Rules()
	_, badVariants := a11y.ParseVariants(a.Variants)
	return cmp.Or(a.pageArgs.Check(), badRules, badVariants)
}

var auditAccessibility = dispatch.Spec[accessibilityArgs]{
	Name: "audit_accessibility",
	Doc: "Find accessibility barriers, worst first. axe: axe-core in every frame. keyboard: real Tab presses. " +
		"screenReader: names and reading order. " +
		"matrix: axe on other screens and themes. No result proves a page accessible.",
	Traits: dispatch.Check[accessibilityArgs],
	Tab:    dispatch.Opened,
	Prompt: &accessibilityReview,
	// A page may save as a key is pressed, or as a field is left.
	AllowedInReadOnly: func(a accessibilityArgs) bool { return !a.runs("keyboard") },
	ExtraTimeout: func(a accessibilityArgs, s config.Settings) time.Duration {
		variants, _ := a11y.ParseVariants(a.Variants)
		takes := a.loading(s) + a11y.ScanTime + screenshot.StitchTime
		if a.runs("keyboard") {
			takes += a.loading(s) + time.Duration(cmp.Or(a.MaxElements, a11y.DefaultStops))*time.Second
		}
		if a.runs("matrix") {
			takes += time.Duration(1+len(variants)) * (a.loading(s) + a11y.ScanTime)
		}
		return takes
	},
	Returns: []reply.Result{&findings.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a accessibilityArgs) (reply.Result, error) {
		return a.audit(ctx, call, "audit_accessibility")
	},
}

func (a accessibilityArgs) audit(ctx context.Context, call dispatch.Call, name string) (result reply.Result, err error) {
	shown, err := a.presentation(call.Files)
	if err != nil {
		return nil, err
	}
	shown.Paging, shown.picture = &a.Paging, a.Annotate
	report := &findings.Report{Tool: name, Options: struct {
		Checks []string `json:"checks,omitzero"`
		a11y.Options
	}{a.Checks, a.Options}}
	err = a.look(ctx, call, func(ctx context.Context, tab *browser.Tab) error {
		for _, check := range []string{"axe", "matrix", "screenReader", "keyboard"} {
			if !a.runs(check) {
				continue
			}
			found, err := a.check(ctx, tab, check)
			if err != nil && (len(a.Checks) < 2 || ctx.Err() != nil || isMistake(err)) {
				return err
			}
			if err != nil {
				report.Gap("The check %s: %v", check, err)
				continue
			}
			a11y.Combine(report, found)
		}
		report.Note(a11y.Caveat)
		result, err = shown.present(ctx, call, tab, report)
		return err
	})
	return result, err
}

// isMistake reports whether the arguments are at fault, and not the page or the browser.
func isMistake(err error) bool { return fault.Is(err, fault.BadArgs, fault.NotFound) }

// check runs one check on the page in tab, or on copies of it.
func (a accessibilityArgs) check(ctx context.Context, tab *browser.Tab, check string) (found *findings.Report, err error) {
	page, _ := a.copied() // Check has refused what cannot be read.
	switch check {
	case "axe":
		return a11y.Scan(ctx, tab, a.Options)
	case "screenReader":
		return a11y.ScreenReader(ctx, tab, a.Scope(), a11y.Limit(a.MaxElements))
	case "matrix":
		variants, _ := a11y.ParseVariants(a.Variants)
		if found, err = a11y.Matrix(ctx, tab, page, variants, a.Options); err == nil && scratch.OpenDialogs(ctx, tab, scratch.AnyDialog) != nil {
			err = scratch.Run(ctx, tab, page, func(ctx context.Context, copied *browser.Tab) error {
				accountForDialogs(found, scratch.LostDialogs(ctx, tab, copied, scratch.AnyDialog))
				return nil
			})
		}
	default:
		return a.keyboard(ctx, tab, page)
	}
	if err != nil {
		return nil, err
	}
	return onFreshLoad(found, check), nil
}

// keyboard walks a copy of the page. A modal dialog that only the tab itself has is walked there, since the focus cannot leave it.
func (a accessibilityArgs) keyboard(ctx context.Context, tab *browser.Tab, page scratch.Options) (found *findings.Report, err error) {
	var lost, modal []string
	err = scratch.Run(ctx, tab, page, func(ctx context.Context, copied *browser.Tab) (err error) {
		lost, modal = scratch.LostDialogs(ctx, tab, copied, scratch.AnyDialog), scratch.LostDialogs(ctx, tab, copied, scratch.ModalDialog)
		if len(modal) > 0 && len(a.Scope().Include) > 0 {
			found = &findings.Report{} // The parts that were asked for may be in the dialog alone.
			return nil
		}
		found, err = a11y.Keyboard(ctx, copied, a.Scope(), a11y.Limit(a.MaxElements))
		found = onFreshLoad(cmp.Or(found, &findings.Report{}), "keyboard")
		return err
	})
	if err != nil {
		return nil, err
	}
	accountForDialogs(found, slices.DeleteFunc(lost, func(name string) bool { return slices.Contains(modal, name) }))
	if len(modal) == 0 {
		return found, nil
	}
	if _, err := tab.Wake(ctx, browser.Draw); err != nil {
		return nil, err
	}
	inDialog, err := a11y.Keyboard(ctx, tab, a.Scope(), a11y.Limit(a.MaxElements))
	if err != nil {
		return nil, err
	}
	// What passed behind the dialog may have failed in it.
	found.Passed = slices.DeleteFunc(found.Passed, func(what string) bool { return !slices.Contains(inDialog.Passed, what) })
	inDialog.Passed = nil
	inDialog.Gaps = slices.DeleteFunc(inDialog.Gaps, func(gap string) bool { return gap == a11y.BehindDialog }) // The copy had those.
	inDialog.Note("The open %s was walked in this tab, since a fresh load does not have it.", modal[0])
	a11y.Combine(found, inDialog)
	return found, nil
}

func onFreshLoad(found *findings.Report, check string) *findings.Report {
	found.ForgetRefs()
	found.Note("The %s check ran on a fresh load in a scratch tab, so its elements have no refs.", check)
	return found
}
