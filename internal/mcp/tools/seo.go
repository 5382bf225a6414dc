package tools

import (
	"cmp"
	"context"
	"strings"
	"time"

	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/audit/robots"
	"offstage/internal/audit/seo"
	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/diag/trace"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
)

type seoArgs struct {
	pageArgs
	UserAgent   string `json:"userAgent,omitzero" doc:"The crawler's name in robots.txt. Default Googlebot"`
	Performance bool   `json:"performance,omitzero" doc:"Add lab vitals"`
	pictureArgs
}

func (a seoArgs) Check() error {
	var badName error
	if token := robots.Token(a.UserAgent); a.UserAgent != "" && (token == "" || token == "mozilla" || strings.Contains(a.UserAgent, " ")) {
		badName = badArgs("userAgent is %s. It must be a crawler's name alone, such as Googlebot or bingbot.", reply.Quote(a.UserAgent, 60))
	}
	return cmp.Or(a.pageArgs.Check(), badName)
}

var auditSEO = dispatch.Spec[seoArgs]{
	Name:   "audit_seo",
	Doc:    "Check the rendered page as a search engine and a link preview take it: indexing, robots.txt, title, share card, headings, JSON-LD.",
	Traits: dispatch.Check[seoArgs],
	Tab:    dispatch.Opened,
	ExtraTimeout: func(a seoArgs, s config.Settings) time.Duration {
		takes := a.loading(s) + 4*fetch.Patience + screenshot.StitchTime
		if a.Performance {
			takes += a.loading(s) + trace.MaxTail + readingTime
		}
		return takes
	},
	Returns: []reply.Result{&findings.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a seoArgs) (result reply.Result, err error) {
		err = a.look(ctx, call, func(ctx context.Context, tab *browser.Tab) error {
			report, err := seo.Audit(ctx, tab, a.UserAgent)
			if err != nil {
				return err
			}
			if a.Performance {
				page, _ := a.copied() // Check has refused what cannot be read.
				seo.Lab(ctx, tab, page, call.Files, report)
			}
			report.Tool = "audit_seo"
			result, err = a.presentation().present(ctx, call, tab, report)
			return err
		})
		return result, err
	},
}
