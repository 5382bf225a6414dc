// Package crawl loads the pages of one origin in a few scratch tabs, breadth first, and goes on past those that fail.
package crawl

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"offstage/internal/audit/fetch"
	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/emulate"
	"offstage/internal/page/scratch"
	"offstage/internal/page/wait"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	// DefaultPages is the limit of a Plan without MaxPages.
	DefaultPages = 25
	// A renderer keeps megabytes of each page that it has left, until its tab closes.
	pagesToATab = 12
	tabsAtOnce  = 3
)

// Plan is what to crawl, and what to do on each page.
type Plan struct {
	// Home is a tab on the site, which stays where it is. The scratch tabs are copies of it.
	Home   *browser.Tab
	Client *fetch.Client
	Guard  *Guard
	// Seeds are at depth 0, or at depth 1 if the caller has Done the first pages itself. Those count towards MaxPages.
	Seeds, Done        []string
	MaxPages, MaxDepth int
	// Ready and Settle are as in scratch.Options, for each page.
	Ready  []wait.Condition
	Settle time.Duration
	// Follow picks the links that lead to more pages. Without it there are only the Seeds.
	Follow func(wire.Link) bool
	// Visit works on a settled page, while others do on theirs. Its failure is that page's alone.
	Visit func(ctx context.Context, tab *browser.Tab, page string) error
}

// Page is an address that the crawl tried.
type Page struct {
	URL   string `json:"url"`
	Depth int    `json:"depth"`
	// LedTo is where it redirected.
	LedTo string `json:"ledTo,omitzero"`
	// At most one of these is set: why the page could not be visited, or why it did not need to be.
	Error   string `json:"error,omitzero"`
	Skipped string `json:"skipped,omitzero"`

	links []wire.Link
	// cookies are the names of those that loading it set or cleared.
	cookies []string
}

// Outcome is how a crawl went.
type Outcome struct {
	Pages  []*Page `json:"pages"`
	Losses []Loss  `json:"lostCookies,omitzero"`
	// Unreached counts the addresses past MaxPages, and TooDeep those past MaxDepth.
	Unreached int `json:"unreached,omitzero"`
	TooDeep   int `json:"tooDeep,omitzero"`

	isLimitChosen bool
}

type crawler struct {
	Plan
	Outcome
	jar *jar

	mu sync.Mutex
	// taken has each address that was queued, or that a redirect has led to.
	taken    map[string]bool
	finished int
}

// Run finishes each depth before the next, so the same site gives the same pages however fast each one loads.
func Run(ctx context.Context, plan Plan) (*Outcome, error) {
	c := &crawler{Plan: plan, taken: map[string]bool{}}
	c.isLimitChosen, c.MaxPages = plan.MaxPages > 0, cmp.Or(plan.MaxPages, DefaultPages)
	var err error
	if c.jar, err = openJar(ctx, plan.Home); err != nil {
		return nil, err
	}
	for _, page := range plan.Done {
		c.take(page)
	}
	queue := make(chan job)
	tabs, ctx := fault.NewErrorGroup(ctx)
	for range tabsAtOnce {
		tabs.Go(func() error { return c.work(ctx, queue) })
	}
	for depth, addresses := min(1, len(plan.Done)), plan.Seeds; len(addresses) > 0 && ctx.Err() == nil; depth++ {
		addresses = c.level(ctx, queue, c.admit(addresses, depth))
	}
	close(queue)
	err = tabs.Wait()
	c.Losses = c.jar.losses()
	return &c.Outcome, err
}

type job struct {
	page *Page
	done func()
}

// level has the pages visited, and returns the addresses that they lead to.
func (c *crawler) level(ctx context.Context, queue chan<- job, pages []*Page) (next []string) {
	visited := make(chan struct{}, len(pages))
	done := func() { visited <- struct{}{} }
	for _, page := range pages {
		select {
		case queue <- job{page, done}:
		case <-ctx.Done():
			done()
		}
	}
	for range pages {
		select {
		case <-visited:
		case <-ctx.Done():
			return nil
		}
	}
	for _, page := range pages {
		next, page.links = append(next, Addresses(page.links, c.Follow)...), nil
	}
	return next
}

// Addresses returns those of the links that may be pages, and that follow picks.
func Addresses(links []wire.Link, follow func(wire.Link) bool) (addresses []string) {
	for _, link := range links {
		if !link.Resource && !link.Download && follow(link) {
			addresses = append(addresses, link.URL)
		}
	}
	return addresses
}

func (c *crawler) admit(addresses []string, depth int) []*Page {
	before := len(c.Pages)
	for _, address := range addresses {
		switch {
		case !c.Client.IsOwn(address) || !c.take(address) || c.Guard.Forbids(address):
		case depth > c.MaxDepth:
			c.TooDeep++
		case len(c.Done)+len(c.Pages) >= c.MaxPages:
			c.Unreached++
		default:
			c.Pages = append(c.Pages, &Page{URL: c.Guard.pageOf(address), Depth: depth})
		}
	}
	return slices.Clone(c.Pages[before:])
}

// take reports whether the address is new.
func (c *crawler) take(address string) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	address = c.Guard.pageOf(address)
	isNew := !c.taken[address]
	c.taken[address] = true
	return isNew
}

// work takes pages until there are no more, or the crawl cannot go on.
func (c *crawler) work(ctx context.Context, queue <-chan job) error {
	for first := range queue {
		// The reply is told why the debugger came, but not of dialogs and the like in a tab that will have gone.
		quiet, notes := reply.Collect(ctx)
		isOpen := false
		err := scratch.Open(quiet, c.Home, emulate.Options{}, func(quiet context.Context, tab *browser.Tab) error {
			isOpen = true
			reply.Note(ctx, "%s", reply.Lines(notes()...))
			return c.use(quiet, tab, first, queue)
		})
		if !isOpen {
			first.done()
		}
		if !isOpen || fault.Is(err, fault.BadArgs) || ctx.Err() != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	return ctx.Err()
}

// use gives up a tab early after a page that may have left it stuck.
func (c *crawler) use(ctx context.Context, tab *browser.Tab, next job, queue <-chan job) error {
	for used, hasNext := 1, true; hasNext; used++ {
		err := c.try(ctx, tab, next.page)
		if next.done(); err != nil || used == pagesToATab {
			return err
		}
		next, hasNext = <-queue
	}
	return nil
}

func (c *crawler) progress(ctx context.Context, page *Page) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.finished++
	reply.Progress(ctx, c.finished, c.MaxPages, reply.URL(page.URL))
}
