package seo

import (
	"context"

	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/diag/trace"
	"offstage/internal/diag/vitals"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var slowLoad = findings.Rule{
	ID: "vitals", Severity: findings.Moderate, Title: "A Web Vital was not good in this load",
	Fix: "Find the cause with browser_perf_trace, by the action analyze on the saved trace.",
}

// Lab traces a load of the tab's page in a scratch tab. If it cannot, that is a gap in the report.
func Lab(ctx context.Context, source *browser.Tab, page scratch.Options, gate *files.Gate, report *findings.Report) {
	page.URL = source.Info().URL
	err := scratch.Open(ctx, source, page.Emulation, func(ctx context.Context, tab *browser.Tab) error {
		if err := trace.Start(ctx, tab, gate, ""); err != nil {
			return err
		}
		defer trace.Abandon(ctx, tab)
		if err := scratch.Load(ctx, tab, page); err != nil {
			return err
		}
		if err := trace.Linger(ctx, tab); err != nil {
			return err
		}
		log, err := wire.ReadLog.On(ctx, tab, wire.LogQuery{Requests: true})
		if err != nil {
			return err
		}
		traced, err := trace.Stop(ctx, tab, gate, "")
		if err == nil {
			checkLoad(report, traced, log.Requests)
		}
		return err
	})
	if err != nil {
		report.Gap("The lab vitals: %s", fault.From(err).Message)
	}
}

func checkLoad(report *findings.Report, traced trace.Report, requests []wire.Request) {
	for _, vital := range traced.Vitals {
		switch {
		case vital.Name == vitals.INP: // A load has no interaction.
		case vital.Value == nil:
			report.Gap("%v.", vital)
		case vital.Rating == vitals.Good:
			report.Pass("%v", vital)
		default:
			report.Add(slowLoad, findings.Saying("%v", vital))
		}
	}
	var weight int64
	for _, request := range requests {
		if request.Bytes != nil {
			weight += *request.Bytes
		}
	}
	report.Note("The load made %s, of at least %s. Its vitals are from this machine and its cache, not from visitors. The trace is %s",
		reply.Count(len(requests), "request"), reply.Size(weight), traced.Path)
}
