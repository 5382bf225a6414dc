package act

import (
	"context"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/page/input"
	"offstage/internal/page/settle"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// maxKeyed is the longest text that is typed key by key unasked. Longer text goes in at once, as if pasted.
const maxKeyed = 100

// Typing is how to type. The zero value replaces the field's content.
type Typing struct {
	Append bool
	Submit bool
	// Delay, if set, is the pause between keys.
	Delay time.Duration
}

// FirstOfType predicts the first request of Type, or returns nil.
func FirstOfType(ctx context.Context, field string) *wire.Pending {
	return target.FirstRequest(ctx, field, fieldChecks)
}

// Type puts text into a field or an editor.
func Type(ctx context.Context, tab *browser.Tab, field, text string, how Typing) (*Report, error) {
	spot, err := target.Aim(ctx, tab, field, fieldChecks)
	if err != nil {
		return nil, err
	}
	return fillOne(ctx, tab, spot, []string{text}, how)
}

func fillOne(ctx context.Context, tab *browser.Tab, spot target.Spot, values []string, how Typing) (*Report, error) {
	field, err := newField(spot.Element, values, how.Append)
	if err != nil {
		return nil, err
	}
	submitted := false
	a := action{
		frames: []int{spot.Frame},
		send: func(*settle.Watch) error {
			if err := field.fill(ctx, tab, spot, how); err != nil || !how.Submit || !field.isAsMeant() {
				return err
			}
			device, err := input.For(ctx, tab, spot.Frame)
			if submitted = err == nil; submitted {
				err = device.Keys(ctx, input.Enter)
			}
			return err
		},
		readBack: func() []*Field {
			// Submitting may rightly empty the field; otherwise the page has the last word, after its own checks.
			if submitted {
				return nil
			}
			return []*Field{field}
		},
		verify: func(report *Report, _ settle.Outcome) error {
			if field.Outcome == Failed && spot.Control != wire.Toggle && !report.Changes.IsEmpty() {
				field.Outcome, field.Detail = PartlyDone, "holds what it held before, but the page has changed, and may have used the text."
			}
			report.Outcome = field.Outcome
			switch {
			case field.Outcome == Failed:
				return fault.New(fault.NotActionable, "%s %s", field.Element, field.Detail)
			case field.dropped > 0:
				return fault.New(fault.PartlyDone, "%s %s", field.Element, field.Detail)
			case how.Submit && !submitted:
				return fault.New(fault.PartlyDone, "%s %s So Enter was not pressed; if that is right, "+
					"press it with browser_press_key.", field.Element, field.Detail)
			}
			report.Did = field.sentence()
			if submitted {
				report.Did += " Then pressed Enter."
			}
			return nil
		},
	}
	isTyped := spot.Control == wire.TextField || spot.Control == wire.Editor
	if isTyped && !how.Submit && how.Delay == 0 && !tab.Info().Advanced {
		field.keepIfSecret(tab)
		typed := wire.Type.Later(spot.Frame, field.typing(how))
		a.input = typed.Pending
		a.took = func() error { return field.noteTyped(typed.Get()) }
	}
	return perform(ctx, tab, a)
}

// typeIn reads the field back at once: until then it is not known whether every key arrived.
func (f *Field) typeIn(ctx context.Context, tab *browser.Tab, how Typing) error {
	return f.noteTyped(input.Type(ctx, tab, f.element.Frame, f.typing(how), how.Delay))
}

func (f *Field) typing(how Typing) wire.Typing {
	text := f.expected.Values[0]
	typing := wire.Typing{Focusing: wire.Focusing{Ref: f.element.Ref, Caret: wire.OverAll}, Expected: f.expected}
	if how.Append {
		typing.Focusing.Caret = wire.AtEnd
	}
	// An editor would close each bracket and indent each line that it saw typed.
	isPlain := f.element.Control == wire.TextField && utf8.RuneCountInString(text) <= maxKeyed && !strings.ContainsFunc(text, unicode.IsControl)
	if text != "" && (isPlain || how.Delay > 0) {
		for _, c := range text {
			typing.Keys = append(typing.Keys, input.Character(c))
		}
	} else if text != "" || !how.Append {
		typing.Text = &text
	}
	return typing
}

func (f *Field) noteTyped(held *wire.Held, err error) error {
	switch {
	case err != nil:
		return err
	case held == nil:
		return unfocused(f.element)
	}
	f.note(*held)
	return nil
}

func unfocused(element target.Element) error {
	return fault.New(fault.NotActionable, "%s did not keep the focus, so no key was sent. Click it first, or close what traps the focus.", element)
}
