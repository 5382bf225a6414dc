package act

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/input"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// Press presses a key in the element that on names or, for "", wherever the focus is. words, if set, are
// selected there first.
func Press(ctx context.Context, tab *browser.Tab, key, on, words string) (*Report, error) {
	stroke, err := input.ParseKey(key)
	if err != nil {
		return nil, err
	}
	var before target.Element
	if on == "" {
		before, err = target.Focused(ctx, tab)
	} else {
		var spot target.Spot
		spot, err = target.Aim(ctx, tab, on, wire.Aiming{Needs: []wire.Need{wire.Enabled}})
		before = spot.Element
	}
	if err != nil {
		return nil, err
	}
	device, err := input.For(ctx, tab, before.Frame)
	if err != nil {
		return nil, err
	}
	if stroke.Command == wire.Paste {
		if stroke.Clip, err = clipToPaste(ctx, tab, stroke); err != nil {
			return nil, err
		}
	}

	where, isPage := before.String(), strings.HasPrefix(before.Tag, "body") && before.Control == ""
	if isPage {
		where = "the page"
	}
	if before.Secret && stroke.Text != "" && stroke != input.Enter {
		key = "a key"
	}
	a := action{frames: []int{before.Frame}, did: fmt.Sprintf("Pressed %s in %s.", strings.Trim(fmt.Sprintf("%q", key), `"`), where)}
	a.send = func(*settle.Watch) error {
		if on != "" && !isPage || words != "" {
			focusing := wire.Focusing{Ref: before.Ref, Words: words}
			if words != "" {
				focusing.Caret = wire.OverWords
			}
			if took, err := wire.Focus.In(ctx, tab, before.Frame, focusing); !took {
				return cmp.Or(err, unfocused(before))
			}
		}
		return device.Keys(ctx, stroke)
	}
	a.verify = func(report *Report, _ settle.Outcome) error {
		report.tellScreen(ctx, tab, before)
		after := report.Changes.Focus
		if after != nil && (after.Frame != before.Frame || after.Ref != before.Ref) && !strings.HasPrefix(after.Tag, "body") {
			report.tellFocus(*after)
		}
		return nil
	}
	switch {
	case stroke.Command == wire.Paste && stroke.Clip == nil:
		a.ifNothing = "Your clipboard is empty, and the person's is never read. Copy something first, or use browser_type."
	case stroke.Command == wire.Paste:
		a.ifNothing = "Nothing there took the paste."
	case stroke.Command != "":
		a.ifNothing = "Nothing was copied. Select something first, as select does."
	// A key that only moves the caret leaves no trace.
	case !isTyped(before) || stroke.Text != "":
		a.ifNothing = nothingChanged(tab, ignoresSynthetic)
	}
	return perform(ctx, tab, a)
}

// clipToPaste returns nil if the agent has copied nothing. With Shift, the shortcut pastes plain text.
func clipToPaste(ctx context.Context, tab *browser.Tab, stroke wire.Keystroke) (*wire.Clip, error) {
	clip, err := wire.ReadClipboard.On(ctx, tab, wire.None{})
	if clip == nil || *clip == (wire.Clip{}) {
		return nil, err
	}
	if stroke.Key == "V" {
		clip.HTML = ""
	}
	return clip, nil
}
