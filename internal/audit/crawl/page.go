package crawl

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/framework"
	"offstage/internal/page/navigate"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// PageTime is the most that one page may take, with the work on it.
const PageTime = 3 * time.Minute

var fileName = regexp.MustCompile(`(?i)^[^?#]*\.(7z|csv|dmg|docx?|exe|gif|gz|jpe?g|mp[34]|pdf|png|pptx?|tar|webp|xlsx?|zip)($|[?#])`)

// try returns an error if the tab should not be used again.
func (c *crawler) try(ctx context.Context, tab *browser.Tab, page *Page) error {
	defer c.progress(ctx, page)
	c.jar.begin(page)
	defer c.jar.end(ctx, tab, page)
	limited, cancel := context.WithTimeout(ctx, PageTime)
	defer cancel()
	err := c.visit(limited, tab, page)
	if err != nil {
		page.Error, _, _ = strings.Cut(strings.TrimSuffix(fault.From(err).Message, "."), ". ")
	}
	return err
}

func (c *crawler) visit(ctx context.Context, tab *browser.Tab, page *Page) error {
	if isPage, err := c.scout(ctx, page); err != nil || !isPage {
		return err
	}
	arrival, err := navigate.Go(ctx, tab, navigate.Request{Destination: wire.Destination{URL: page.URL}})
	switch {
	case arrival.Status >= http.StatusBadRequest:
		page.answered(arrival.Status)
		return nil
	case arrival.Download:
		page.Skipped = notAPage
		return nil
	case err != nil:
		return err
	case !arrival.Readable:
		return fault.New(fault.DialogOpen, "it opened a dialog.")
	}
	// The links come first, so that a page that fails from here on still leads to those behind it.
	notReady := scratch.Options{Ready: c.Ready, Settle: c.Settle}.AwaitReady(ctx, tab)
	notReady = cmp.Or(framework.Broken(ctx, tab), notReady)
	if err := tab.Refresh(ctx); err != nil || !c.lands(page, tab.Info().URL) {
		return err
	}
	if c.Follow != nil {
		if page.links, err = wire.Links.In(ctx, tab, wire.MainFrame, 0); err != nil {
			return err
		}
		c.Guard.Learn(page.links)
	}
	if notReady != nil {
		return notReady
	}
	if err := c.Visit(ctx, tab, cmp.Or(page.LedTo, page.URL)); err != nil {
		return err
	}
	return c.findViews(ctx, tab, page)
}

const notAPage = "it is a file, not a page"

// scout asks with HEAD first. A tab would save a file in the person's downloads, and follow a redirect anywhere.
func (c *crawler) scout(ctx context.Context, page *Page) (isPage bool, err error) {
	trail, err := c.Client.Head(ctx, page.URL)
	page.cookies = trail.Cookies
	switch {
	case err != nil:
		return false, err
	case !c.Client.IsOwn(trail.Last()):
		return c.lands(page, trail.Last()), nil
	case trail.Refused != "":
		page.Skipped = "it leads to " + reply.URL(trail.Last()) + ", and " + trail.Refused
	case trail.IsOK() && !trail.IsHTML(), !trail.IsOK() && fileName.MatchString(page.URL):
		page.Skipped = notAPage
	}
	return page.Skipped == "", nil
}

// lands reports whether the page is to be visited, now that it has turned out to be at that address.
func (c *crawler) lands(page *Page, address string) bool {
	if address = c.Guard.pageOf(address); address == page.URL {
		return true
	}
	page.LedTo = address
	switch {
	case navigate.LeadsToSignIn(page.URL, address):
		page.Error = "it led to a sign-in page"
	case !c.Client.IsOwn(address):
		page.Skipped = "it leads off the site"
	case !c.take(address):
		page.Skipped = "it leads to another of the pages"
	}
	return page.Error == "" && page.Skipped == ""
}

// answered takes a link to nothing for no gap in the site, unless the page was asked for by name.
func (p *Page) answered(status int) {
	why := fmt.Sprintf("it answered HTTP %d", status)
	if p.Depth > 0 && (status == http.StatusNotFound || status == http.StatusGone) {
		p.Skipped = why
	} else {
		p.Error = why
	}
}
