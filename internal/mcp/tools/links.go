package tools

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/audit/crawl"
	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/audit/links"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
)

type linksArgs struct {
	pageArgs
	Target      string `json:"target,omitzero" help:"Check only the links inside this element"`
	Depth       int    `json:"depth,omitzero" range:"0,3" doc:"Also check pages this many links away"`
	External    *bool  `json:"external,omitzero" doc:"Default true" help:"Also check other origins. Default true"`
	Resources   *bool  `json:"resources,omitzero" doc:"Default true" help:"Also check images, scripts and the like. Default true"`
	Concurrency int    `json:"concurrency,omitzero" range:"1,32" help:"The most requests open at once. Default 8"`
	MaxLinks    int    `json:"maxLinks,omitzero" range:"1,10000" doc:"Default 500" help:"The most addresses to check. Default 500"`
	crawlArgs
	pictureArgs
}

func (a linksArgs) Check() error { return cmp.Or(a.pageArgs.Check(), a.check()) }

var auditLinks = dispatch.Spec[linksArgs]{
	Name: "audit_links",
	Doc: "Find broken links, resources and #fragments, and bad redirects. " +
		"The page's own origin is checked with the person's sign-in, others without cookies.",
	Traits: dispatch.Check[linksArgs],
	Tab:    dispatch.Opened,
	ExtraTimeout: func(a linksArgs, s config.Settings) time.Duration {
		return a.loading(s) + a.crawling(a.pageArgs) + time.Duration(cmp.Or(a.MaxLinks, links.DefaultLinks))*fetch.Patience + screenshot.StitchTime
	},
	Returns: []reply.Result{&findings.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a linksArgs) (result reply.Result, err error) {
		err = a.from(ctx, call, a.pageArgs, func(ctx context.Context, plan crawl.Plan) error {
			request := links.Request{Depth: a.Depth, SkipExternal: isOff(a.External), SkipResources: isOff(a.Resources), MaxLinks: a.MaxLinks}
			err := parseInto(&request.Within, a.Target, func(text string) (*target.Element, error) {
				element, err := target.Resolve(ctx, plan.Home, text)
				return &element, err
			})
			if err != nil {
				return err
			}
			plan.Client.SetConcurrency(cmp.Or(a.Concurrency, fetch.DefaultConcurrency))
			report, err := links.Audit(ctx, plan, request)
			if err != nil {
				return err
			}
			report.Tool = "audit_links"
			result, err = a.presentation().present(ctx, call, plan.Home, report)
			return err
		})
		return result, err
	},
}
