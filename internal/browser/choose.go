package browser

import (
	"context"
	"slices"
	"strings"

	"offstage/internal/fault"
)

// Browsers returns every connected browser that the settings admit. While the current tab is in an isolated one, no
// other is sought or launched.
func (a *Agent) Browsers(ctx context.Context) ([]*Browser, error) {
	if a.isolation() == nil {
		if err := a.connect(ctx, func(*Browser) bool { return true }); err != nil {
			return nil, err
		}
	}
	browsers := a.linked()
	for _, b := range browsers {
		b.refreshName(ctx)
	}
	return browsers, nil
}

// Shared returns the browser in which Open would open a tab if there were no isolated ones.
func (a *Agent) Shared(ctx context.Context) (*Browser, error) {
	if err := a.connect(ctx, func(*Browser) bool { return true }); err != nil {
		return nil, err
	}
	return a.choose(a.shared(), "")
}

// choose returns the browser with that name or, for "", the current tab's or the only one.
func (a *Agent) choose(browsers []*Browser, name string) (*Browser, error) {
	current := a.currentTab()
	var names []string
	var chosen []*Browser
	for _, b := range browsers {
		if strings.EqualFold(b.Name(), name) || name == "" && (len(browsers) == 1 || current != nil && current.browser == b) {
			chosen = append(chosen, b)
		}
		names = append(names, b.Name())
	}
	switch {
	case len(chosen) == 1:
		return chosen[0], nil
	case len(chosen) > 1:
		return nil, fault.New(fault.Ambiguous, "%d browsers are called %q. Ask the person to rename one in its Offstage popup.", len(chosen), name)
	case name != "":
		return nil, fault.New(fault.NotFound, "no connected browser is called %q. Choose one of: %s.", name, strings.Join(names, ", "))
	}
	return nil, fault.New(fault.Ambiguous, "several browsers are connected: %s. Name one in browser_tabs new, or with --browser.",
		strings.Join(names, ", "))
}

func (a *Agent) known() []*Browser {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.browsers)
}

func (a *Agent) linked() []*Browser {
	return slices.DeleteFunc(a.known(), func(b *Browser) bool { return !b.isLinked() })
}

func (a *Agent) shared() []*Browser { return slices.DeleteFunc(a.linked(), (*Browser).IsIsolated) }
