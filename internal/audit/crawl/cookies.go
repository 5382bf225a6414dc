package crawl

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"offstage/internal/browser"
	"offstage/internal/wire"
)

// Loss is a cookie that the crawl began with and no longer has. Nothing marks one as a sign-in, so any may be.
type Loss struct {
	Cookie string `json:"cookie"`
	// Pages is the one whose response cleared it or, if none did, all that were loading when it went.
	Pages []string `json:"pages"`
}

// Lost names the cookies that have gone before their expiry. Values are not compared, since they may rotate.
func Lost(before, now []wire.Cookie) (names []string) {
	for _, had := range before {
		isKept := slices.ContainsFunc(now, func(c wire.Cookie) bool { return c.Name == had.Name && c.Domain == had.Domain && c.Path == had.Path })
		if hasExpired := had.Expires > 0 && had.Expires <= float64(time.Now().Unix()+1); !isKept && !hasExpired {
			names = append(names, had.Name)
		}
	}
	return names
}

// jar watches the cookies that a crawl began with.
type jar struct {
	home *browser.Tab

	mu   sync.Mutex
	kept []wire.Cookie
	// loading has the pages at work. Each looks at the cookies as it ends, so a loss is one of theirs.
	loading  []*Page
	suspects map[string][]*Page
}

func openJar(ctx context.Context, home *browser.Tab) (*jar, error) {
	cookies, err := wire.Cookies.On(ctx, home, wire.None{})
	return &jar{home: home, kept: cookies, suspects: map[string][]*Page{}}, err
}

func (j *jar) begin(page *Page) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.loading = append(j.loading, page)
}

// end looks for losses while the page's tab still has its log. A look that fails is made up for by the next.
func (j *jar) end(ctx context.Context, tab *browser.Tab, page *Page) {
	j.mu.Lock()
	defer j.mu.Unlock()
	now, err := wire.Cookies.On(ctx, j.home, wire.None{})
	if err != nil {
		return
	}
	for _, name := range Lost(j.kept, now) {
		if j.suspects[name] == nil {
			j.suspects[name] = slices.Clone(j.loading)
		}
	}
	j.loading = slices.DeleteFunc(j.loading, func(other *Page) bool { return other == page })
	for _, suspects := range j.suspects {
		if slices.Contains(suspects, page) {
			page.cookies = append(page.cookies, cookiesSetIn(ctx, tab)...)
			return
		}
	}
}

func cookiesSetIn(ctx context.Context, tab *browser.Tab) (names []string) {
	log, _ := wire.ReadLog.On(ctx, tab, wire.LogQuery{Requests: true, Exchanges: true}) // Without it, the suspects stay.
	for _, request := range log.Requests {
		if request.Exchange == nil {
			continue
		}
		for _, header := range request.Exchange.ResponseHeaders {
			if name, _, _ := strings.Cut(header.Value, "="); strings.EqualFold(header.Name, "Set-Cookie") {
				names = append(names, strings.TrimSpace(name))
			}
		}
	}
	return names
}

func (j *jar) losses() (losses []Loss) {
	for _, name := range slices.Sorted(maps.Keys(j.suspects)) {
		var all, culprits []string
		for _, page := range j.suspects[name] {
			if all = append(all, page.URL); slices.Contains(page.cookies, name) {
				culprits = append(culprits, page.URL)
			}
		}
		if culprits == nil {
			culprits = all
		}
		losses = append(losses, Loss{name, culprits})
	}
	return losses
}
