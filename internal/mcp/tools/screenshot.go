package tools

import (
	"cmp"
	"context"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/imaging"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/emulate"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/timing"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

const (
	pdf               = "pdf"
	defaultIntervalMs = 250
)

type screenshotArgs struct {
	Target     string `json:"target,omitzero" doc:"One element: far cheaper than the page"`
	Region     string `json:"region,omitzero" doc:"x,y,width,height" help:"A part of the viewport: x,y,width,height"`
	FullPage   bool   `json:"fullPage,omitzero" doc:"With target: all that it scrolls" help:"The whole page or, with target, all that the element scrolls"`
	Labels     bool   `json:"labels,omitzero" doc:"Draw each control's ref"`
	URL        string `json:"url,omitzero" doc:"Load this page instead" help:"Load this page instead of using the current one"`
	SettleMs   int    `json:"settleMs,omitzero" range:"0,10000" help:"Wait this long first, for what the page draws late"`
	Viewport   string `json:"viewport,omitzero" doc:"390x844, mobile or tablet: loads a copy of the page at that size"`
	Format     string `json:"format,omitzero" enum:"png,jpeg,webp,pdf" help:"Default: by filePath, or else png unless jpeg is much smaller"`
	Quality    int    `json:"quality,omitzero" range:"1,100" doc:"For jpeg and webp. Default 80"`
	Scale      string `json:"scale,omitzero" enum:"css,device" doc:"Default: css, or device for a file"`
	FilePath   string `json:"filePath,omitzero" doc:"Save it at full size instead; the extension picks the format"`
	Frames     int    `json:"frames,omitzero" range:"2,30" doc:"A strip, to numbered files"`
	IntervalMs int    `json:"intervalMs,omitzero" range:"100,10000" doc:"Between frames. Default 250"`
}

func (a screenshotArgs) Check() error {
	format := a.format()
	ref, _ := target.Parse(a.Target)
	switch {
	case a.FilePath != "" && (format == "" || a.Format != "" && a.Format != format):
		return badArgs("filePath %q must end in .png, .jpg, .webp or .pdf, and agree with format.", a.FilePath)
	case a.Region != "" && (a.Target != "" || a.FullPage):
		return badArgs("region is a part of the viewport. Leave out target and fullPage.")
	case format == pdf && (a.Target != "" || a.Region != "" || a.Labels || a.Frames > 0):
		return badArgs("a PDF is of the whole page. Leave out target, region, labels and frames.")
	case a.Quality > 0 && (format == imaging.PNG || format == pdf):
		return badArgs("quality is for jpeg and webp, not %s. Leave it out, or change the format.", format)
	case a.Frames == 0 && a.IntervalMs > 0:
		return badArgs("intervalMs is the time between the frames of a strip. Give frames too.")
	case a.Frames > 0 && a.FilePath == "":
		return badArgs("a strip goes to numbered files. Give filePath, such as strip.png.")
	case a.Frames > 0 && (a.FullPage || a.Labels):
		return badArgs("a strip is of one screenful, as it is. Leave out fullPage and labels.")
	case a.Viewport != "" && (a.Labels || ref.Selector.Ref != 0):
		return badArgs("viewport loads a copy of the page, where this tab's refs mean nothing. " +
			"Use a selector and no labels, or resize this tab with browser_emulate.")
	case a.URL != "" && ref.Selector.Ref != 0:
		return badArgs("url loads a page anew, where this tab's refs mean nothing. Use a selector.")
	}
	return cmp.Or(parseInto(new(*wire.Rect), a.Region, parseRegion), a.page().Check())
}

func (a screenshotArgs) page() pageArgs {
	return pageArgs{URL: a.URL, Viewport: a.Viewport, SettleMs: a.SettleMs}
}

// format is "" when it is left to the image budget.
func (a screenshotArgs) format() string {
	switch {
	case strings.EqualFold(filepath.Ext(a.FilePath), ".pdf"):
		return pdf
	case a.FilePath != "":
		return imaging.FormatOf(a.FilePath)
	case a.Format == "" && a.Quality > 0:
		return imaging.JPEG
	}
	return a.Format
}

func (a screenshotArgs) interval() time.Duration {
	return timing.Ms(cmp.Or(a.IntervalMs, defaultIntervalMs))
}

// paths are the files to write.
func (a screenshotArgs) paths() []string {
	switch {
	case a.Frames > 0:
		return screenshot.Numbered(a.FilePath, a.Frames)
	case a.FilePath != "":
		return []string{a.FilePath}
	}
	return nil
}

func parseRegion(text string) (*wire.Rect, error) {
	var numbers []float64
	parts := strings.Split(text, ",")
	for _, part := range parts {
		if number, err := strconv.ParseFloat(strings.TrimSpace(part), 64); err == nil && number > -1e6 && number < 1e6 {
			numbers = append(numbers, number)
		}
	}
	if len(parts) != 4 || len(numbers) != 4 || numbers[2] <= 0 || numbers[3] <= 0 {
		return nil, badArgs("region is %s. It must be x,y,width,height, such as 0,100,400,300.", reply.Quote(text, 80))
	}
	return &wire.Rect{X: numbers[0], Y: numbers[1], Width: numbers[2], Height: numbers[3]}, nil
}

var screenshotTool = dispatch.Spec[screenshotArgs]{
	Name: "browser_screenshot",
	Verb: "screenshot [target]",
	Doc: "Take a screenshot of the tab without raising it: the viewport, an element, a region or the full page. " +
		"To read or act, a snapshot is cheaper.",
	Traits: func(a screenshotArgs) steps.Traits {
		return steps.Traits{IsReplayed: a.FilePath == "" && a.Format != pdf}
	},
	OpensTab: func(a screenshotArgs) bool { return a.URL != "" },
	ExtraTimeout: func(a screenshotArgs, s config.Settings) time.Duration {
		takes := 3*screenshot.StallTime + time.Duration(a.Frames)*(a.interval()+time.Second)
		if a.FullPage || a.Target != "" || a.format() == pdf {
			takes += screenshot.StitchTime
		}
		if a.Viewport != "" || a.URL != "" {
			return takes + a.page().loading(s)
		}
		return takes + timing.Ms(a.SettleMs)
	},
	BeginsWithRequest: func(a screenshotArgs) bool {
		return a.Viewport == "" && a.URL == "" && a.SettleMs == 0 && a.Frames == 0 && a.format() != pdf
	},
	Returns: []reply.Result{screenshot.Photo{}, &screenshot.Strip{}, screenshot.PDF{}},
	Run:     takeScreenshot,
}

func takeScreenshot(ctx context.Context, call dispatch.Call, a screenshotArgs) (result reply.Result, err error) {
	if a.format() == pdf && a.FilePath == "" {
		a.FilePath = call.Files.Output("page.pdf")
	}
	for _, path := range a.paths() {
		if _, err := call.Files.Check(path, files.Artifact); err != nil {
			return nil, err
		}
	}
	if a.Viewport == "" && a.URL == "" {
		if err := timing.Sleep(ctx, timing.Ms(a.SettleMs)); err != nil {
			return nil, err
		}
		return captureTab(ctx, call.Tab, call.Files, a)
	}
	err = a.page().look(ctx, call, func(ctx context.Context, tab *browser.Tab) (err error) {
		if a.Labels && tab != call.Tab {
			return badArgs("url loads the page in a scratch tab, whose refs end with the call. Go there with browser_navigate, or leave out labels.")
		}
		if result, err = captureTab(ctx, tab, call.Files, a); err == nil && a.URL == "" {
			size, _ := emulate.ParseViewport(a.Viewport) // Check has refused what cannot be read.
			reply.Note(ctx, "This is a fresh load at %s in a scratch tab, without what was typed or opened in tab %s.", size, call.Tab.Handle)
		}
		return err
	})
	return result, err
}

func captureTab(ctx context.Context, tab *browser.Tab, gate *files.Gate, a screenshotArgs) (reply.Result, error) {
	if a.format() == pdf {
		return screenshot.SavePDF(ctx, tab, gate, a.FilePath)
	}
	request := screenshot.Request{
		FullPage: a.FullPage, Labels: a.Labels, Inline: a.FilePath == "",
		Device:   a.Scale == "device" || a.Scale == "" && a.FilePath != "",
		Encoding: imaging.Encoding{Format: a.format(), Quality: a.Quality},
	}
	err := cmp.Or(parseInto(&request.Region, a.Region, parseRegion), parseInto(&request.Target, a.Target, func(text string) (*target.Element, error) {
		return visibleElement(ctx, tab, text)
	}))
	if err != nil {
		return nil, err
	}
	if a.Frames > 0 {
		return screenshot.SaveStrip(ctx, tab, request, a.interval(), gate, a.paths())
	}
	shot, err := screenshot.Take(ctx, tab, request)
	if err != nil {
		return nil, err
	}
	if request.Inline {
		return shot.Show(request.Encoding)
	}
	return shot.Save(request.Encoding, gate, a.FilePath)
}

// visibleElement waits as an action would, but scrolls nothing. A stuck page must not get the time set aside for stitching.
func visibleElement(ctx context.Context, tab *browser.Tab, text string) (*target.Element, error) {
	patience := timing.Ms(tab.Settings().ElementTimeoutMs)
	ctx, cancel := context.WithTimeout(ctx, patience+screenshot.StallTime)
	defer cancel()
	var element target.Element
	err := settle.Until(ctx, patience, func() (done bool, err error) {
		if element, err = target.Resolve(ctx, tab, text); err == nil && element.Hidden {
			return false, fault.New(fault.NotActionable, "%s is not visible. Open or reveal whatever holds it first.", element)
		}
		return true, err
	})
	return &element, err
}
