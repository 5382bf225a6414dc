package tools

import (
	"cmp"
	"context"
	"slices"
	"time"

	"offstage/internal/audit/clicks"
	"offstage/internal/audit/findings"
	"offstage/internal/audit/forms"
	"offstage/internal/audit/rtl"
	"offstage/internal/audit/trial"
	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/scratch"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

// partArgs narrow an audit that loads the page anew, where the agent's refs mean nothing.
type partArgs struct {
	pageArgs
	Target string `json:"target,omitzero" doc:"CSS" help:"A CSS selector of the only part to audit"`
}

func (a partArgs) Check() error { return cmp.Or(a.pageArgs.Check(), checkCSS("target", a.Target)) }

func checkCSS(name, text string) error {
	if parsed, _ := target.Parse(text); text != "" && (parsed.Selector.CSS == "" || parsed.Selector.Inner != nil) {
		return badArgs("%s is %s, but this audit loads the page anew. Give a CSS selector.", name, parsed)
	}
	return nil
}

func (a partArgs) scope(exclude string) (scope wire.AuditScope) {
	if a.Target != "" {
		scope.Include = []string{a.Target}
	}
	if exclude != "" {
		scope.Exclude = []string{exclude}
	}
	return scope
}

// tryOut gives an audit a copy of the page that it leaves untouched, and on which its findings are numbered.
func (a partArgs) tryOut(
	ctx context.Context, call dispatch.Call, audit func(context.Context, *browser.Tab, scratch.Options) (*findings.Report, error),
) (result reply.Result, err error) {
	page, _ := a.copied() // Check has refused what cannot be read.
	err = trial.Run(ctx, call.Tab, page, func(ctx context.Context, idle *browser.Tab) error {
		report, err := audit(ctx, idle, page)
		if err == nil {
			result, err = presentation{picture: true}.present(ctx, call, idle, report)
		}
		return err
	})
	return result, err
}

type formsArgs struct {
	partArgs
	Strategies []forms.Strategy `json:"strategies,omitzero" range:"1,9" enum:"valid,empty,maxlength,special_chars,rtl_arabic,numbers_only,spaces_only,boundary,xss"`
	Submit     bool             `json:"submit,omitzero" doc:"Also send each form"`
}

func (formsArgs) Help() map[string]string {
	return map[string]string{"strategies": "The kinds of data to try. Default: valid, empty, special_chars, rtl_arabic"}
}

func (a formsArgs) strategies() []forms.Strategy {
	if a.Strategies == nil {
		return forms.Defaults
	}
	return slices.Compact(slices.Clone(a.Strategies))
}

var auditForms = dispatch.Spec[formsArgs]{
	Name: "audit_forms",
	Doc: "Fill forms with awkward data, each strategy on a fresh load, and report validation, truncation, " +
		"errors and injected script. Can change data: local sites only.",
	Traits: dispatch.Check[formsArgs],
	Effect: dispatch.Destroys,
	Tab:    dispatch.Opened,
	ExtraTimeout: func(a formsArgs, s config.Settings) time.Duration {
		return time.Duration(1+forms.MaxForms*len(a.strategies()))*a.loading(s) + screenshot.StitchTime
	},
	Returns: []reply.Result{&findings.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a formsArgs) (reply.Result, error) {
		return a.tryOut(ctx, call, func(ctx context.Context, idle *browser.Tab, page scratch.Options) (*findings.Report, error) {
			return forms.Audit(ctx, call.Tab, idle, forms.Options{Page: page, Scope: a.scope(""), Strategies: a.strategies(), Submit: a.Submit})
		})
	},
}

type deadClicksArgs struct {
	partArgs
	Exclude     string `json:"exclude,omitzero" doc:"CSS; never clicked" help:"A CSS selector of what must not be clicked"`
	MaxElements int    `json:"maxElements,omitzero" range:"1,200" help:"The most elements to click. Default 40"`
	SettleMs    int    `json:"settleMs,omitzero" range:"1,10000" doc:"Least wait for a reaction. Default 300"`
}

func (a deadClicksArgs) Check() error {
	return cmp.Or(a.partArgs.Check(), checkCSS("exclude", a.Exclude))
}

var auditDeadClicks = dispatch.Spec[deadClicksArgs]{
	Name:   "audit_dead_clicks",
	Doc:    "Click all that looks clickable, and report what does nothing or breaks. Can delete data: local sites only.",
	Traits: dispatch.Check[deadClicksArgs],
	Effect: dispatch.Destroys,
	Tab:    dispatch.Opened,
	ExtraTimeout: func(a deadClicksArgs, s config.Settings) time.Duration {
		// A click that does anything is followed by a fresh load, which in a large application takes most of the time.
		each := a.loading(s) + 5*settle.Cap + 2*timing.Ms(a.SettleMs)
		return a.loading(s) + time.Duration(cmp.Or(a.MaxElements, clicks.DefaultElements))*each + screenshot.StitchTime
	},
	Returns: []reply.Result{&findings.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a deadClicksArgs) (reply.Result, error) {
		return a.tryOut(ctx, call, func(ctx context.Context, idle *browser.Tab, page scratch.Options) (*findings.Report, error) {
			return clicks.Sweep(ctx, call.Tab, idle, clicks.Options{
				Page: page, Scope: a.scope(a.Exclude), MaxElements: a.MaxElements, Settle: timing.Ms(a.SettleMs),
			})
		})
	},
}

type rtlArgs struct {
	partArgs
	Exclude      string `json:"exclude,omitzero" doc:"CSS" help:"A CSS selector of parts to leave out"`
	Trigger      string `json:"trigger,omitzero" doc:"attribute (default), class:NAME, locale:ar or the RTL page's URL"`
	InjectArabic *bool  `json:"injectArabic,omitzero" doc:"Default true" help:"Replace the text with Arabic letters. Default true"`
}

func (a rtlArgs) Check() error {
	_, err := rtl.ParseTrigger(a.Trigger)
	return cmp.Or(a.partArgs.Check(), checkCSS("exclude", a.Exclude), err)
}

var auditRTL = dispatch.Spec[rtlArgs]{
	Name:         "audit_rtl",
	Doc:          "Load the page in both directions, and report what failed to mirror.",
	Traits:       dispatch.Check[rtlArgs],
	Tab:          dispatch.Opened,
	ExtraTimeout: func(a rtlArgs, s config.Settings) time.Duration { return 2*a.loading(s) + screenshot.StitchTime },
	Returns:      []reply.Result{&findings.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a rtlArgs) (result reply.Result, err error) {
		options := rtl.Options{Scope: a.scope(a.Exclude), Arabic: !isOff(a.InjectArabic)}
		// Check has refused what cannot be read.
		options.Page, _ = a.copied()
		options.Trigger, _ = rtl.ParseTrigger(a.Trigger)
		err = rtl.Audit(ctx, call.Tab, options, func(ctx context.Context, tab *browser.Tab, report *findings.Report) (err error) {
			result, err = presentation{picture: true}.present(ctx, call, tab, report)
			return err
		})
		return result, err
	},
}
