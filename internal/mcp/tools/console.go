package tools

import (
	"context"
	"time"

	"offstage/internal/audit/a11y"
	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/diag/logs"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

type consoleArgs struct {
	Level            string `json:"level,omitzero" enum:"debug,log,info,warn,error" doc:"This and more severe"`
	Since            string `json:"since,omitzero" enum:"start,last" doc:"last: only what is new since your last call"`
	IncludePreserved bool   `json:"includePreserved,omitzero" doc:"Also the two pages before"`
	reply.Paging
}

var consoleLogs = dispatch.Spec[consoleArgs]{
	Name:    "browser_get_console_logs",
	Doc:     "What the page and its frames logged and threw, with stacks, newest first.",
	Returns: []reply.Result{logs.List[logs.Line]{}},
	Run: func(ctx context.Context, call dispatch.Call, a consoleArgs) (reply.Result, error) {
		// A later page of the list goes on with the look that its first page began.
		log, err := logs.Read(ctx, call.Tab, wire.LogQuery{Console: true, Preserved: a.IncludePreserved, Look: a.Page <= 1}, false)
		if err != nil {
			return nil, err
		}
		list, err := logs.Console(log, logs.ConsoleFilter{Level: wire.Level(a.Level), Unseen: a.Since == "last"}, logs.View{Paging: a.Paging})
		return logs.WithSources(ctx, call.Tab, list), err
	},
}

type issuesArgs struct {
	Audit            string `json:"audit,omitzero" enum:"a11y" doc:"Run axe-core instead"`
	IncludePreserved bool   `json:"includePreserved,omitzero" doc:"Also the two pages before"`
	reply.Paging
}

var issues = dispatch.Spec[issuesArgs]{
	Name: "browser_issues",
	Doc: "What failed without being logged: CSP, CORS, failed and 4xx/5xx requests, deprecations, " +
		"interventions; in advanced mode also cookies and mixed content.",
	ExtraTimeout: func(a issuesArgs, _ config.Settings) time.Duration {
		if a.Audit == "" {
			return 0
		}
		return a11y.ScanTime
	},
	Returns: []reply.Result{logs.List[logs.Issue]{}, &findings.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a issuesArgs) (reply.Result, error) {
		if a.Audit != "" {
			return accessibilityArgs{Paging: a.Paging}.audit(ctx, call, "browser_issues")
		}
		query := wire.LogQuery{Issues: true, Requests: true, Troubled: true, Exchanges: true, Preserved: a.IncludePreserved}
		log, err := logs.Read(ctx, call.Tab, query, false)
		if err != nil {
			return nil, err
		}
		return logs.Issues(log, call.Tab.Info().Advanced, logs.View{Paging: a.Paging})
	},
}

var consoleSection = dispatch.Section{
	Name: "console",
	Prepare: caused(wire.LogQuery{Console: true}, func(ctx context.Context, tab *browser.Tab, log wire.Log) (reply.Result, error) {
		list, err := logs.Console(log, logs.ConsoleFilter{}, logs.View{Section: true})
		return logs.WithSources(ctx, tab, list), err
	}),
}

var footer = dispatch.Footer{
	Query: wire.LogQuery{Console: true, Issues: true, Requests: true, Troubled: true, Writes: true, Exchanges: true},
	Text: func(tab *browser.Tab, log wire.Log) string {
		log = logs.WithoutSecrets(tab, log)
		return reply.Lines(logs.Receipts(log.Requests), logs.NewFooter(log).Text())
	},
}

// logView makes a section of a tab's log.
type logView = func(context.Context, *browser.Tab, wire.Log) (reply.Result, error)

// caused prepares a section that shows the part of the log that its action caused.
func caused(query wire.LogQuery, show logView) func(context.Context, dispatch.Call) func(context.Context) (reply.Result, error) {
	return func(_ context.Context, call dispatch.Call) func(context.Context) (reply.Result, error) {
		mark := call.Tab.Info().Now
		return func(ctx context.Context) (reply.Result, error) {
			narrowed := query
			narrowed.CausedSince = mark
			log, err := logs.Read(ctx, call.Tab, narrowed, false)
			if err != nil {
				return nil, err
			}
			return show(ctx, call.Tab, log)
		}
	}
}
