package act

import (
	"cmp"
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
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	// maxKeyed is the longest text that is typed key by key unasked. Longer text goes in at once, as if pasted.
	maxKeyed = 100
	// maxCommand is the same for a terminal.
	maxCommand = 4000
	// boxTime is how long a row of boxes may take to pass the focus on after a key.
	boxTime = 400 * time.Millisecond
)

// Typing is how to type. The zero value replaces the field's content.
type Typing struct {
	Append bool
	// Select, if set, is the words that alone are replaced.
	Select string
	Submit bool
	// Delay, if set, is the pause between keys.
	Delay time.Duration

	isAtCaret bool
}

func (t Typing) caret() wire.Caret {
	switch {
	case t.Select != "":
		return wire.OverWords
	case t.Append:
		return wire.AtEnd
	case t.isAtCaret:
		return wire.Here
	}
	return wire.OverAll
}

// Type puts text into a field or an editor or, for "", in at the caret.
func Type(ctx context.Context, tab *browser.Tab, field, text string, how Typing) (*Report, error) {
	how.isAtCaret = field == ""
	if how.isAtCaret {
		focused, err := target.Focused(ctx, tab)
		if err != nil {
			return nil, err
		}
		if !isTyped(focused) {
			return nil, fault.New(fault.NotActionable, "the focus is on %s, which takes no text. Give a target, or click a field first.", focused)
		}
		field = target.Ref(focused.Frame, focused.Ref)
	}
	var ordinary []wire.Control
	if isKeyed(text) && !how.Submit && how.Delay == 0 {
		ordinary = []wire.Control{wire.TextField}
	}
	return aimAndDo(ctx, tab, Place{Target: field}, fieldChecks, ordinary, func(at *aim) (*Report, error) {
		if how.Select != "" && !isTyped(at.Element) {
			return nil, fault.New(fault.BadArgs, "%s holds no text to select words in. Leave select out.", at.Spot)
		}
		return fillOne(ctx, tab, at, []string{text}, how)
	})
}

// isKeyed reports whether a plain field gets the text key by key.
func isKeyed(text string) bool {
	return text != "" && utf8.RuneCountInString(text) <= maxKeyed && !strings.ContainsFunc(text, unicode.IsControl)
}

func isTyped(element target.Element) bool {
	return element.Control == wire.TextField || element.Control == wire.Editor
}

func fillOne(ctx context.Context, tab *browser.Tab, at *aim, values []string, how Typing) (*Report, error) {
	spot := &at.Spot
	field, err := newField(spot.Element, values)
	if err != nil {
		return nil, err
	}
	submitted := false
	a := action{
		frames: []int{spot.Frame},
		at:     at,
		send: func(watch *settle.Watch) (err error) {
			if err := field.fill(ctx, tab, watch, *spot, how); err != nil || !how.Submit {
				return err
			}
			submitted, err = field.submit(ctx, tab, watch)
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
			if report.tellScreen(ctx, tab, spot.Element) && field.Outcome == Done {
				field.Detail = ""
			}
			return field.conclude(report, how.Submit, submitted)
		},
	}
	if isTyped(spot.Element) && !how.Submit && !field.needsPauses(how) && !tab.Info().Advanced {
		field.keepIfSecret(tab)
		typed := wire.Type.Later(spot.Frame, field.typing(how))
		a.input = typed.Pending
		a.took = func() error { return field.noteTyped(typed.Get()) }
		at.onLearning = func() { field.element, field.Element = spot.Element, spot.String() }
	}
	return perform(ctx, tab, a)
}

// submit presses Enter once the page has done what the typing started, such as a search whose first result Enter takes.
func (f *Field) submit(ctx context.Context, tab *browser.Tab, watch *settle.Watch) (isPressed bool, err error) {
	if outcome, err := watch.Wait(ctx, settle.Cap); err != nil || outcome.Stopped != nil {
		return false, err
	}
	wasAsMeant := f.isAsMeant()
	f.readBack(ctx, tab)
	if f.isGone || !wasAsMeant && !f.isAsMeant() {
		return false, nil
	}
	device, err := input.For(ctx, tab, f.element.Frame)
	if err != nil {
		return false, err
	}
	return true, device.Keys(ctx, input.Enter)
}

// conclude reports a field that was filled alone.
func (f *Field) conclude(report *Report, wantsSubmit, isSubmitted bool) error {
	report.Outcome = f.Outcome
	const heldBack = "So Enter was not pressed; if that is right, press it with browser_press_key."
	switch {
	case isSubmitted:
		report.Did = f.sentence() + " Then pressed Enter."
	case f.Outcome == Failed:
		return fault.New(fault.NotActionable, "%s %s", f.Element, f.Detail)
	case f.dropped > 0:
		return fault.New(fault.PartlyDone, "%s %s", f.Element, f.Detail)
	case wantsSubmit:
		detail := cmp.Or(f.Detail, "took the text, and then the page moved on.")
		return fault.New(fault.PartlyDone, "%s %s %s", f.Element, detail, heldBack)
	case f.isInDoubt():
		return fault.New(fault.OutcomeUnknown, "%s %s", f.Element, f.Detail)
	default:
		report.Did = f.sentence()
	}
	return nil
}

func (f *Field) needsPauses(how Typing) bool {
	return how.Delay > 0 || f.element.Intake == wire.Boxes && utf8.RuneCountInString(f.expected.Values[0]) <= maxKeyed
}

// typeIn reads the field back at once: until then it is not known whether every key arrived.
func (f *Field) typeIn(ctx context.Context, tab *browser.Tab, watch *settle.Watch, how Typing) error {
	typing := f.typing(how)
	var pause func() error
	if f.needsPauses(how) {
		pause = func() error {
			if f.element.Intake == wire.Boxes {
				if _, err := watch.Wait(ctx, boxTime); err != nil {
					return err
				}
			}
			return timing.Sleep(ctx, how.Delay)
		}
	}
	if f.needsSyntheticInput(typing) {
		f.isTrusted = false
		if err := f.noteTyped(wire.Type.In(ctx, tab, f.element.Frame, typing)); err != nil {
			return err
		}
	} else if err := f.noteTyped(input.Type(ctx, tab, f.element.Frame, typing, pause)); err != nil {
		return err
	}
	if f.element.Intake != wire.Model || how.Submit {
		return nil
	}
	// The model must be asked before the focus leaves it.
	_, err := watch.Wait(ctx, settle.Cap)
	f.readBack(ctx, tab)
	return err
}

// needsSyntheticInput reports whether the text takes what only that device can do: paste without the person's clipboard,
// find out that a field is a terminal, or keep tabs and runs of spaces in an editor that collapses them.
func (f *Field) needsSyntheticInput(typing wire.Typing) bool {
	if typing.Text == nil {
		return false
	}
	text := *typing.Text
	mayBeTerminal := len(typing.Keys) > 0 && strings.Contains(text, "\n")
	mayCollapse := f.element.Control == wire.Editor && (strings.Contains(text, "\t") || strings.Contains(text, "  "))
	return f.element.Intake != "" || mayBeTerminal || mayCollapse
}

func (f *Field) typing(how Typing) wire.Typing {
	text := f.expected.Values[0]
	focusing := wire.Focusing{Ref: f.element.Ref, Caret: how.caret(), Words: how.Select, IsTyping: true}
	typing := wire.Typing{Focusing: focusing, Expected: f.expected}
	length := utf8.RuneCountInString(text)
	// An editor would close each bracket and indent each line that it saw typed.
	isPlain := f.element.Control == wire.TextField && f.element.Intake == "" && isKeyed(text)
	switch {
	case f.element.Intake == wire.Terminal && length <= maxCommand:
		typing.Keys = input.Keystrokes(text)
	case text == "" && how.Append:
	case isPlain || text != "" && f.needsPauses(how):
		for _, c := range text {
			typing.Keys = append(typing.Keys, input.Character(c))
		}
	default:
		typing.Text = &text
		if strings.HasPrefix(f.element.Tag, "textarea") && length <= maxCommand {
			typing.Keys = input.Keystrokes(text)
		}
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
