package tools

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/emulate"
	"offstage/internal/page/framework"
	"offstage/internal/page/navigate"
	"offstage/internal/page/snapshot"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

type navigateArgs struct {
	URL                string `json:"url,omitzero" doc:"An address, or a /path on this site, which goes through a Vue router"`
	Action             string `json:"action,omitzero" enum:"back,forward,reload" help:"Given instead of url"`
	IgnoreCache        bool   `json:"ignoreCache,omitzero" doc:"For reload" help:"For reload: bypass the cache"`
	WaitUntil          string `json:"waitUntil,omitzero" enum:"commit,domcontentloaded,load,networkidle" doc:"Default: until the page has settled"`
	InitScript         string `json:"initScript,omitzero" script:"true" doc:"Runs before the page's scripts; needs advanced mode"`
	HandleBeforeUnload string `json:"handleBeforeUnload,omitzero" enum:"accept,dismiss" doc:"If the page asks to stay; accept leaves"`
	Force              bool   `json:"force,omitzero" doc:"Even if it loses the person's input or resends a form"`
	TimeoutMs          int    `json:"timeoutMs,omitzero" range:"1,300000" help:"How long to wait. Default: --navigation-timeout-ms"`
}

func (a navigateArgs) Check() error {
	switch {
	case (a.URL == "") == (a.Action == ""):
		return badArgs("give either url or action (back, forward, reload).")
	case a.IgnoreCache && a.Action != "reload":
		return badArgs("ignoreCache goes with the action reload. Open the page, then reload it.")
	case a.URL != "" && !navigate.IsPath(a.URL):
		_, err := navigate.Address(a.URL)
		return err
	}
	return nil
}

var navigateTool = dispatch.Spec[navigateArgs]{
	Name:              "browser_navigate",
	Verb:              "open [url]",
	Doc:               "Open a URL, or go back, forward or reload, and get a short snapshot. Opens a background tab if you have none.",
	Traits:            dispatch.Replayed[navigateArgs],
	Effect:            dispatch.Acts,
	Tab:               dispatch.Opened,
	AllowedInReadOnly: func(a navigateArgs) bool { return a.HandleBeforeUnload != "accept" && !a.Force },
	ExtraTimeout: func(a navigateArgs, s config.Settings) time.Duration {
		return timing.Ms(cmp.Or(a.TimeoutMs, s.NavigationTimeoutMs))
	},
	BeginsWithRequest: func(a navigateArgs) bool { return !navigate.IsPath(a.URL) },
	Returns:           []reply.Result{visited{}},
	Run: func(ctx context.Context, call dispatch.Call, a navigateArgs) (reply.Result, error) {
		if call.Settings.ReadOnly && !call.Tab.Info().Own {
			return nil, theirsIsReadOnly(call.Tab)
		}
		return visit(ctx, call.Tab, a)
	},
}

type visited struct {
	navigate.Result
	// Routed is set when an app's router took the page there.
	Routed []wire.App         `json:"routed,omitzero"`
	Page   snapshot.Rendering `json:"page,omitzero"`
}

func (v visited) Text() string {
	if len(v.Routed) > 0 {
		return reply.Lines("The router took that path without a reload. Now: "+framework.Describe(v.Routed), v.Page.Text())
	}
	if text := reply.Lines(v.Result.Text(), v.Page.Text()); text != "" {
		return text
	}
	return "Opened " + reply.URL(v.URL)
}

func visit(ctx context.Context, tab *browser.Tab, a navigateArgs) (v visited, err error) {
	request := navigate.Request{Until: navigate.Milestone(a.WaitUntil), InitScript: a.InitScript, Timeout: timing.Ms(a.TimeoutMs)}
	request.Move, request.IgnoreCache, request.Leaving.Force = wire.Move(a.Action), a.IgnoreCache, a.Force
	if a.HandleBeforeUnload != "" {
		request.Leaving.Answer = &wire.Answer{Accept: a.HandleBeforeUnload == "accept"}
	}
	if a.URL != "" {
		if request.URL, err = navigate.Resolve(tab.Info().URL, a.URL); err != nil {
			return v, err
		}
	}
	if navigate.IsPath(a.URL) && a.InitScript == "" {
		if err := navigate.CheckLeaving(ctx, tab, request.Leaving); err != nil {
			return v, err
		}
		if v.Routed, err = framework.Route(ctx, tab, a.URL, cmp.Or(request.Timeout, timing.Ms(tab.Settings().NavigationTimeoutMs))); err != nil {
			return v, err
		}
	}
	read, take := snapshot.Later(tab)
	// An emulated page may be zoomed again before it is read.
	if !tab.Info().Advanced {
		request.Reads = []*wire.Pending{read}
	}
	if len(v.Routed) == 0 {
		if v.Result, err = navigate.Go(ctx, tab, request); err != nil || !v.Readable {
			return v, err
		}
	}
	if err := emulate.Rezoom(ctx, tab); err != nil {
		reply.Note(ctx, "The emulated size could not be fitted to this site's zoom: %v", err)
	}
	page, err := take(ctx)
	if err != nil {
		reply.Note(ctx, "The page could not be read yet: %v", err)
		return v, nil
	}
	snapshot.Remember(tab, page)
	v.Page = page.Render(snapshot.BriefChars)
	return v, nil
}
