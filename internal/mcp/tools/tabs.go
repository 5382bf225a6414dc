package tools

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/fault"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/navigate"
	"offstage/internal/page/pattern"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/timing"
	"offstage/internal/visual/inspect"
	"offstage/internal/wire"
)

type tabsArgs struct {
	Action    string `json:"action" enum:"list,new,select,release,close,show,handoff,status" help:"status gives versions, browsers and held tabs"`
	Tab       string `json:"tab,omitzero" help:"The tab to act on. select needs it; other actions default to the current tab"`
	URL       string `json:"url,omitzero" doc:"For new" help:"For new: the address to open"`
	Browser   string `json:"browser,omitzero" doc:"For new, when several are connected" help:"For new: which browser, when several are connected"`
	Force     bool   `json:"force,omitzero" doc:"select: take it from another agent. close: even if input is lost"`
	Message   string `json:"message,omitzero" doc:"For handoff" help:"For handoff: what the person is asked to do"`
	Point     bool   `json:"point,omitzero" help:"For handoff: the person picks elements and adds a note. Gives refs, components, source lines and a crop"`
	TimeoutMs int    `json:"timeoutMs,omitzero" range:"1,3600000" help:"For handoff: how long to wait. Default 10 minutes"`
	Filter    string `json:"filter,omitzero" doc:"For list: words of a title or URL, or /regex/"`
	Page      int    `json:"page,omitzero" range:"1,1000" help:"For list: which page of 50 tabs. Default 1"`
}

func (a tabsArgs) Check() error {
	switch {
	case a.Action == "select" && a.Tab == "":
		return badArgs("select needs tab. The action list shows the handles.")
	case (a.Point || a.TimeoutMs != 0) && a.Action != "handoff":
		return badArgs("point and timeoutMs go with the action handoff, not %s.", a.Action)
	case (a.Action == "handoff") != (a.Message != "") && !a.Point:
		return badArgs("handoff needs a message, and no other action takes one.")
	case (a.Filter != "" || a.Page != 0) && a.Action != "list":
		return badArgs("filter and page go with the action list, not %s.", a.Action)
	case a.URL != "" && a.Action != "new":
		return badArgs("url goes with the action new, not %s. To move a tab, use browser_navigate.", a.Action)
	case a.URL != "":
		_, err := navigate.Address(a.URL)
		return err
	}
	_, err := a.patterns()
	return err
}

var tabs = dispatch.Spec[tabsArgs]{
	Name: "browser_tabs",
	Verb: "tabs action [tab]",
	Doc: "Manage tabs. new opens a background tab of your own. select takes a listed tab, the person's too, and makes it current; " +
		"release gives it back. show brings a tab to the front, which interrupts the person. " +
		"handoff asks them for what only they can do, such as a second factor or to point at elements, and waits.",
	Traits: func(a tabsArgs) steps.Traits {
		return steps.Traits{
			IsReplayed:     a.Action == "new" || a.Action == "close",
			UsesTab:        slices.Contains([]string{"close", "release", "show", "handoff"}, a.Action),
			OpensTab:       a.Action == "new",
			OpensElsewhere: a.Browser != "",
		}
	},
	Effect:            dispatch.Arranges,
	Tab:               dispatch.NoTab,
	AllowedInReadOnly: func(a tabsArgs) bool { return !a.Force },
	ExtraTimeout: func(a tabsArgs, s config.Settings) time.Duration {
		if a.Action == "handoff" {
			return a.handoffTime() + timing.Ms(s.NavigationTimeoutMs)
		}
		return browser.LaunchTime + timing.Ms(s.NavigationTimeoutMs)
	},
	Returns: []reply.Result{browser.TabPage{}, browser.Status{}, visited{}, &inspect.Pointing{}, reply.Message("")},
	Run: func(ctx context.Context, call dispatch.Call, a tabsArgs) (reply.Result, error) {
		switch a.Action {
		case "list":
			return listTabs(ctx, call, a)
		case "status":
			return call.Agent.Status(ctx)
		case "new":
			return newTab(ctx, call, a)
		}
		tab, err := call.Agent.Tab(ctx, cmp.Or(a.Tab, steps.Tab(ctx)))
		if err != nil {
			return nil, err
		}
		if a.Action == "handoff" {
			browser.LetLaterCallsBegin(ctx)
		} else if a.Action != "select" {
			var unlock func()
			ctx, unlock = tab.LockOrPass(ctx)
			defer unlock()
		}
		switch a.Action {
		case "select":
			info, err := call.Agent.Select(ctx, tab, a.Force)
			return reply.Say("Tab %s is now your current tab: %s at %s", tab.Handle, reply.Title(info.Title), reply.URL(info.URL)), err
		case "show":
			_, err := wire.ShowTab.On(ctx, tab, wire.None{})
			return reply.Say("Tab %s is in front.", tab.Handle), err
		case "handoff":
			return handOff(ctx, tab, a)
		case "release":
			if _, err = wire.ReleaseTab.On(ctx, tab, wire.None{}); err == nil {
				call.Agent.Forget(tab)
			}
			return reply.Say("Released tab %s. It stays open.", tab.Handle), err
		}
		return closeTab(ctx, call, tab, a.Force)
	},
}

// patterns must all match. Words may come in any order, since one may be of the title and another of the address.
func (a tabsArgs) patterns() ([]*regexp.Regexp, error) {
	texts := strings.Fields(browser.WithoutAccents(a.Filter))
	if _, _, isRegex := pattern.Slashed(a.Filter); isRegex {
		texts = []string{a.Filter}
	}
	return parseAll(texts, func(text string) (*regexp.Regexp, error) { return pattern.Compile("filter", text) })
}

func listTabs(ctx context.Context, call dispatch.Call, a tabsArgs) (reply.Result, error) {
	listing, err := call.Agent.List(ctx)
	if err != nil {
		return nil, err
	}
	filter, _ := a.patterns() // Check has refused what cannot be read.
	return listing.Page(filter, a.Page)
}

func newTab(ctx context.Context, call dispatch.Call, a tabsArgs) (result reply.Result, err error) {
	tab, err := call.Agent.Open(ctx, a.Browser)
	if err != nil {
		return nil, err
	}
	if a.URL == "" {
		return reply.Say("Opened tab %s in the background. It is your current tab.", tab.Handle), nil
	}
	ctx, unlock, err := tab.Lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	err = tab.During(ctx, func() error {
		result, err = visit(ctx, tab, navigateArgs{URL: a.URL})
		return err
	})
	if err != nil {
		reply.Note(ctx, "Tab %s was opened and is your current tab.", tab.Handle)
	}
	return result, err
}

func closeTab(ctx context.Context, call dispatch.Call, tab *browser.Tab, force bool) (reply.Result, error) {
	leaving := wire.Leaving{Force: force}
	if force {
		leaving.Answer = &wire.Answer{Accept: true}
	}
	err := tab.During(ctx, func() error {
		if call.Settings.ReadOnly && !tab.Info().Own {
			return theirsIsReadOnly(tab)
		}
		closed, err := wire.CloseTab.On(ctx, tab, leaving)
		if err == nil && !closed {
			return fault.New(fault.NotActionable, "the page asked to stay, as one with unsaved changes does, "+
				"so tab %s is still open. Pass force to close it anyway.", tab.Handle)
		}
		return err
	})
	if err == nil {
		call.Agent.Forget(tab)
	}
	return reply.Say("Closed tab %s.", tab.Handle), err
}

func theirsIsReadOnly(tab *browser.Tab) error {
	return fault.New(fault.PolicyDenied, "tab %s is the person's, and with --read-only it stays where it is. "+
		"Open your own with browser_tabs new.", tab.Handle)
}
