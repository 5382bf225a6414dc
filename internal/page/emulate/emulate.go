// Package emulate has one tab pretend to be on another device, in another place or on a slower line. It never
// touches the window, or any other tab.
package emulate

import (
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/emulation"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/wire"
)

// state is what was last set in a tab. The debugger has the last word on whether it still holds.
type state struct {
	options  Options
	zoom     float64
	methods  []string
	debugger *browser.Debugger
}

// stateOf only reads, since several scratch tabs may be copying the tab at once.
func stateOf(tab *browser.Tab) state {
	s := *browser.Local[state](tab)
	lasting := methodsOf(tab.Lasting())
	if slices.ContainsFunc(s.methods, func(method string) bool { return !slices.Contains(lasting, method) }) {
		return state{}
	}
	return s
}

// Of returns what the tab is pretending.
func Of(tab *browser.Tab) Options { return stateOf(tab).options }

// Set makes the options all that the tab pretends, at the zoom of its site. If Chrome refuses one, none is changed.
func Set(ctx context.Context, tab *browser.Tab, debugger *browser.Debugger, options Options, zoom float64) error {
	s, before := browser.Local[state](tab), stateOf(tab)
	*s = before
	err := s.set(ctx, tab, state{options: options, zoom: zoom, debugger: debugger})
	if err == nil {
		return nil
	}
	before.debugger = debugger
	_ = s.set(ctx, tab, before) // The first failure is the one to tell.
	if fault.IsRefusalOf(err, emulation.SetTimezoneOverride.Method) {
		return badTimezone(options.Timezone)
	}
	return err
}

// Rezoom keeps an emulated size true after the tab has gone to a site with another zoom.
func Rezoom(ctx context.Context, tab *browser.Tab) error {
	s := stateOf(tab)
	if s.options.Size() == (Viewport{}) {
		return nil
	}
	zoom, err := wire.Zoom.On(ctx, tab, wire.None{})
	if err != nil || zoom == s.zoom {
		return err
	}
	return Set(ctx, tab, s.debugger, s.options, zoom)
}

func (s *state) set(ctx context.Context, tab *browser.Tab, next state) error {
	brand := tab.Browser().Profile().Browser
	settings := next.options.settings(host{zoom: next.zoom, chrome: brand[strings.LastIndex(brand, " ")+1:]})
	next.methods = methodsOf(settings)
	unwanted := slices.DeleteFunc(slices.Clone(s.methods), func(method string) bool {
		return method == enableNetwork.Set.Method || slices.Contains(next.methods, method)
	})
	// Chrome checks a timezone only while it has no other.
	if s.options.Timezone != next.options.Timezone {
		unwanted = append(unwanted, emulation.SetTimezoneOverride.Method)
	}
	*s = next
	if err := next.debugger.Drop(ctx, unwanted...); err != nil {
		return err
	}
	return next.debugger.Want(ctx, settings...)
}

func methodsOf(settings []browser.Setting) []string {
	methods := make([]string, len(settings))
	for i, setting := range settings {
		methods[i] = setting.Set.Method
	}
	return methods
}
