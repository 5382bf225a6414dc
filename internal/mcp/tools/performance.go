package tools

import (
	"cmp"
	"context"
	"strings"
	"time"

	"offstage/internal/config"
	"offstage/internal/diag/crux"
	"offstage/internal/diag/heap"
	"offstage/internal/diag/trace"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/origin"
	"offstage/internal/page/navigate"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

const (
	defaultWatchMs = 5000
	// readingTime is for a trace of several hundred megabytes.
	readingTime = 2 * time.Minute
)

type traceArgs struct {
	Action     string `json:"action" enum:"start,stop,analyze,memory" help:"start and stop record; analyze reads a saved trace; memory watches the heap"`
	Reload     bool   `json:"reload,omitzero" doc:"Trace a page load"`
	Cache      string `json:"cache,omitzero" enum:"cold,warm" help:"For reload. cold, the default, bypasses the cache as a first visit does"`
	Force      bool   `json:"force,omitzero" help:"Reload though the person's unsaved input is lost, or a form is sent again"`
	AutoStop   bool   `json:"autoStop,omitzero" doc:"Stop once loaded, and report"`
	DurationMs int    `json:"durationMs,omitzero" range:"1000,30000" help:"How long to record, or to watch the heap"`
	FilePath   string `json:"filePath,omitzero" doc:".json or .json.gz, to save or analyze"`
}

func (a traceArgs) Check() error {
	switch path := strings.ToLower(a.FilePath); {
	case a.Action != "start" && (a.Reload || a.AutoStop):
		return badArgs("reload and autoStop go with the action start.")
	case (a.Force || a.Cache != "") && !a.Reload:
		return badArgs("force and cache go with reload.")
	case a.DurationMs != 0 && a.Action != "start" && a.Action != "memory":
		return badArgs("durationMs goes with the action start or memory.")
	case a.Action == "analyze" && path == "":
		return badArgs("analyze needs the filePath of a saved trace.")
	case a.Action == "memory" && path != "":
		return badArgs("memory writes no file. Leave out filePath.")
	case a.Action != "analyze" && path != "" && !strings.HasSuffix(path, ".json") && !strings.HasSuffix(path, ".json.gz"):
		return badArgs("filePath %q must end in .json or .json.gz.", a.FilePath)
	}
	return nil
}

var perfTrace = dispatch.Spec[traceArgs]{
	Name: "browser_perf_trace",
	Doc: "Find why a page is slow: LCP with its cause, FCP, CLS, INP, long tasks, blocking requests. For a load, start with reload and autoStop; " +
		"for INP, act in advanced mode between start and stop. memory gives the heap's trend.",
	Effect:            dispatch.Arranges,
	AllowedInReadOnly: func(a traceArgs) bool { return !a.Reload },
	NeedsNoTab:        func(a traceArgs) bool { return a.Action == "analyze" },
	Prompt:            &slowPage,
	ExtraTimeout: func(a traceArgs, s config.Settings) time.Duration {
		return timing.Ms(s.NavigationTimeoutMs+a.DurationMs) + trace.MaxTail + readingTime
	},
	Returns: []reply.Result{trace.Report{}, heap.Report{}, reply.Message("")},
	Run: func(ctx context.Context, call dispatch.Call, a traceArgs) (reply.Result, error) {
		switch a.Action {
		case "memory":
			return heap.Watch(ctx, call.Tab, timing.Ms(cmp.Or(a.DurationMs, defaultWatchMs)))
		case "stop":
			return trace.Stop(ctx, call.Tab, call.Files, a.FilePath)
		case "start":
			return startTrace(ctx, call, a)
		}
		file, err := call.Files.Open(a.FilePath)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return trace.Analyze(ctx, file, a.FilePath)
	},
}

func startTrace(ctx context.Context, call dispatch.Call, a traceArgs) (_ reply.Result, err error) {
	if err := trace.Start(ctx, call.Tab, call.Files, a.FilePath); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			trace.Abandon(ctx, call.Tab)
		}
	}()
	if a.Reload {
		reply.Progress(ctx, 0, 2, "reloading")
		if err := trace.Reload(ctx, call.Tab, a.Cache != "warm", a.Force); err != nil {
			return nil, err
		}
	}
	switch {
	case a.DurationMs > 0:
		err = timing.Sleep(ctx, timing.Ms(a.DurationMs))
	case a.AutoStop:
		err = trace.Linger(ctx, call.Tab)
	default:
		return reply.Say("Tracing tab %s. Act on the page, then call browser_perf_trace with stop; "+
			"the debugger stays until then, for at most %v minutes.", call.Tab.Handle, trace.MaxOpen.Minutes()), nil
	}
	if err != nil {
		return nil, err
	}
	reply.Progress(ctx, 1, 2, "reading the trace")
	return trace.Stop(ctx, call.Tab, call.Files, "")
}

type fieldDataArgs struct {
	URL        string `json:"url" help:"The public page to look up"`
	FormFactor string `json:"formFactor,omitzero" enum:"phone,tablet,desktop" help:"Only visitors on this kind of device. Default: all"`
}

var fieldData = dispatch.Spec[fieldDataArgs]{
	Name:    "browser_perf_field_data",
	Doc:     "Real visitors' vitals from the Chrome UX Report. Sends the URL, without its query, to Google.",
	Tab:     dispatch.NoTab,
	Offered: func(s config.Settings) bool { return s.CruxKey != "" },
	Returns: []reply.Result{crux.Report{}},
	Run: func(ctx context.Context, call dispatch.Call, a fieldDataArgs) (reply.Result, error) {
		address, err := navigate.Address(a.URL)
		if err == nil {
			err = origin.Check(call.Settings.Policy(), address)
		}
		if err != nil {
			return nil, err
		}
		return crux.Client{Endpoint: call.Settings.CruxEndpoint, Key: call.Settings.CruxKey}.Query(ctx, address, a.FormFactor)
	},
}
