package tools

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/emulate"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/visual/inspect"
	"offstage/internal/visual/responsive"
	"offstage/internal/visual/screenshot"
)

type inspectArgs struct {
	Targets []string `json:"targets,omitzero" range:"1,12" help:"The elements to measure"`
	Styles  []string `json:"styles,omitzero" range:"1,20" doc:"CSS properties to trace to their rule and stylesheet"`
	Target  string   `json:"target,omitzero" doc:"The inventory's scope" help:"Without targets: take the inventory of this element only"`
	pageArgs
}

// targets takes a lone target with styles as the element to measure, which is all that it can mean.
func (a inspectArgs) targets() ([]target.Target, error) {
	if len(a.Targets) == 0 && len(a.Styles) > 0 && a.Target != "" {
		return parseAll([]string{a.Target}, target.Parse)
	}
	return parseAll(a.Targets, target.Parse)
}

func (a inspectArgs) Check() error {
	targets, err := a.targets()
	switch {
	case len(a.Targets) > 0 && a.Target != "":
		return badArgs("target is the scope of the inventory. Put every element to measure in targets.")
	case len(a.Styles) > 0 && len(targets) == 0 && err == nil:
		return badArgs("styles are traced for the elements in targets. Give some.")
	}
	return cmp.Or(err, a.pageArgs.Check())
}

var inspectTool = dispatch.Spec[inspectArgs]{
	Name: "browser_inspect",
	Doc: "Measure targets as drawn, with a numbered picture: box, clipping, font, colours, contrast, spacing, " +
		"layout against parent and sibling, and component with its line. " +
		"Without targets: every font, colour and spacing in use, counted.",
	Tab:          dispatch.Opened,
	ExtraTimeout: func(a inspectArgs, s config.Settings) time.Duration { return a.loading(s) + screenshot.StitchTime },
	Returns:      []reply.Result{&inspect.Inspection{}, inspect.Inventory{}},
	Run: func(ctx context.Context, call dispatch.Call, a inspectArgs) (result reply.Result, err error) {
		targets, err := a.targets()
		if err != nil {
			return nil, err
		}
		err = a.look(ctx, call, func(ctx context.Context, tab *browser.Tab) (err error) {
			if len(targets) > 0 {
				result, err = inspect.Targets(ctx, tab, targets, a.Styles, tab == call.Tab)
				return err
			}
			within, err := resolveOptional(ctx, tab, a.Target)
			if err == nil {
				result, err = inspect.TakeInventory(ctx, tab, within)
			}
			return err
		})
		return result, err
	},
}

type responsiveArgs struct {
	Viewports []string `json:"viewports,omitzero" range:"1,8" doc:"Sizes or device names. Default: mobile, tablet, 1440x900"`
	pageArgs
}

func (responsiveArgs) Help() map[string]string {
	return map[string]string{"viewport": "One more size, or the only one without viewports"}
}

func (a responsiveArgs) viewports() ([]emulate.Viewport, error) {
	names := a.Viewports
	if a.Viewport != "" {
		names = append(names, a.Viewport)
	}
	if len(names) == 0 {
		names = []string{"mobile", "tablet", "1440x900"}
	}
	return parseAll(names, emulate.ParseViewport)
}

func (a responsiveArgs) Check() error {
	_, err := a.viewports()
	return cmp.Or(err, a.pageArgs.Check())
}

var responsiveTool = dispatch.Spec[responsiveArgs]{
	Name: "browser_responsive",
	Doc:  "Load the page afresh at several sizes, show them side by side, and name the element behind any horizontal overflow.",
	Tab:  dispatch.Opened,
	ExtraTimeout: func(a responsiveArgs, s config.Settings) time.Duration {
		return time.Duration(len(a.Viewports)/responsive.AtOnce+1) * (a.loading(s) + 3*screenshot.StallTime)
	},
	Returns: []reply.Result{&responsive.Survey{}},
	Run: func(ctx context.Context, call dispatch.Call, a responsiveArgs) (reply.Result, error) {
		viewports, errSizes := a.viewports()
		page, err := a.copied()
		if err = cmp.Or(errSizes, err); err != nil {
			return nil, err
		}
		return responsive.Run(ctx, call.Tab, page, viewports)
	},
}

func parseAll[T any](texts []string, parse func(string) (T, error)) ([]T, error) {
	parsed := make([]T, len(texts))
	for i, text := range texts {
		var err error
		if parsed[i], err = parse(text); err != nil {
			return nil, err
		}
	}
	return parsed, nil
}
