package tools

import (
	"cmp"
	"context"
	"regexp"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/emulate"
	"offstage/internal/page/navigate"
	"offstage/internal/page/scratch"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/visual/compare"
	"offstage/internal/visual/screenshot"
)

const currentPage = "current"

type compareArgs struct {
	A              string   `json:"a" doc:"A URL, current, or a png, jpg or webp file"`
	B              string   `json:"b,omitzero" doc:"The same. Default: current" help:"The other side, in the same forms. Default: current"`
	Tolerance      *float64 `json:"tolerance,omitzero" range:"0,1" doc:"Share of pixels that may differ. Default 0"`
	FullPage       bool     `json:"fullPage,omitzero" help:"Compare whole pages instead of viewports"`
	Target         string   `json:"target,omitzero" help:"Compare only this element"`
	Mask           []string `json:"mask,omitzero" range:"1,50" doc:"Targets or x,y,width,height to ignore"`
	UpdateBaseline bool     `json:"updateBaseline,omitzero" doc:"Write the page to the file instead"`
	pageArgs
}

func (compareArgs) Help() map[string]string {
	return map[string]string{"url": "Load this page as the side that is current"}
}

// otherPicture is a file that would otherwise be taken for an address, as shots/home.gif would.
var otherPicture = regexp.MustCompile(`(?i)^[^:]*\.(avif|bmp|gif|heic|pdf|svg|tiff?)$`)

func isPicture(side string) bool {
	return imaging.FormatOf(side) != "" && !strings.Contains(side, "://")
}

func (a compareArgs) sides() [2]string { return [2]string{a.A, cmp.Or(a.B, currentPage)} }

func (a compareArgs) masks() ([]compare.Mask, error) {
	return parseAll(a.Mask, func(text string) (mask compare.Mask, err error) {
		if mask.Text = text; strings.IndexAny(text, "-0123456789") == 0 {
			mask.Area, err = parseRegion(text)
		} else {
			mask.Target, err = target.Parse(text)
		}
		return mask, err
	})
}

func (a compareArgs) Check() error {
	sides := a.sides()
	for _, side := range sides {
		if _, err := navigate.Address(side); err != nil && side != currentPage && !isPicture(side) || otherPicture.MatchString(side) {
			return badArgs("%s is not a URL, current, or a file that ends in .png, .jpg or .webp.", reply.Quote(side, 200))
		}
	}
	switch {
	case sides == [2]string{currentPage, currentPage}:
		return badArgs("both sides are the current page, which always equals itself. Give a URL or a file for one.")
	case a.UpdateBaseline && isPicture(sides[0]) == isPicture(sides[1]):
		return badArgs("updateBaseline writes a page to a file. Give one of each.")
	}
	_, err := a.masks()
	return cmp.Or(err, a.pageArgs.Check())
}

var compareTool = dispatch.Spec[compareArgs]{
	Name: "browser_compare",
	Doc: "Compare two pages, or a page and a baseline picture: PASS, FAIL or BLOCKED, " +
		"with the regions that differ and an overlay. Anti-aliasing is ignored.",
	Traits:            dispatch.Check[compareArgs],
	Effect:            dispatch.Arranges,
	AllowedInReadOnly: func(a compareArgs) bool { return !a.UpdateBaseline },
	Tab:               dispatch.Opened,
	NeedsNoTab:        func(a compareArgs) bool { return isPicture(a.A) && isPicture(a.B) },
	ExtraTimeout: func(a compareArgs, s config.Settings) time.Duration {
		return 2 * (a.loading(s) + 3*screenshot.StallTime + 4*screenshot.StitchTime + 2*compare.RestTime)
	},
	Returns: []reply.Result{&compare.Comparison{}, compare.Baseline{}},
	Run:     comparePictures,
}

func comparePictures(ctx context.Context, call dispatch.Call, a compareArgs) (reply.Result, error) {
	masks, err := a.masks()
	if err != nil {
		return nil, err
	}
	names, sides := a.sides(), [2]*compare.Side{}
	for i, name := range names {
		if isPicture(name) && !a.UpdateBaseline {
			if sides[i], err = compare.Load(call.Files, name); err != nil {
				return compare.Blocked(fault.From(err).Message + " To make it the page's baseline, pass updateBaseline."), nil
			}
		}
	}
	// The current page goes first, so that a URL can be loaded at its size. An emulated size, with its scale, is inherited.
	order := []int{0, 1}
	if names[1] == currentPage {
		order = []int{1, 0}
	}
	for _, i := range order {
		if isPicture(names[i]) {
			continue
		}
		if other := sides[1-i]; other != nil && emulate.Of(call.Tab).Size() == (emulate.Viewport{}) {
			a.Viewport = cmp.Or(a.Viewport, other.Viewport)
		}
		if sides[i], err = a.captureSide(ctx, call, names[i], masks, sides[1-i]); err != nil {
			return nil, err
		}
		if a.UpdateBaseline {
			return sides[i].SaveAs(call.Files, names[1-i])
		}
	}
	comparison, err := compare.Sides(sides[0], sides[1], masks, a.Tolerance, call.Files)
	if err == nil && call.Tab != nil {
		comparison.Browser = call.Tab.Browser().Profile().Browser
	}
	return comparison, err
}

// captureSide takes the other side too, which is nil if it is yet to come.
func (a compareArgs) captureSide(
	ctx context.Context, call dispatch.Call, name string, masks []compare.Mask, other *compare.Side,
) (side *compare.Side, err error) {
	visit := a.look
	if name != currentPage {
		a.URL = name
		visit = a.inCopy
	}
	err = visit(ctx, call, func(ctx context.Context, tab *browser.Tab) (err error) {
		framing := compare.Framing{FullPage: a.FullPage, Masks: masks}
		if a.Target != "" {
			if framing.Target, err = visibleElement(ctx, tab, a.Target); err != nil {
				return err
			}
		}
		for _, dialog := range scratch.LostDialogs(ctx, call.Tab, tab, scratch.AnyDialog) {
			reply.Note(ctx, "The open %s is not in the fresh load that was captured.", dialog)
		}
		if other != nil && other.Viewport == "" {
			side, err = compare.CaptureLike(ctx, tab, framing, other)
		} else {
			side, err = compare.CaptureAtRest(ctx, tab, framing)
		}
		return err
	})
	return side, err
}

var screenshotSection = dispatch.Section{
	Name: "screenshot",
	Prepare: func(ctx context.Context, call dispatch.Call) func(context.Context) (reply.Result, error) {
		before, errBefore := screenshot.Take(ctx, call.Tab, screenshot.Request{})
		return func(ctx context.Context) (reply.Result, error) {
			after, err := screenshot.Take(ctx, call.Tab, screenshot.Request{})
			switch {
			case err != nil:
				return nil, err
			case errBefore != nil: // As for a tab that was blank.
				return after.Show(imaging.Encoding{})
			}
			return compare.Changed(before, after)
		}
	},
}
