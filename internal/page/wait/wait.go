// Package wait waits for conditions in a page.
package wait

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/eval"
	"offstage/internal/page/navigate"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// oneTry is the least that an expression is given, however short the wait.
const oneTry = 2 * time.Second

// Condition is something that a page does or does not meet at one moment.
type Condition struct {
	// Goal follows the words "waited for".
	Goal string
	// check may say what it saw instead.
	check func(context.Context, *browser.Tab) (met bool, instead string, err error)
}

// All waits until every condition is met at once.
func All(ctx context.Context, tab *browser.Tab, limit time.Duration, conditions ...Condition) error {
	defer settle.WakeIfStarved(ctx, tab)()
	return settle.Until(ctx, limit, func() (bool, error) {
		for _, condition := range conditions {
			met, instead, err := condition.check(ctx, tab)
			if err != nil {
				return true, err
			}
			if !met {
				return false, fault.New(fault.Timeout, "waited %v for %s.%s Take a snapshot to see where the page is, "+
					"or raise timeoutMs.", limit, condition.Goal, instead)
			}
		}
		return true, nil
	})
}

// Text is met while some frame shows the text or, if shown is false, while none does.
func Text(text string, shown bool) Condition {
	goal := "the text " + reply.Quote(text, 80)
	if !shown {
		goal += " to go"
	}
	return Condition{goal, func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
		byFrame, silent, err := target.InEveryFrame(ctx, tab, wire.HasText, text)
		isThere := slices.Contains(slices.Collect(maps.Values(byFrame)), true)
		return isThere == shown && (isThere || silent == 0), "", err
	}}
}

// State is met while the target is visible, hidden, attached, detached, enabled or disabled.
func State(t target.Target, state string) Condition {
	return Condition{fmt.Sprintf("%s to be %s", t, state), func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
		matches, err := t.Find(ctx, tab)
		if wantsNone := state == "hidden" || state == "detached"; wantsNone && fault.Is(err, fault.StaleRef) {
			return true, "", nil
		}
		some := func(disabled bool) bool {
			return slices.ContainsFunc(matches.Elements, func(e target.Element) bool { return e.Disabled == disabled })
		}
		met := map[string]bool{
			"visible": matches.Visible > 0, "hidden": matches.Visible+matches.Silent == 0,
			"attached": matches.Total > 0, "detached": matches.Total+matches.Silent == 0,
			"enabled": some(false), "disabled": some(true),
		}[state]
		return met, fmt.Sprintf(" It has %s, %d visible.", reply.Count(matches.Total, "match"), matches.Visible), err
	}}
}

// URL is met while the tab's address matches.
func URL(text string, pattern *regexp.Regexp) Condition {
	return Condition{"an address with " + reply.Quote(text, 200), func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
		info, err := wire.Describe.On(ctx, tab, wire.None{})
		return pattern.MatchString(info.URL), " It is " + reply.URL(info.URL) + ".", err
	}}
}

// Expression is met while the script's value is truthy. A script that throws may only be early, so it is tried again.
func Expression(source string, limit time.Duration) Condition {
	return Condition{reply.Quote(source, 80) + " to be true", func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
		value, err := eval.Run(ctx, tab, source, nil, max(limit, oneTry))
		if fault.Is(err, fault.ScriptError) && !errors.Is(err, eval.ErrUnparsable) {
			return false, " At the last try " + fault.From(err).Message, nil
		}
		return value.Truthy, " It is " + reply.Clip(value.Text(), 80) + ".", err
	}}
}

// NetworkIdle is met once the page has loaded and no request has been open for half a second.
var NetworkIdle = Condition{"the network to be idle", func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
	met, err := navigate.HasReached(ctx, tab, navigate.NetworkIdle)
	return met, "", err
}}
