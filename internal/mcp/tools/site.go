package tools

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"offstage/internal/audit/a11y"
	"offstage/internal/audit/crawl"
	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/audit/site"
	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/files"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/origin"
	"offstage/internal/page/navigate"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/timing"
)

// crawlArgs bound a crawl.
type crawlArgs struct {
	MaxPages            int      `json:"maxPages,omitzero" range:"1,1000" doc:"Default 25" help:"The most pages to crawl. Default 25"`
	ExcludePathPatterns []string `json:"excludePathPatterns,omitzero" doc:"Regexes, added to sign-out and delete links; !regex exempts"`
}

func (a crawlArgs) check() error {
	_, err := crawl.NewGuard(a.ExcludePathPatterns)
	return err
}

func (a crawlArgs) crawling(page pageArgs) time.Duration {
	return time.Duration(cmp.Or(a.MaxPages, crawl.DefaultPages)) * (crawl.PageTime + timing.Ms(page.SettleMs))
}

// from has work done with a plan whose home is the page that the arguments name.
func (a crawlArgs) from(ctx context.Context, call dispatch.Call, page pageArgs, work func(context.Context, crawl.Plan) error) error {
	guard, _ := crawl.NewGuard(a.ExcludePathPatterns) // Check has refused what cannot be read.
	return page.look(ctx, call, func(ctx context.Context, tab *browser.Tab) error {
		home, err := scratch.Address(tab, "")
		if err != nil {
			return err
		}
		client := fetch.New(ctx, tab, home)
		defer client.Close()
		client.Avoid, guard.Home = guard.Avoid, crawl.Normal(home)
		return work(ctx, crawl.Plan{Home: tab, Client: client, Guard: guard, MaxPages: a.MaxPages, Settle: timing.Ms(page.SettleMs)})
	})
}

type siteArgs struct {
	pageArgs
	Strategy string   `json:"strategy,omitzero" enum:"links,nav,sitemap,provided" doc:"How pages are found. Default links"`
	URLs     []string `json:"urls,omitzero" range:"1,1000" doc:"The pages or sitemaps"`
	MaxDepth *int     `json:"maxDepth,omitzero" range:"0,50" doc:"Default 2" help:"How many links away to crawl. Default 2"`
	crawlArgs
	a11y.Options
	reportArgs
}

func (a siteArgs) Check() error {
	if a.Strategy == "provided" && a.URLs == nil {
		return badArgs("the strategy provided needs urls.")
	}
	_, badRules := a.Rules()
	_, badURLs := a.addresses("http://site.invalid/")
	return cmp.Or(a.pageArgs.Check(), a.check(), badRules, badURLs)
}

// addresses takes a path in urls to be on the site.
func (a siteArgs) addresses(home string) ([]string, error) {
	addresses := make([]string, len(a.URLs))
	for i, given := range a.URLs {
		if strings.HasPrefix(given, "/") {
			given = origin.OriginOf(home) + given
		}
		var err error
		if addresses[i], err = navigate.Address(given); err != nil {
			return nil, err
		}
	}
	return addresses, nil
}

var auditSite = dispatch.Spec[siteArgs]{
	Name:   "audit_site",
	Doc:    "Crawl a site with the person's sign-in and run axe-core on each page. Findings are grouped across pages, and saved as JSON and HTML.",
	Traits: dispatch.Check[siteArgs],
	Tab:    dispatch.Opened,
	ExtraTimeout: func(a siteArgs, s config.Settings) time.Duration {
		a.MaxPages = max(a.MaxPages, len(a.URLs), crawl.DefaultPages)
		return a.loading(s) + a.crawling(a.pageArgs)
	},
	Returns: []reply.Result{&findings.Result{}},
	Run: func(ctx context.Context, call dispatch.Call, a siteArgs) (result reply.Result, err error) {
		a.FilePath = cmp.Or(a.FilePath, call.Files.Output("audit_site.json"))
		shown, err := a.presentation(call.Files)
		if err != nil {
			return nil, err
		}
		shown.htmlPath = strings.TrimSuffix(a.FilePath, filepath.Ext(a.FilePath)) + ".html"
		if _, err := call.Files.Check(shown.htmlPath, files.PageText); err != nil {
			return nil, err
		}
		if a.URLs != nil && a.Strategy == "" {
			a.Strategy = "provided"
		}
		if a.URL == "" && a.URLs != nil && !strings.HasPrefix(a.URLs[0], "/") {
			a.URL = a.elsewhere(call.Tab)
		}
		err = a.from(ctx, call, a.pageArgs, func(ctx context.Context, plan crawl.Plan) error {
			page, _ := a.copied()
			plan.Ready = page.Ready
			request := site.Request{Strategy: cmp.Or(a.Strategy, "links"), MaxDepth: a.MaxDepth, Options: a.Options}
			request.URLs, _ = a.addresses(plan.Home.Info().URL)
			report, err := site.Audit(ctx, plan, request)
			if err != nil {
				return err
			}
			report.Tool, report.Options = "audit_site", struct {
				Strategy string `json:"strategy"`
				crawlArgs
				a11y.Options
			}{request.Strategy, a.crawlArgs, a.Options}
			result, err = shown.present(ctx, call, plan.Home, report)
			return err
		})
		return result, err
	},
}

// elsewhere is a page to begin at, if urls are on another site than the tab is.
func (a siteArgs) elsewhere(tab *browser.Tab) string {
	first, _ := navigate.Address(a.URLs[0])
	if site := origin.OriginOf(first); site != origin.OriginOf(tab.Info().URL) {
		return site + "/"
	}
	return ""
}
