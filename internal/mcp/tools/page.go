package tools

import (
	"cmp"
	"context"
	"time"

	"offstage/internal/browser"
	"offstage/internal/config"
	"offstage/internal/mcp/dispatch"
	"offstage/internal/page/emulate"
	"offstage/internal/page/navigate"
	"offstage/internal/page/scratch"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/page/wait"
	"offstage/internal/timing"
)

// pageArgs say which page a visual or audit tool judges. Such a tool embeds them, and its Tab is dispatch.Opened.
type pageArgs struct {
	URL      string `json:"url,omitzero" help:"Load this page instead of using the current one"`
	Viewport string `json:"viewport,omitzero" help:"Load a copy at this size: 390x844, or a name such as mobile or tablet"`
	WaitFor  string `json:"waitFor,omitzero" help:"First wait until this target is visible"`
	SettleMs int    `json:"settleMs,omitzero" range:"0,10000" help:"Then wait this much longer, for what the page draws late"`
}

// pageWork is done on a page that has settled.
type pageWork = func(context.Context, *browser.Tab) error

func (p pageArgs) Check() error {
	_, err := p.copied()
	return err
}

// loading is how long the page may take to be ready, once.
func (p pageArgs) loading(s config.Settings) time.Duration {
	return timing.Ms(s.NavigationTimeoutMs+s.ElementTimeoutMs+p.SettleMs) + settle.Cap
}

// copied describes the page as a scratch tab would load it.
func (p pageArgs) copied() (options scratch.Options, err error) {
	options.Settle = timing.Ms(p.SettleMs)
	err = cmp.Or(
		parseInto(&options.URL, p.URL, navigate.Address),
		parseInto(&options.Emulation.Viewport, p.Viewport, emulate.ParseViewport),
		parseInto(&options.Ready, p.WaitFor, func(text string) ([]wait.Condition, error) {
			parsed, err := target.Parse(text)
			return []wait.Condition{wait.State(parsed, "visible")}, err
		}),
	)
	return options, err
}

// inCopy is for work that reloads, resizes or clicks around.
func (p pageArgs) inCopy(ctx context.Context, call dispatch.Call, work pageWork) error {
	options, err := p.copied()
	if err != nil {
		return err
	}
	return scratch.Run(ctx, call.Tab, options, work)
}

// look is for work that only reads. It is done in the agent's tab, where refs last and no debugger is needed, unless
// that would resize the tab or take it from its page. The work can tell by comparing its tab with the call's.
func (p pageArgs) look(ctx context.Context, call dispatch.Call, work pageWork) error {
	options, err := p.copied()
	if err != nil {
		return err
	}
	tab := call.Tab
	isBlank := tab.Info().Own && (tab.Info().URL == "" || tab.Info().URL == "about:blank")
	switch {
	case p.Viewport != "" || p.URL != "" && !isBlank:
		return scratch.Run(ctx, tab, options, work)
	case p.URL != "":
		err = scratch.Load(ctx, tab, options)
	default:
		err = cmp.Or(settle.Loaded(ctx, tab), options.CheckReady(ctx, tab))
	}
	if err != nil {
		return err
	}
	return work(ctx, tab)
}
