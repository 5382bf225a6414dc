// Package seo judges a rendered page as a search engine and a link preview would take it.
package seo

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"

	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/audit/robots"
	"offstage/internal/browser"
	"offstage/internal/origin"
	"offstage/internal/page/scratch"
	"offstage/internal/wire"
)

// DefaultCrawler is the one that robots rules are read for.
const DefaultCrawler = "Googlebot"

// facts are all that a verdict rests on.
type facts struct {
	wire.Markup
	address *url.URL
	crawler string
	// status is 0 if the page's response could not be had.
	status int
	header http.Header
	robots fetch.Trail
	// image is the share card's, if it names one.
	image *fetch.Trail
}

// Audit reads the page in the tab. It fetches robots.txt and the share image without cookies, as a crawler has none.
func Audit(ctx context.Context, tab *browser.Tab, crawler string) (*findings.Report, error) {
	page, err := scratch.Address(tab, "")
	if err != nil {
		return nil, err
	}
	f := facts{crawler: cmp.Or(crawler, DefaultCrawler), header: http.Header{}}
	if f.address, err = origin.URL(page); err != nil {
		return nil, err
	}
	if f.Markup, err = wire.ReadMarkup.In(ctx, tab, wire.MainFrame, wire.None{}); err != nil {
		return nil, err
	}
	client := fetch.New(ctx, tab, page)
	defer client.Close()
	if err := f.readResponse(ctx, tab, client); err != nil {
		return nil, err
	}
	client.Anonymous = true
	if f.robots, err = client.Get(ctx, origin.OriginOf(page)+"/robots.txt", robots.MaxSize); err != nil {
		return nil, err
	}
	if address, err := f.address.Parse(f.shareImage()); err == nil && f.shareImage() != "" {
		trail, err := client.Get(ctx, address.String(), maxImage)
		if err != nil {
			return nil, err
		}
		f.image = &trail
	}
	return f.check(), nil
}

// readResponse asks again only if the tab's log lacks the page: it was loaded earlier, or an app routed to it.
func (f *facts) readResponse(ctx context.Context, tab *browser.Tab, client *fetch.Client) error {
	log, err := wire.ReadLog.On(ctx, tab, wire.LogQuery{Requests: true, Exchanges: true})
	if err != nil {
		return err
	}
	page := *f.address
	page.Fragment, page.RawFragment = "", ""
	var headers []wire.Header
	if i := slices.IndexFunc(log.Requests, func(r wire.Request) bool {
		isThePage := r.Type == "main_frame" && r.URL == page.String() && r.Redirect == ""
		hasHeaders := r.Status != http.StatusNotModified && r.Exchange != nil && r.Exchange.ResponseHeaders != nil
		return isThePage && hasHeaders
	}); i >= 0 {
		f.status, headers = log.Requests[i].Status, log.Requests[i].Exchange.ResponseHeaders
	} else {
		trail, err := client.Check(ctx, page.String())
		if err != nil {
			return err
		}
		f.status, headers = trail.Status, trail.Indexing
	}
	for _, header := range headers {
		f.header.Add(header.Name, header.Value)
	}
	return nil
}

func (f facts) check() *findings.Report {
	report := &findings.Report{}
	for _, check := range []func(*findings.Report){
		f.checkResponse, f.checkDirectives, f.checkRobots, f.checkCanonical, f.checkTexts, f.checkLanguage, f.checkViewport,
		f.checkHeadings, f.checkImages, f.checkCard, f.checkShareImage, f.checkLinkedData,
	} {
		check(report)
	}
	return report
}

// meta is the first content under that name, as crawlers take it.
func (f facts) meta(name string) string { return cmp.Or(f.Metas[name]...) }
