package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// ListedTab is a tab of any connected browser.
type ListedTab struct {
	Handle  string `json:"handle"`
	Browser string `json:"browser"`
	Current bool   `json:"current,omitzero"`
	wire.TabInfo
}

// Listing is tabs: those that the agent holds, then those that the person has in front, then the rest.
type Listing struct {
	Tabs []ListedTab `json:"tabs"`
}

// List returns every open tab. Of one that the agent does not hold it knows only the title and address.
func (a *Agent) List(ctx context.Context) (listing Listing, err error) {
	browsers, err := a.Browsers(ctx)
	if err != nil {
		return listing, err
	}
	var inFront, others []ListedTab
	current := a.currentTab()
	for _, b := range browsers {
		infos, err := wire.ListTabs.Ask(ctx, b, wire.None{})
		if err != nil {
			return listing, err
		}
		for _, info := range infos {
			tab := ListedTab{Handle: b.Handle(info.Tab), Browser: b.Name(), TabInfo: info}
			tab.Current = info.Mine && current != nil && current.Handle == tab.Handle
			switch {
			case info.Mine:
				listing.Tabs = append(listing.Tabs, tab)
			case info.Front:
				inFront = append(inFront, tab)
			default:
				others = append(others, tab)
			}
		}
	}
	listing.Tabs = slices.Concat(listing.Tabs, inFront, others)
	return listing, nil
}

func (l Listing) isMixed() bool {
	return slices.ContainsFunc(l.Tabs, func(tab ListedTab) bool { return tab.Browser != l.Tabs[0].Browser })
}

// Text gives each tab a line.
func (l Listing) Text() string {
	isMixed := l.isMixed()
	var lines []string
	room := reply.DefaultChars - 100
	for i, tab := range l.Tabs {
		line := tab.line(isMixed)
		if room -= len(line) + 1; room < 0 {
			lines = append(lines, reply.Count(len(l.Tabs)-i, "more tab")+" left out.")
			break
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (t ListedTab) line(withBrowser bool) string {
	line := fmt.Sprintf("%s %s %s", t.Handle, reply.Title(t.Title), reply.Clip(reply.URL(t.URL), 120))
	mark := func(is bool, what string) {
		if is {
			line += " [" + what + "]"
		}
	}
	mark(withBrowser, "in "+t.Browser)
	mark(t.Current, "current")
	mark(t.Mine && t.Own, "yours")
	mark(t.Mine && !t.Own, "the person's, held by you")
	mark(!t.Mine && t.Holder != "", "held by "+reply.Quote(t.Holder, 40))
	mark(t.Front, "in front")
	mark(t.Discarded, "discarded")
	mark(t.Frozen, "frozen")
	mark(t.Advanced, "advanced mode")
	mark(t.Debugger != "", "debugger attached "+t.Debugger)
	mark(t.Dialog != nil, "dialog open")
	return line
}

// Status is the connection, and the tabs that the agent holds.
type Status struct {
	Version  string             `json:"version"`
	Debugger string             `json:"debugger"`
	Browsers []ConnectedBrowser `json:"browsers"`
	Listing
}

// ConnectedBrowser is one browser in a Status.
type ConnectedBrowser struct {
	Name string `json:"name"`
	wire.Profile
}

// Status connects if need be, and reports.
func (a *Agent) Status(ctx context.Context) (Status, error) {
	listing, err := a.List(ctx)
	listing.Tabs = slices.DeleteFunc(listing.Tabs, func(tab ListedTab) bool { return !tab.Mine })
	status := Status{Version: offstage.Version, Debugger: a.Settings.Debugger, Listing: listing}
	current := a.currentTab()
	for _, b := range a.linked() {
		profile := b.Profile()
		// The profile has the tab that was current when the link was made.
		if profile.Current = 0; current != nil && current.browser == b {
			profile.Current = current.number
		}
		status.Browsers = append(status.Browsers, ConnectedBrowser{b.Name(), profile})
	}
	return status, err
}

// Text gives the server, each browser and each held tab a line.
func (s Status) Text() string {
	lines := []string{fmt.Sprintf("Offstage %s, debugger %s.", s.Version, s.Debugger)}
	for _, b := range s.Browsers {
		lines = append(lines, fmt.Sprintf("Connected: %s (%s, extension %s).", b.Name, b.Browser, b.Versions.Version))
	}
	if len(s.Tabs) == 0 {
		lines = append(lines, "You hold no tab.")
	}
	return reply.Lines(append(lines, s.Listing.Text())...)
}
