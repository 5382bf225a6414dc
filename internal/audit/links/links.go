// Package links checks what pages link to and load.
package links

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"offstage/internal/audit/crawl"
	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/scratch"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// DefaultLinks is how many addresses are requested unless MaxLinks says.
const DefaultLinks = 500

// Request is which links to check.
type Request struct {
	// Within narrows the first page to an element.
	Within *target.Element
	// Depth is how many links away a page may be and have its own links checked.
	Depth                       int
	SkipExternal, SkipResources bool
	MaxLinks                    int
}

func (r Request) limit() int { return cmp.Or(r.MaxLinks, DefaultLinks) }

// Audit checks the links of plan.Home's page and, to a depth, of those that it leads to.
func Audit(ctx context.Context, plan crawl.Plan, request Request) (*findings.Report, error) {
	c := &checker{
		Request: request, client: plan.Client, guard: plan.Guard,
		trails: map[string]func() (fetch.Trail, error){}, anchors: map[string]func() (*anchors, error){},
		loaded: set{}, scripted: set{}, external: set{}, pastLimit: set{},
	}
	before, err := wire.Cookies.On(ctx, plan.Home, wire.None{})
	if err != nil {
		return nil, err
	}
	report, found, err := c.page(ctx, ctx, plan.Home, request.Within)
	if err != nil {
		return nil, err
	}
	after, err := wire.Cookies.On(ctx, plan.Home, wire.None{})
	losses := c.blame(crawl.Lost(before, after))
	if err == nil && request.Depth > 0 {
		report, err = c.crawl(ctx, plan, report, found)
	}
	if err != nil {
		return nil, err
	}
	for _, loss := range losses {
		loss.Account(report)
	}
	return report, c.account(ctx, report, plan.Home.Info().URL)
}

func (c *checker) crawl(ctx context.Context, plan crawl.Plan, first *findings.Report, found []wire.Link) (*findings.Report, error) {
	var mu sync.Mutex
	pages, home := map[string]*findings.Report{}, plan.Home.Info().URL
	plan.Follow = func(wire.Link) bool { return true }
	plan.Done, plan.Seeds, plan.MaxDepth = []string{home}, crawl.Addresses(found, plan.Follow), c.Depth
	plan.Visit = func(visiting context.Context, tab *browser.Tab, address string) error {
		page, _, err := c.page(ctx, visiting, tab, nil)
		if err == nil {
			mu.Lock()
			defer mu.Unlock()
			pages[address] = page
		}
		return err
	}
	outcome, err := crawl.Run(ctx, plan)
	if err != nil {
		return nil, err
	}
	report := &findings.Report{}
	report.AddPage(home, first)
	for _, address := range slices.Sorted(maps.Keys(pages)) {
		report.AddPage(address, pages[address])
	}
	outcome.Account(report)
	report.Note("The links of %s were read.", reply.Count(1+len(pages), "page"))
	return report, nil
}

// page checks one page. Other pages share its requests, so those last as long as the audit, not as long as the visit.
func (c *checker) page(audit, ctx context.Context, tab *browser.Tab, within *target.Element) (*findings.Report, []wire.Link, error) {
	report := &findings.Report{}
	links, frames, err := c.list(ctx, tab, within, report)
	if err != nil {
		return nil, nil, err
	}
	log, err := wire.ReadLog.On(ctx, tab, wire.LogQuery{Requests: true})
	if err != nil {
		return nil, nil, err
	}
	c.guard.Learn(links)
	loaded, verdicts := loadedBy(log), make([]verdict, len(links))
	checking, _ := fault.NewErrorGroup(ctx)
	for i, link := range links {
		await := c.plan(audit, link, loaded)
		checking.Go(func() (err error) {
			verdicts[i], err = await()
			return err
		})
	}
	if err := checking.Wait(); err != nil {
		return nil, nil, err
	}
	views, err := c.views(ctx, tab, links, verdicts)
	if err != nil {
		report.Gap("Whether the page's #fragments are views of a router: %s", fault.From(err).Message)
	}
	for i, v := range verdicts {
		if v.rule == noFragment && links[i].Here && views.HasRouter {
			v.isUnsure, v.detail = true, v.detail+" may be the view that the page's router falls back on"
		}
		if v.rule == noFragment && views.Shown[links[i].URL] {
			continue
		}
		v.record(report, findings.AtRef(frames[i], links[i].Ref, ""))
	}
	if within == nil && !c.SkipResources {
		c.checkUnnamed(report, loaded, links)
	}
	return report, links, report.Cite(ctx, tab)
}

// views tries the fragments that would be reported, in a copy of the page.
func (c *checker) views(ctx context.Context, tab *browser.Tab, links []wire.Link, verdicts []verdict) (views crawl.Views, err error) {
	page, _, _ := strings.Cut(tab.Info().URL, "#")
	var missing []wire.Link
	for i, link := range links {
		if verdicts[i].rule == noFragment && strings.HasPrefix(link.URL, page+"#") {
			missing = append(missing, link)
		}
	}
	addresses := crawl.PossibleViews(missing)
	if len(addresses) == 0 {
		return views, nil
	}
	err = scratch.Run(ctx, tab, scratch.Options{}, func(ctx context.Context, copied *browser.Tab) (err error) {
		views, err = crawl.TryViews(ctx, copied, c.guard, addresses)
		return err
	})
	return views, err
}

// list reads the page and the frames on its origin. frames has the frame of each link.
func (c *checker) list(ctx context.Context, tab *browser.Tab, within *target.Element, report *findings.Report) (links []wire.Link, frames []int, err error) {
	read := func(ctx context.Context, frame, ref int) error {
		found, err := wire.Links.In(ctx, tab, frame, ref)
		for _, link := range found {
			if !link.Resource || !c.SkipResources {
				links, frames = append(links, link), append(frames, frame)
			}
		}
		return err
	}
	if within != nil {
		err = read(ctx, within.Frame, within.Ref)
		return links, frames, err
	}
	children, err := wire.ListFrames.On(ctx, tab, wire.None{})
	if err = cmp.Or(err, read(ctx, wire.MainFrame, 0)); err != nil {
		return nil, nil, err
	}
	for _, child := range children {
		if !c.client.IsOwn(child.URL) && !strings.HasPrefix(child.URL, "about:") {
			report.Skip("The links in other origins' frames.")
			continue
		}
		limited, cancel := context.WithTimeout(ctx, target.FrameTime)
		if read(limited, child.Frame, 0) != nil {
			report.Gap("The links in the frame %s, which did not answer.", reply.URL(child.URL))
		}
		cancel()
	}
	return links, frames, nil
}

// checkUnnamed finds the failures that no element accounts for: a style sheet's fonts and images, a script's imports.
func (c *checker) checkUnnamed(report *findings.Report, loaded map[string]fetch.Trail, links []wire.Link) {
	named := set{}
	for _, link := range links {
		address, _, _ := strings.Cut(link.URL, "#")
		for _, hop := range loaded[address].Hops {
			named[hop.URL] = true
		}
	}
	for _, address := range slices.Sorted(maps.Keys(loaded)) {
		// The browser asks for a favicon unbidden, and other origins' frames and trackers load what they like.
		if named[address] || !c.client.IsOwn(address) || strings.HasSuffix(address, "/favicon.ico") {
			continue
		}
		if v := checkTrail(loaded[address], true, true); v.rule != moved {
			v.record(report, findings.Instance{})
		}
	}
}
