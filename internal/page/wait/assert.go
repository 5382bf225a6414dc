package wait

import (
	"context"
	"fmt"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/act"
	"offstage/internal/page/eval"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Assertion is what became of conditions that could be checked.
type Assertion struct {
	Held bool `json:"held"`
	// Claim is all the conditions if they held, and otherwise the first that did not, with what was there instead.
	Claim string `json:"claim"`
}

// Text gives the outcome, then the claim.
func (a Assertion) Text() string {
	if a.Held {
		return "Passed: expected " + a.Claim
	}
	return "Did not hold: expected " + a.Claim
}

// Assert gives the conditions until limit to be met at once. An error means that they could not be checked, which is
// neither true nor false.
func Assert(ctx context.Context, tab *browser.Tab, limit time.Duration, conditions ...Condition) (a Assertion, err error) {
	defer settle.WakeIfStarved(ctx, tab)()
	err = settle.Until(ctx, limit, func() (bool, error) {
		var goals []string
		for _, condition := range conditions {
			met, instead, err := condition.check(ctx, tab)
			if err != nil || !met {
				a = Assertion{Claim: condition.Goal + "." + instead}
				// A script that throws may only be early.
				return err != nil && !fault.Is(err, fault.ScriptError), err
			}
			goals = append(goals, condition.Goal)
		}
		a = Assertion{Held: true, Claim: strings.Join(goals, " and ") + "."}
		return true, nil
	})
	return a, err
}

// Truthy is Expression for an assertion, to which a script that throws is not false but unchecked.
func Truthy(source string, limit time.Duration) Condition {
	return Condition{reply.Quote(source, 200) + " to be true", func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
		value, err := eval.Run(ctx, tab, source, nil, max(limit, oneTry))
		return value.Truthy, " It is " + reply.Clip(value.Text(), 200) + ".", err
	}}
}

// Seen is met while a person could see a match of the target or, if isSeen is false, while they could see none.
func Seen(t target.Target, isSeen bool) Condition {
	goal := fmt.Sprintf("%s to be %s", t, map[bool]string{true: "visible", false: "hidden"}[isSeen])
	return Condition{goal, func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
		all, err := t.Find(ctx, tab)
		var seen target.Matches
		if err == nil {
			seen, err = t.Only(wire.OnlySeen).Find(ctx, tab)
		}
		if !isSeen && fault.Is(err, fault.StaleRef) {
			return true, "", nil
		}
		met := isSeen && seen.Total > 0 || !isSeen && seen.Total+seen.Silent == 0
		return met, fmt.Sprintf(" It has %s, %d visible.", reply.Count(all.Total, "match"), seen.Total), err
	}}
}

// Count is met while that many of the target's matches are visible, attached, enabled or disabled.
func Count(t target.Target, state string, count int) Condition {
	narrowed := t.Only(map[string]wire.Narrowing{"visible": wire.OnlySeen, "enabled": wire.OnlyEnabled, "disabled": wire.OnlyDisabled}[state])
	goal := fmt.Sprintf("%s to have %s", t, reply.Count(count, state+" match"))
	return Condition{goal, func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
		matches, err := narrowed.Find(ctx, tab)
		if fault.Is(err, fault.StaleRef) {
			err = nil
		}
		if matches.Silent > 0 {
			return false, fmt.Sprintf(" %s did not answer.", reply.Count(matches.Silent, "frame")), err
		}
		return matches.Total == count, fmt.Sprintf(" It has %d.", matches.Total), err
	}}
}

// ExactText is met while a person could see an element that has just that text.
func ExactText(text string) Condition {
	t := target.Target{Selector: wire.Selector{Text: text, Exact: true, Only: wire.OnlySeen}}
	return Condition{"exactly the text " + reply.Quote(text, 80), func(ctx context.Context, tab *browser.Tab) (bool, string, error) {
		matches, err := t.Find(ctx, tab)
		return matches.Total > 0, "", err
	}}
}

// Shows is met while the target shows each text, as whole words, after the one before it. If isExact, it must show
// nothing else, and in the same case.
func Shows(t target.Target, isExact bool, texts ...string) Condition {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = reply.Quote(text, 80)
	}
	goal := map[bool]string{true: "show exactly ", false: "show "}[isExact] + strings.Join(quoted, ", then ")
	return ofElement(t, goal, func(ctx context.Context, tab *browser.Tab, e target.Element) (bool, string, error) {
		if e.Hidden {
			return false, " It is not visible.", nil
		}
		shown, err := wire.Shows.In(ctx, tab, e.Frame, wire.Sought{Ref: e.Ref, Texts: texts, Exact: isExact})
		instead := " It shows " + reply.Quote(shown.Text, 280) + "."
		if 0 < shown.Found && shown.Found < len(texts) {
			instead = fmt.Sprintf(" It has no %s after %s.%s", quoted[shown.Found], quoted[shown.Found-1], instead)
		}
		return shown.Found == len(texts), instead, err
	})
}

// Value is met while the target holds the value, in any form that would fill it with that. Its goal leaves the value
// out, since the field may turn out to be a secret one.
func Value(t target.Target, value string) Condition {
	return ofElement(t, "hold the given value", func(ctx context.Context, tab *browser.Tab, e target.Element) (bool, string, error) {
		if e.Control == "" {
			return false, "", fault.New(fault.BadArgs, "%s is not a field, so it has no value. Assert its text.", e)
		}
		wanted := value
		if e.Control == wire.Toggle {
			var err error
			if wanted, err = act.ToggleValue(e, value); err != nil {
				return false, "", err
			}
		}
		held, err := wire.ReadBack.In(ctx, tab, e.Frame, wire.Expectation{Ref: e.Ref, Values: []string{wanted}})
		if held.Value == nil {
			return held.Matches, " It holds another, which is secret.", err
		}
		if held.Partial {
			return false, fmt.Sprintf(" Only %s could be read, which may not be all that this code editor holds. "+
				"Assert a text without a target, or use browser_read.", reply.Quote(*held.Value, 200)), err
		}
		return held.Matches, fmt.Sprintf(" It holds %s, not %s.", reply.Quote(*held.Value, 200), reply.Quote(wanted, 200)), err
	})
}

// Checked is met while the target is "checked" or "unchecked".
func Checked(t target.Target, state string) Condition {
	return ofElement(t, "be "+state, func(ctx context.Context, tab *browser.Tab, e target.Element) (bool, string, error) {
		if e.Control != wire.Toggle {
			return false, "", fault.New(fault.BadArgs, "%s is no checkbox, radio button or switch, so it is neither checked nor unchecked.", e)
		}
		held, err := wire.ReadBack.In(ctx, tab, e.Frame, wire.Expectation{Ref: e.Ref, Values: []string{fmt.Sprint(state == "checked")}})
		return held.Matches, " It is not.", err
	})
}

// ofElement is a condition on the target's one element. With none it is unmet, and with several that can be seen
// it cannot be checked.
func ofElement(t target.Target, goal string, check func(context.Context, *browser.Tab, target.Element) (bool, string, error)) Condition {
	return Condition{fmt.Sprintf("%s to %s", t, goal), func(ctx context.Context, tab *browser.Tab) (met bool, instead string, err error) {
		element, err := t.One(ctx, tab)
		if fault.Is(err, fault.Ambiguous) {
			element, err = t.Only(wire.OnlySeen).One(ctx, tab)
		}
		if err == nil {
			met, instead, err = check(ctx, tab, element)
		}
		if fault.Is(err, fault.NotFound) || fault.Is(err, fault.StaleRef) && t.Selector.Ref == 0 {
			return false, " Nothing matches it.", nil
		}
		return met, instead, err
	}}
}
