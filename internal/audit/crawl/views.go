package crawl

import (
	"context"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/navigate"
	"offstage/internal/wire"
)

// maxTried is how many of a page's fragments are opened to learn whether it has a router.
const maxTried = 20

// Views are what a page makes of the fragments that name none of its elements.
type Views struct {
	// HasRouter is set if any of them shows a view of its own.
	HasRouter bool
	// Shown has the addresses that do.
	Shown map[string]bool
}

// PossibleViews returns the addresses of the links whose fragments may be a router's, though they do not look it.
func PossibleViews(links []wire.Link) (addresses []string) {
	for _, link := range links {
		_, fragment, _ := strings.Cut(link.URL, "#")
		if link.MayRoute && !link.Scripted && !IsRoute(fragment) && !strings.Contains(fragment, ":~:") && !slices.Contains(addresses, link.URL) {
			addresses = append(addresses, link.URL)
		}
	}
	return addresses
}

// TryViews opens each address in a scratch tab that is on their page, and compares what it shows with what a made-up
// fragment does. Only that tells #orders in an app from a link to a heading that has gone.
func TryViews(ctx context.Context, tab *browser.Tab, guard *Guard, addresses []string) (views Views, err error) {
	show := func(address string) (string, error) {
		if _, err := navigate.Go(ctx, tab, navigate.Request{Destination: wire.Destination{URL: address}}); err != nil {
			return "", err
		}
		return wire.ShownView.In(ctx, tab, wire.MainFrame, wire.None{})
	}
	views.Shown = map[string]bool{}
	for i, address := range addresses[:min(len(addresses), maxTried)] {
		if page, _, _ := strings.Cut(address, "#"); !guard.forbidsView(address) {
			// A router may keep its last view for a fragment that it does not know, so each is tried from the made-up one.
			unknown, err := show(page + "#offstage-no-such-view-" + string(rune('a'+i)))
			if err != nil {
				return views, err
			}
			shown, err := show(address)
			if err != nil {
				return views, err
			}
			views.Shown[address] = shown != unknown
			views.HasRouter = views.HasRouter || shown != unknown
		}
	}
	return views, nil
}

// findViews has the crawl take a router's views for pages.
func (c *crawler) findViews(ctx context.Context, tab *browser.Tab, page *Page) error {
	addresses := slices.DeleteFunc(PossibleViews(page.links), c.Guard.isView)
	views := Views{HasRouter: c.Guard.isView(page.URL)}
	var err error
	if !views.HasRouter {
		views, err = TryViews(ctx, tab, c.Guard, addresses)
	}
	if views.HasRouter {
		c.Guard.learnViews(addresses)
	}
	return err
}
