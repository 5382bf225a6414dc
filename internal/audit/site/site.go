// Package site runs axe-core over the pages of a site, and reports each fault once however many pages share it.
package site

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"offstage/internal/audit/a11y"
	"offstage/internal/audit/crawl"
	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const defaultDepth = 2

// Request is which pages to audit, and by which rules.
type Request struct {
	// Strategy is links, nav, sitemap or provided. URLs are the sitemaps or the pages, or else where to begin.
	Strategy string
	URLs     []string
	MaxDepth *int
	Options  a11y.Options
}

// Audit crawls from plan.Home. It fills in the rest of the plan.
func Audit(ctx context.Context, plan crawl.Plan, request Request) (*findings.Report, error) {
	report := &findings.Report{}
	plan.MaxDepth = *cmp.Or(request.MaxDepth, new(defaultDepth))
	if err := request.seed(ctx, &plan, report); err != nil {
		return nil, err
	}
	var mu sync.Mutex
	scans := map[string]*findings.Report{}
	plan.Visit = func(ctx context.Context, tab *browser.Tab, page string) error {
		scan, err := a11y.Scan(ctx, tab, request.Options)
		if err == nil {
			mu.Lock()
			defer mu.Unlock()
			scans[page] = scan
		}
		return err
	}
	outcome, err := crawl.Run(ctx, plan)
	if err != nil {
		return nil, err
	}
	outcome.Account(report)
	if outcome.TooDeep > 0 {
		report.Cut(request.MaxDepth != nil, "At least %s, past maxDepth.", reply.Count(outcome.TooDeep, "more page"))
	}
	if len(scans) == 0 {
		report.Warn("no page was audited.")
		report.Gap("Every page.")
	}
	for _, page := range slices.Sorted(maps.Keys(scans)) {
		report.AddPage(page, scans[page])
	}
	plan.Guard.Account(report)
	report.Note("Audited %s of %d tried.", reply.Count(len(scans), "page"), len(outcome.Pages))
	report.Note(a11y.Caveat)
	report.Details = outcome.Redacted()
	return report, nil
}

func (r Request) seed(ctx context.Context, plan *crawl.Plan, report *findings.Report) (err error) {
	home := plan.Home.Info().URL
	for _, address := range r.URLs {
		if !plan.Client.IsOwn(address) && r.Strategy != "sitemap" {
			return fault.New(fault.BadArgs, "urls has %s, which is not on the origin of %s. Audit one site at a time.",
				reply.URL(address), reply.URL(home))
		}
	}
	// The page that the agent is on may label a link that a sitemap lists without a word.
	links, err := wire.Links.In(ctx, plan.Home, wire.MainFrame, 0)
	if err != nil {
		return err
	}
	plan.Guard.Learn(links)
	switch plan.Seeds = r.URLs; r.Strategy {
	case "sitemap":
		plan.Seeds, err = fromSitemaps(ctx, plan.Client, home, r.URLs, report)
	case "provided":
		plan.MaxPages = cmp.Or(plan.MaxPages, len(r.URLs))
	case "links", "nav":
		plan.Follow = func(link wire.Link) bool { return link.InNav || r.Strategy == "links" }
		if len(r.URLs) == 0 {
			plan.Seeds = []string{home}
		}
	}
	return err
}
