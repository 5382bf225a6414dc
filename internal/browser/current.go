package browser

import (
	"context"
	"slices"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Tab returns the tab with that handle or, for "", the current one.
func (a *Agent) Tab(ctx context.Context, handle string) (*Tab, error) {
	if handle == "" {
		tab, err := a.Current(ctx)
		if tab == nil && err == nil {
			err = fault.New(fault.NotFound, "you have no tab yet. Open a page with browser_navigate, or take a tab with browser_tabs select.")
		}
		return tab, err
	}
	number, suffix, ok := parseHandle(handle)
	if !ok {
		return nil, fault.New(fault.BadArgs, "tab: %q is not a handle such as t3. browser_tabs list shows them.", handle)
	}
	isIt := func(b *Browser) bool { return b.suffix == suffix }
	if !strings.HasPrefix(suffix, isolatedMark) {
		if err := a.reach(ctx, isIt); err != nil {
			return nil, err
		}
	}
	browsers := a.known()
	switch i := slices.IndexFunc(browsers, isIt); {
	case i >= 0 && browsers[i].IsIsolated():
		return browsers[i].Tab(number), a.relinkIsolated(ctx, browsers[i])
	case i >= 0 && browsers[i].isLinked():
		return browsers[i].Tab(number), nil
	}
	return nil, fault.New(fault.TabGone, "no connected browser has a tab %s. Call browser_tabs list.", handle)
}

// Current returns the tab that calls go to by default, or nil if there is none.
func (a *Agent) Current(ctx context.Context) (*Tab, error) {
	was := a.currentTab()
	if within := a.isolation(); within != nil {
		return was, a.relinkIsolated(ctx, within)
	}
	if err := a.reach(ctx, func(b *Browser) bool { return was == nil || b == was.browser }); err != nil {
		return nil, err
	}
	return a.currentTab(), nil
}

// CurrentHandle is that of the current tab, or empty. Unlike Current, it reaches no browser.
func (a *Agent) CurrentHandle() string {
	if tab := a.currentTab(); tab != nil {
		return tab.Handle
	}
	return ""
}

// CurrentOrNew is Current, but opens a tab if there is none.
func (a *Agent) CurrentOrNew(ctx context.Context) (*Tab, error) {
	a.opening.Lock()
	defer a.opening.Unlock()
	if tab, err := a.Current(ctx); tab != nil || err != nil {
		return tab, err
	}
	return a.Open(ctx, "")
}

// ForgetIfLost reports whether the tab has closed or been taken back, so that CurrentOrNew would open another.
func (a *Agent) ForgetIfLost(ctx context.Context, tab *Tab) bool {
	if _, err := wire.Describe.On(ctx, tab, wire.None{}); !fault.Is(err, fault.TabGone, fault.PolicyDenied) {
		return false
	}
	reply.Note(ctx, "Tab %s is no longer yours, so this is a new one.", tab.Handle)
	a.Forget(tab)
	return true
}

// Open opens a blank background tab and makes it current. name chooses among several browsers.
func (a *Agent) Open(ctx context.Context, name string) (*Tab, error) {
	b, err := a.browserToOpenIn(ctx, name)
	if err != nil {
		return nil, err
	}
	return a.OpenIn(ctx, b)
}

// OpenScratch opens a blank scratch tab in the browser of the given tab or, for nil, where Open would.
func (a *Agent) OpenScratch(ctx context.Context, beside *Tab) (*Tab, error) {
	if beside != nil {
		return beside.browser.Open(ctx, wire.Opening{Scratch: true})
	}
	b, err := a.browserToOpenIn(ctx, "")
	if err != nil {
		return nil, err
	}
	return b.Open(ctx, wire.Opening{Scratch: true})
}

func (a *Agent) browserToOpenIn(ctx context.Context, name string) (*Browser, error) {
	if within := a.isolation(); within != nil && name == "" {
		return within, nil
	}
	browsers, err := a.Browsers(ctx)
	if err != nil {
		return nil, err
	}
	return a.choose(browsers, name)
}

// OpenIn is Open for a browser that the caller has.
func (a *Agent) OpenIn(ctx context.Context, b *Browser) (*Tab, error) {
	tab, err := b.Open(ctx, wire.Opening{})
	if err == nil {
		a.setCurrent(tab)
	}
	return tab, err
}

// Select claims a tab and makes it current.
func (a *Agent) Select(ctx context.Context, tab *Tab, force bool) (wire.TabInfo, error) {
	info, err := wire.ClaimTab.Ask(ctx, tab.browser, wire.Claim{Tab: tab.number, Force: force})
	if err == nil {
		a.setCurrent(tab)
	}
	return info, err
}

// Resume makes a tab that the agent holds current again.
func (a *Agent) Resume(tab *Tab) { a.setCurrent(tab) }

// Forget drops a tab that the agent has closed or released.
func (a *Agent) Forget(tab *Tab) {
	a.mu.Lock()
	if a.current == tab {
		a.current = nil
	}
	a.mu.Unlock()
	tab.debugger.reset()
	tab.browser.forget(tab)
}

func (a *Agent) currentTab() *Tab {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.current
}

func (a *Agent) setCurrent(tab *Tab) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.current, a.within = tab, nil
	if tab != nil && tab.browser.IsIsolated() {
		a.within = tab.browser
	}
}

func (a *Agent) isolation() *Browser {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.within
}
