package links

import (
	"context"
	"net/url"
	"slices"
	"strings"
	"sync"

	"offstage/internal/audit/crawl"
	"offstage/internal/audit/fetch"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// checker asks about each address once, however many links and pages have it. It is safe for concurrent use.
type checker struct {
	Request
	client *fetch.Client
	guard  *crawl.Guard

	mu      sync.Mutex
	trails  map[string]func() (fetch.Trail, error)
	anchors map[string]func() (*anchors, error)
	// These count different addresses: that the page had loaded, and that were not checked, by the reason.
	loaded, scripted, external, pastLimit set
	done                                  int
}

type set map[string]bool

// plan decides at once what is to be asked about a link, so that a limit cuts in the page's order. The function that
// it returns waits for the answer.
func (c *checker) plan(ctx context.Context, link wire.Link, loaded map[string]fetch.Trail) func() (verdict, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	address, _, _ := strings.Cut(link.URL, "#")
	v, isOwn := checkMarkup(link), c.client.IsOwn(address)
	trail, wasRequested := loaded[address]
	switch {
	case v.rule.ID != "":
	case link.Written == "#" || link.Written == "" || strings.HasPrefix(link.URL, "javascript:"):
		c.scripted[link.Text+link.URL] = true
	case link.Here || !strings.HasPrefix(address, "http:") && !strings.HasPrefix(address, "https:"):
	case link.Resource && wasRequested:
		c.loaded[address], v = true, checkTrail(trail, true, isOwn)
	case link.Loaded:
		c.loaded[address] = true
	case !isOwn && c.SkipExternal:
		c.external[address] = true
	case !isWellFormed(link.URL):
		// A browser takes more than the standard allows, such as a stray %, and what a server makes of that varies.
		v = verdict{rule: unparsable, detail: reply.Quote(link.Written, 100) + " is not well formed, so it was not requested", isUnsure: true}
	case c.guard.Forbids(link.URL):
	case c.trails[address] == nil && len(c.trails) == c.limit():
		c.pastLimit[address] = true
	default:
		return c.ask(ctx, link, address, isOwn)
	}
	return func() (verdict, error) { return v, nil }
}

func (c *checker) ask(ctx context.Context, link wire.Link, address string, isOwn bool) func() (verdict, error) {
	if c.trails[address] == nil {
		c.trails[address] = sync.OnceValues(func() (fetch.Trail, error) {
			defer c.progress(ctx)
			return c.client.Check(ctx, address)
		})
		c.anchors[address] = sync.OnceValues(func() (*anchors, error) {
			page, err := c.client.Get(ctx, address, maxDocument)
			return anchorsOf(page), err
		})
	}
	follow, read := c.trails[address], c.anchors[address]
	return func() (verdict, error) {
		trail, err := follow()
		if err != nil {
			return verdict{}, err
		}
		v := checkTrail(trail, link.Resource, isOwn)
		if v.isUnsure || !isOwn || !trail.IsOK() || !trail.IsHTML() || link.Resource || anchorOf(link.URL) == "" {
			return v, nil
		}
		names, err := read()
		if missing := names.check(link.URL); missing.rule.ID != "" {
			v = missing
		}
		return v, err
	}
}

func (c *checker) progress(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	// In a crawl it is the pages that are counted.
	if c.done++; c.Depth == 0 {
		reply.Progress(ctx, c.done, len(c.trails), "checking links")
	}
}

// loadedBy gives the trail of each resource that the tab's log has an answer for.
func loadedBy(log wire.Log) map[string]fetch.Trail {
	resources := []string{"image", "script", "stylesheet", "font", "media", "sub_frame", "object"}
	last := map[string]wire.Request{}
	for _, request := range log.Requests {
		if request.Status != 0 && slices.Contains(resources, request.Type) {
			last[request.URL] = request
		}
	}
	trails := map[string]fetch.Trail{}
	for address, request := range last {
		var trail fetch.Trail
		for ok := true; ok && len(trail.Hops) <= len(last); request, ok = last[request.Redirect] {
			trail.Hops, trail.Status = append(trail.Hops, fetch.Hop{URL: request.URL, Status: request.Status}), request.Status
			if request.Redirect == "" {
				trails[address] = trail
				break
			}
		}
	}
	return trails
}

func isWellFormed(address string) bool {
	_, err := url.Parse(address)
	return err == nil
}
