package tools

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/mock"
	"offstage/internal/page/navigate"
	"offstage/internal/page/scratch"
	"offstage/internal/page/settle"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/timing"
	"offstage/internal/visual/recording"
	"offstage/internal/wire"
)

const (
	defaultCaptureMs   = 3000
	defaultFrameMs     = 100
	defaultSensitivity = 0.002
	defaultCards       = 12
)

var layerNames = []string{"console", "network", "dom", "performance"}

type captureArgs struct {
	DurationMs  int          `json:"durationMs,omitzero" range:"500,30000" doc:"Default 3000, or as long as the steps"`
	Steps       []steps.Step `json:"steps,omitzero" range:"1,50" help:"Calls to make while recording"`
	Include     string       `json:"include,omitzero" doc:"Of console (default), network, dom, performance"`
	Mocks       []mock.Mock  `json:"mocks,omitzero" range:"1,100" help:"As in browser_mock, for a fresh load. They need no advanced mode"`
	Sensitivity *float64     `json:"sensitivity,omitzero" range:"0,1" doc:"Share of the viewport that a change must span. Default 0.002"`
	MaxFrames   int          `json:"maxFrames,omitzero" range:"2,30" doc:"Most frames returned. Default 12"`
	IntervalMs  int          `json:"intervalMs,omitzero" range:"16,2000" doc:"Between samples. Default 100"`
	pageArgs
}

func (a captureArgs) layers() (recording.Layers, error) {
	names := strings.Fields(strings.ReplaceAll(strings.ToLower(cmp.Or(a.Include, "console")), ",", " "))
	for _, name := range names {
		if !slices.Contains(layerNames, name) {
			return recording.Layers{}, badArgs("include names %q. Here it takes: %s.", name, strings.Join(layerNames, ", "))
		}
	}
	has := func(name string) bool { return slices.Contains(names, name) }
	return recording.Layers{Console: has("console"), Network: has("network"), DOM: has("dom"), Performance: has("performance")}, nil
}

func (a captureArgs) duration() time.Duration {
	if a.DurationMs == 0 && len(a.Steps) == 0 {
		return timing.Ms(defaultCaptureMs)
	}
	return timing.Ms(a.DurationMs)
}

func (a captureArgs) Check() error {
	_, err := a.layers()
	return cmp.Or(err, mock.Check(a.Mocks), a.pageArgs.Check())
}

var captureTool = dispatch.Spec[captureArgs]{
	Name: "browser_capture",
	Doc: "Record a load, an animation or steps, and get only the frames that changed, each with its region and what was logged before it. " +
		"With url, viewport or mocks it records a fresh load in a scratch tab; otherwise your page as it is.",
	Effect: dispatch.Arranges,
	// Its steps are each judged for themselves.
	AllowedInReadOnly: func(a captureArgs) bool { return len(a.Mocks) == 0 },
	Tab:               dispatch.Opened,
	ExtraTimeout: func(a captureArgs, s config.Settings) time.Duration {
		return a.loading(s) + a.duration() + time.Duration(min(1, len(a.Steps)))*recording.StepsTime
	},
	Returns: []reply.Result{&recording.Recording{}},
	Run:     record,
}

func record(ctx context.Context, call dispatch.Call, a captureArgs) (result reply.Result, err error) {
	layers, errLayers := a.layers()
	page, err := a.copied()
	if err = cmp.Or(errLayers, err, steps.Check(ctx, call.Steps, a.Steps)); err != nil {
		return nil, err
	}
	request := recording.Request{
		Duration: a.duration(), Interval: timing.Ms(cmp.Or(a.IntervalMs, defaultFrameMs)), MaxCards: cmp.Or(a.MaxFrames, defaultCards),
		Sensitivity: *cmp.Or(a.Sensitivity, new(defaultSensitivity)), Layers: layers, Steps: a.Steps, Runner: call.Steps,
	}
	if a.URL == "" && a.Viewport == "" && len(a.Mocks) == 0 {
		if _, err := wire.Glance.In(ctx, call.Tab, wire.MainFrame, false); err != nil {
			return nil, err
		}
		request.Open = func(ctx context.Context) error { return page.AwaitReady(ctx, call.Tab) }
		return recording.Record(ctx, call.Tab, request)
	}
	if page.URL, err = scratch.Address(call.Tab, page.URL); err != nil {
		return nil, err
	}
	err = scratch.Open(ctx, call.Tab, page.Emulation, func(ctx context.Context, tab *browser.Tab) (err error) {
		result, err = recordLoad(ctx, tab, page, a.Mocks, request)
		return err
	})
	return result, err
}

func recordLoad(ctx context.Context, tab *browser.Tab, page scratch.Options, mocks []mock.Mock, request recording.Request) (reply.Result, error) {
	if len(mocks) > 0 {
		if err := mock.SetInScratch(ctx, tab, mocks); err != nil {
			return nil, err
		}
		defer func() {
			tally, _ := mock.Count(tab)
			reply.Note(ctx, "%s", tally.Text())
		}()
	}
	request.Open = func(ctx context.Context) error {
		arrival, err := navigate.Go(ctx, tab, navigate.Request{Destination: wire.Destination{URL: page.URL}, Until: navigate.Commit})
		if err != nil {
			return err
		}
		reply.Note(ctx, "%s", arrival.Text())
		return page.AwaitReady(ctx, tab)
	}
	request.Settle = func(ctx context.Context) error { return settle.Loaded(ctx, tab) }
	return recording.Record(ctx, tab, request)
}
