// Package fetch requests what a page points to. Its own origin is asked through the page, with the person's sign-in.
// Any other is asked by the server, with no cookies, and never at a private address on a public page's word.
package fetch

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/origin"
	"offstage/internal/wire"
)

const (
	// Patience is how long one request may take.
	Patience = 15 * time.Second
	// Timeout is the Error of a request that took longer.
	Timeout = "timeout"
	// Unapproved is the Refused of a request to a site that the person has been asked about.
	Unapproved = "the person has not approved its site yet (APPROVAL_PENDING)"

	// DefaultConcurrency is how many requests are open at once, to all hosts together.
	DefaultConcurrency = 8

	maxRedirects = 20
	// At most this many requests go to one host at once: to the page's own, and to any other.
	ownLanes, otherLanes = 6, 2
)

// Client fetches for one page. It is safe for concurrent use.
type Client struct {
	// Avoid, if set, picks out the addresses that a redirect must not lead to, and says why.
	Avoid func(address string) (why string)
	// Anonymous asks even the page's own origin without cookies.
	Anonymous bool

	tab     wire.Caller
	origin  string
	policy  wire.Policy
	outside *outside
	lanes   *semaphore.Weighted

	mu    sync.Mutex
	hosts map[string]*host
}

type host struct {
	lanes     *semaphore.Weighted
	isAllowed atomic.Bool
	// lastWord stands for every later answer, once the host has said 429 or another origin has let a GET time out.
	lastWord atomic.Pointer[wire.Fetched]
}

// New returns a client for the page at an address in the tab. It must be closed.
func New(ctx context.Context, tab *browser.Tab, page string) *Client {
	c := newClient(origin.OriginOf(page), isLocal(ctx, tab, page))
	c.tab, c.policy = tab, tab.Settings().Policy()
	if proxy := tab.Settings().ProxyURL(); proxy != nil && tab.Browser().Private {
		c.outside.Proxy = through(proxy)
	}
	return c
}

func newClient(origin string, isLocal bool) *Client {
	return &Client{origin: origin, outside: newOutside(isLocal), lanes: semaphore.NewWeighted(DefaultConcurrency), hosts: map[string]*host{}}
}

// SetConcurrency must come before the first request.
func (c *Client) SetConcurrency(requests int) { c.lanes = semaphore.NewWeighted(int64(requests)) }

// Close ends the connections that were kept for another request.
func (c *Client) Close() { c.outside.CloseIdleConnections() }

// IsOwn reports whether an address is on the page's origin.
func (c *Client) IsOwn(address string) bool {
	return c.origin != "" && origin.OriginOf(address) == c.origin
}

// Get follows an address, and keeps at most limit bytes of the last body.
func (c *Client) Get(ctx context.Context, address string, limit int) (Trail, error) {
	return c.follow(ctx, http.MethodGet, address, limit)
}

// Head follows an address without reading a body.
func (c *Client) Head(ctx context.Context, address string) (Trail, error) {
	return c.follow(ctx, http.MethodHead, address, 0)
}

// Check tries HEAD, and believes a failure only of GET: many servers answer HEAD wrongly.
func (c *Client) Check(ctx context.Context, address string) (Trail, error) {
	trail, err := c.Head(ctx, address)
	if err != nil || trail.IsOK() || trail.Refused != "" {
		return trail, err
	}
	got, err := c.Get(ctx, address, 0)
	got.Cookies = append(trail.Cookies, got.Cookies...)
	return got, err
}

// follow fails only if the tab does, or the call ends. What a server does is in the Trail.
func (c *Client) follow(ctx context.Context, method, address string, limit int) (t Trail, err error) {
	for {
		cookies := t.Cookies
		t.Fetched, t.Refused = wire.Fetched{}, c.refusal(address, len(t.Hops) > 0)
		if t.Refused == "" {
			t.Refused, err = c.consent(ctx, address)
		}
		if t.Refused == "" && err == nil {
			t.Fetched, t.Refused, err = c.once(ctx, wire.Fetching{
				Method: method, URL: address, Limit: limit, Anonymous: c.Anonymous, TimeoutMs: int(Patience.Milliseconds()),
			})
		}
		t.Hops, t.Cookies = append(t.Hops, Hop{address, t.Status}), append(cookies, t.Cookies...)
		if err != nil || t.Location == "" {
			return t, err
		}
		// A page may send a visitor off for a cookie and have them back, so only a third visit is a loop.
		address = t.Location
		visits := slices.DeleteFunc(slices.Clone(t.Hops), func(hop Hop) bool { return hop.URL != address })
		if t.IsLoop = len(visits) > 1 || len(t.Hops) > maxRedirects; t.IsLoop {
			return t, nil
		}
	}
}

func (c *Client) refusal(address string, isRedirect bool) string {
	switch {
	case origin.OriginOf(address) == "":
		return "it is not an http or https address"
	case origin.Check(c.policy, address) != nil:
		return "this server's policy forbids its site"
	case isRedirect && c.Avoid != nil:
		return c.Avoid(address)
	}
	return ""
}

// consent asks the extension about each origin, since only it knows what the person has set.
func (c *Client) consent(ctx context.Context, address string) (refused string, err error) {
	h := c.hostOf(address)
	if c.tab == nil || h.isAllowed.Load() {
		return "", nil
	}
	switch _, err = wire.MayFetch.On(ctx, c.tab, address); {
	case fault.Is(err, fault.ApprovalPending):
		return Unapproved, nil
	case fault.Is(err, fault.PolicyDenied):
		return "the person does not allow its site", nil
	}
	h.isAllowed.Store(err == nil)
	return "", err
}

func (c *Client) once(ctx context.Context, request wire.Fetching) (fetched wire.Fetched, refused string, err error) {
	h := c.hostOf(request.URL)
	// The host's lane comes first, so that requests queueing for a slow host hold up no other.
	for _, lanes := range []*semaphore.Weighted{h.lanes, c.lanes} {
		if err := lanes.Acquire(ctx, 1); err != nil {
			return fetched, "", err
		}
		defer lanes.Release(1)
	}
	if last := h.lastWord.Load(); last != nil {
		return *last, "", nil
	}
	isOwn := c.IsOwn(request.URL)
	if isOwn {
		fetched, err = wire.Fetch.On(ctx, c.tab, request)
	} else {
		fetched, refused = c.outside.fetch(ctx, request)
	}
	if fetched.Status == http.StatusTooManyRequests || !isOwn && fetched.Error == Timeout && request.Method == http.MethodGet {
		h.lastWord.Store(&wire.Fetched{Status: fetched.Status, Error: fetched.Error})
	}
	return fetched, refused, cmp.Or(err, ctx.Err())
}

func (c *Client) hostOf(address string) *host {
	c.mu.Lock()
	defer c.mu.Unlock()
	origin := origin.OriginOf(address)
	if c.hosts[origin] == nil {
		lanes := int64(otherLanes)
		if origin == c.origin {
			lanes = ownLanes
		}
		c.hosts[origin] = &host{lanes: semaphore.NewWeighted(lanes)}
	}
	return c.hosts[origin]
}
