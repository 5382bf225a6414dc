// Package eval runs an agent's JavaScript in the page's own world.
package eval

import (
	"context"
	"errors"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// probeTime is how long a page is given to show that it is not stuck in a script.
const probeTime = time.Second

// JSON leaves these line ends as they are.
var lineEnds = strings.NewReplacer("\u2028", `\u2028`, "\u2029", `\u2029`, "\u0085", `\u0085`)

// ErrUnparsable comes with the error of a script whose own syntax is wrong.
var ErrUnparsable = errors.New("the script cannot be parsed")

// Value is what a script returned.
type Value struct {
	// Value is absent for undefined, as is JSON, which has it as text.
	Value  wire.Raw `json:"value,omitzero"`
	JSON   string   `json:"json,omitzero"`
	Truthy bool     `json:"truthy"`
	Cut    bool     `json:"cut,omitzero"`
}

// Text gives the value as JSON on one line.
func (v Value) Text() string {
	if v.JSON == "" {
		return "undefined"
	}
	whole := lineEnds.Replace(v.JSON)
	text := reply.Clip(whole, reply.DefaultChars-200)
	if v.Cut || text != whole {
		text += "\nThe value was too large or deep, and is cut. Return less of it."
	}
	return text
}

// Run evaluates source, with the element if there is one, and waits up to limit for a promise that it returns.
func Run(ctx context.Context, tab *browser.Tab, source string, element *target.Element, limit time.Duration) (Value, error) {
	frame, script := wire.MainFrame, wire.Script{Source: source}
	if element != nil {
		frame, script.Ref = element.Frame, element.Ref
	}
	script.RefPrefix = strings.TrimSuffix(target.Ref(frame, 0), "0")

	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	evaluated, err := evaluate(limited, tab, frame, script)
	switch {
	case fault.Is(err, fault.Timeout):
		return Value{}, fault.New(fault.Timeout, "the script did not finish within %v. %s", limit, aftermath(ctx, tab, frame))
	case err != nil:
		return Value{}, err
	case evaluated.Thrown != nil:
		thrown := fault.New(fault.ScriptError, "the script threw %s. What it did before that stands.", reply.Quote(*evaluated.Thrown, 1000))
		if evaluated.IsUnparsable {
			return Value{}, errors.Join(thrown, ErrUnparsable)
		}
		return Value{}, thrown
	}
	value := Value{JSON: evaluated.JSON, Truthy: evaluated.Truthy, Cut: evaluated.Cut}
	if text := []byte(value.JSON); lenient.IsJSON(text) { // It comes from the page's world, which could forge it.
		value.Value = text
	}
	return value, nil
}

func evaluate(ctx context.Context, tab *browser.Tab, frame int, script wire.Script) (wire.Evaluated, error) {
	token, err := wire.BeginEval.In(ctx, tab, frame, script)
	if err == nil && token != "" {
		if _, err = tab.Advanced(ctx, "this page's Content Security Policy forbids eval, so running a script"); err == nil {
			_, err = wire.Unblock.On(ctx, tab, wire.Blocked{Token: token, InFrame: frame != wire.MainFrame})
		}
	}
	if err != nil {
		return wire.Evaluated{}, err
	}
	defer settle.WakeIfStarved(ctx, tab)()
	return wire.AwaitEval.In(ctx, tab, frame, wire.None{})
}

// aftermath says how a script that ran out of time has left the page. Chrome lets no extension stop one.
func aftermath(ctx context.Context, tab *browser.Tab, frame int) string {
	ctx, cancel := context.WithTimeout(ctx, probeTime)
	defer cancel()
	if _, err := wire.Focused.In(ctx, tab, frame, wire.None{}); fault.Is(err, fault.Timeout) {
		return "It is still running and the page is stuck. Close the tab with browser_tabs."
	}
	return "Its promise is still pending; raise timeoutMs if it needs longer."
}
