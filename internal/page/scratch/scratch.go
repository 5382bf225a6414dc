// Package scratch lends a throwaway copy of a tab to work that would reload, resize or click around in the real one.
package scratch

import (
	"cmp"
	"context"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/emulate"
	"offstage/internal/page/framework"
	"offstage/internal/page/navigate"
	"offstage/internal/page/wait"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// Options are how the copy differs from its source.
type Options struct {
	// URL defaults to the source's.
	URL string
	// Emulation is added to the source's.
	Emulation emulate.Options
	// Ready must hold as well before the page is judged.
	Ready []wait.Condition
	// Settle is a further wait after that.
	Settle time.Duration
}

// AwaitReady waits as long as an action would for its element, and then for Settle.
func (o Options) AwaitReady(ctx context.Context, tab *browser.Tab) error {
	if err := wait.All(ctx, tab, timing.Ms(tab.Settings().ElementTimeoutMs), o.Ready...); err != nil {
		return err
	}
	return timing.Sleep(ctx, o.Settle)
}

// CheckReady is AwaitReady for a page that is about to be judged. An app that never started has nothing wrong with it, and
// that must not read as a pass.
func (o Options) CheckReady(ctx context.Context, tab *browser.Tab) error {
	*browser.Local[landing](tab) = landing{} // The page may have been loaded again since.
	notReady := o.AwaitReady(ctx, tab)
	if err := cmp.Or(framework.Broken(ctx, tab), notReady); err != nil {
		return err
	}
	page, err := wire.ReadState.In(ctx, tab, wire.MainFrame, wire.None{})
	if page.Blank && page.Textless {
		reply.Note(ctx, "The page shows no text, picture or control. If it should, give waitFor, or look at its console.")
	}
	return err
}

// Run is Open for one page, which has settled when work begins.
func Run(ctx context.Context, source *browser.Tab, options Options, work func(context.Context, *browser.Tab) error) (err error) {
	if options.URL, err = Address(source, options.URL); err != nil {
		return err
	}
	return Open(ctx, source, options.Emulation, func(ctx context.Context, tab *browser.Tab) error {
		if err := Load(ctx, tab, options); err != nil {
			return err
		}
		return work(ctx, tab)
	})
}

// Address is url, or else the source's, if a scratch tab can load it.
func Address(source *browser.Tab, url string) (string, error) {
	url = cmp.Or(url, source.Info().URL, "about:blank")
	if !strings.HasPrefix(url, "http://") && !strings.HasPrefix(url, "https://") {
		return "", fault.New(fault.RestrictedPage, "%s cannot be loaded in a second tab: only http and https can. "+
			"Open a page with browser_navigate.", reply.URL(url))
	}
	return url, nil
}

// Open runs work in a blank background tab that has the source's emulation, headers, mocks and sessionStorage, then
// closes the tab. The tab is awake throughout.
func Open(ctx context.Context, source *browser.Tab, extra emulate.Options, work func(context.Context, *browser.Tab) error) error {
	tab, err := source.Browser().Open(ctx, wire.Opening{Scratch: true})
	if err != nil {
		return err
	}
	defer func() {
		if err := tab.Dispose(ctx); err != nil && !fault.Is(err, fault.TabGone) {
			reply.Note(ctx, "Scratch tab %s could not be closed: %v", tab.Handle, err)
		}
	}()
	return tab.During(ctx, func() error {
		if err := inherit(ctx, tab, source, extra); err != nil {
			return err
		}
		return work(ctx, tab)
	})
}

func inherit(ctx context.Context, tab, source *browser.Tab, extra emulate.Options) error {
	debugger, err := tab.Wake(ctx, browser.Draw)
	if err != nil {
		return err
	}
	if err := debugger.Want(ctx, source.Lasting()...); err != nil {
		return err
	}
	if _, err := wire.InheritSession.On(ctx, tab, source.Info().Tab); err != nil {
		return err
	}
	// The blank tab does not have the site's zoom yet. The source has, if it is on that site.
	zoom, err := wire.Zoom.On(ctx, source, wire.None{})
	if err != nil {
		return err
	}
	return emulate.Set(ctx, tab, debugger, emulate.Of(source).With(extra), zoom)
}

// Load takes a tab to options.URL and waits until the page can be judged.
func Load(ctx context.Context, tab *browser.Tab, options Options) error {
	arrival, err := navigate.Go(ctx, tab, navigate.Request{Destination: wire.Destination{URL: options.URL}})
	if err != nil {
		return err
	}
	return options.arrive(ctx, tab, arrival)
}

// LoadAfresh is Load for a copy that has been worked in. Neither the page's wish to stay, nor its document, nor what
// it put in sessionStorage outlasts it.
func LoadAfresh(ctx context.Context, tab *browser.Tab, options Options) error {
	stored, _ := wire.Storage.In(ctx, tab, wire.MainFrame, wire.StorageRequest{Session: true}) // A blank tab has none.
	for _, item := range stored.Items {
		if _, err := wire.Storage.In(ctx, tab, wire.MainFrame, wire.StorageRequest{Session: true, Key: &item.Name}); err != nil {
			return err
		}
	}
	leaving := wire.Leaving{Answer: &wire.Answer{Accept: true}}
	arrival, err := navigate.Go(ctx, tab, navigate.Request{Destination: wire.Destination{URL: options.URL, Leaving: leaving}})
	if err == nil && arrival.SameDocument {
		arrival, err = navigate.Go(ctx, tab, navigate.Request{Destination: wire.Destination{Move: wire.Reload, Leaving: leaving}})
	}
	if err != nil {
		return err
	}
	return options.arrive(ctx, tab, arrival)
}

func (o Options) arrive(ctx context.Context, tab *browser.Tab, arrival navigate.Result) error {
	if !arrival.Readable {
		return fault.New(fault.NavigationFailed, "%s gave a download or a dialog, not a page. "+
			"Open it with browser_navigate, and work in that tab.", reply.URL(o.URL))
	}
	if strings.TrimSuffix(arrival.URL, "/") != strings.TrimSuffix(o.URL, "/") {
		reply.Note(ctx, "%s led on to %s", reply.URL(o.URL), reply.URL(arrival.URL))
	}
	reply.Note(ctx, "%s", arrival.Text())
	err := cmp.Or(emulate.Rezoom(ctx, tab), o.CheckReady(ctx, tab), tab.Refresh(ctx))
	*browser.Local[landing](tab) = landing{asked: o.URL, reached: tab.Info().URL, status: arrival.Status}
	return err
}
