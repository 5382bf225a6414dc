package act

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// MeansChecked reports whether a toggle that is given the word is checked.
func MeansChecked(word string) bool {
	isChecked, _ := readToggle(word)
	return isChecked
}

// ToggleValue reads a word for a toggle as "true" or "false".
func ToggleValue(toggle target.Element, word string) (string, error) {
	if isChecked, ok := readToggle(word); ok {
		return strconv.FormatBool(isChecked), nil
	}
	return "", fault.New(fault.BadArgs, "%s takes true or false, not %s.", toggle, reply.Quote(word, 80))
}

func readToggle(word string) (isChecked, ok bool) {
	if state, ok := lenient.Choice(word, []string{"checked", "unchecked"}); ok {
		return state == "checked", true
	}
	return lenient.Bool(word)
}

// Field is the result for one field.
type Field struct {
	Element string  `json:"element"`
	Outcome Outcome `json:"outcome"`
	// Detail ends a sentence about the element: what it holds, if that is not simply what was given.
	Detail string `json:"detail,omitzero"`

	element  target.Element
	expected wire.Expectation
	held     wire.Held
	// settled is the reading that comes once the page has settled.
	settled wire.Future[wire.Held]
	// dropped counts the keys that were not typed because the focus left.
	dropped int
	// isGone is set if the field had left the page at the last reading.
	isGone bool
	// isRead is set once there has been a reading, and isTrusted if the input was real.
	isRead, isTrusted bool
	// refusal is why the field was never given its value.
	refusal error
}

// newField refuses values that the element's kind cannot take.
func newField(element target.Element, values []string) (*Field, error) {
	switch {
	case element.Control == "":
		return nil, fault.New(fault.NotActionable, "%s is not a field. For a custom list or picker, click it and then its option.", element)
	case element.Control == wire.FileInput:
		return nil, fault.New(fault.NotActionable, "%s takes files. Use browser_upload_file.", element)
	case element.Control != wire.Select && len(values) != 1:
		return nil, fault.New(fault.BadArgs, "%s takes one value. Only a multiple select takes values.", element)
	case element.Control == wire.Toggle:
		word, err := ToggleValue(element, values[0])
		if err != nil {
			return nil, err
		}
		values = []string{word}
	case element.Control != wire.Select:
		values = []string{strings.ReplaceAll(values[0], "\r\n", "\n")}
	}
	return &Field{
		Element: element.String(), Outcome: Unknown, Detail: "could not be read back, so what it took is not known.",
		element: element, expected: wire.Expectation{Ref: element.Ref, Values: values},
	}, nil
}

func (f *Field) keepIfSecret(tab *browser.Tab) {
	if f.element.Secret {
		tab.KeepSecret(f.expected.Values[0])
	}
}

// readBack keeps its last reading if the field has gone since, as it does when filling it moves the page on.
func (f *Field) readBack(ctx context.Context, tab *browser.Tab) {
	if !f.WasReached() {
		return
	}
	if held, err := wire.ReadBack.In(ctx, tab, f.element.Frame, f.whenSettled()); err == nil {
		f.note(held)
	}
}

// readBackLater is readBack as a step of another request. noteReadBack takes its result.
func (f *Field) readBackLater() []*wire.Pending {
	if !f.WasReached() {
		return nil
	}
	f.settled = wire.ReadBack.Later(f.element.Frame, f.whenSettled())
	return []*wire.Pending{f.settled.Pending}
}

func (f *Field) whenSettled() wire.Expectation {
	expected := f.expected
	expected.IsSettled = true
	return expected
}

func (f *Field) noteReadBack() {
	if held, err := f.settled.Get(); err == nil {
		f.note(held)
	}
}

func (f *Field) note(held wire.Held) {
	f.dropped += held.Dropped
	f.isGone = held.Gone
	// An editor's model can be asked only while it has the focus, so what it said then stands.
	if !held.Gone && (!held.Partial || !f.held.Matches) {
		f.held, f.isRead = held, true
		f.Outcome, f.Detail = f.outcomeOf(held)
	}
	if f.dropped > 0 {
		f.Outcome = PartlyDone
		f.Detail = fmt.Sprintf("lost the focus or was replaced, so the last %s went nowhere. "+
			"Look at the page, then type where the focus is.", reply.Count(f.dropped, "character"))
	}
}

// WasReached reports whether the field was given its value, whatever it made of that.
func (f Field) WasReached() bool { return f.expected.Ref != 0 }

// isAsMeant reports whether nothing speaks against submitting the field.
func (f *Field) isAsMeant() bool {
	return f.dropped == 0 && (f.Outcome == Done || f.held.Reformatted || f.held.Partial && f.held.Shown)
}

func (f *Field) outcomeOf(held wire.Held) (Outcome, string) {
	holds := reply.Count(held.Length, "character")
	if held.Value != nil {
		holds = reply.Quote(*held.Value, 200)
	}
	switch {
	case held.LosesTabs:
		return PartlyDone, "shows the text, but writes each tab out as a space, so what it saves differs. Use spaces, or a code block."
	case held.Matches && held.Invalid != "":
		return Done, "holds it, but the browser finds it invalid: " + reply.Quote(held.Invalid, 200)
	case held.Matches:
		return Done, ""
	case held.Consumed && held.Shown:
		return Done, "passed the keys on to the page, which shows them."
	case held.Consumed && f.element.Intake == wire.Terminal:
		return Done, "passed the keys on to its program. Its text does not show them, so look at it before typing them again."
	case held.Partial && held.Shown:
		return Unknown, "shows the text's last line, but keeps only some of its lines in the page, so it could not be read back whole."
	case held.Partial:
		return Unknown, "does not show the text, and could not be read back whole. Look before typing it again."
	case held.Reformatted && f.element.Control == wire.TextField:
		return Done, "holds " + holds + ", which differs from what was given only in its formatting."
	case f.element.Control == wire.Toggle && f.element.Role == "radio" && held.Value != nil && MeansChecked(*held.Value):
		return Failed, "is still chosen. A radio button is cleared by choosing another."
	case held.Untouched && held.Arrived && held.Shown:
		return PartlyDone, "holds " + holds + ", but the words have appeared elsewhere, so the page may have used the text."
	case held.Consumed, held.Untouched && held.Length == 0 && (held.Arrived || f.element.Control == wire.Editor):
		return Unknown, "holds " + holds + ". The page had the text, and may have used or refused it. Look before typing it again."
	case held.Untouched || f.element.Control == wire.Toggle:
		return Failed, "did not take the value; it holds " + holds + "." + f.whyRefused(held)
	}
	return PartlyDone, "holds " + holds + ", which differs from what was given."
}

// whyRefused suggests real input only where it could make a difference. Text that arrived did so in a trusted event.
func (f *Field) whyRefused(held wire.Held) string {
	switch {
	case held.Arrived:
		return " The page put that back."
	case f.isTrusted:
		return " The page refuses it."
	}
	return " The page may refuse it, or want real input (browser_advanced_mode)."
}

// isInDoubt reports whether the field was read, and nothing showed what became of the text.
func (f *Field) isInDoubt() bool { return f.Outcome == Unknown && f.isRead && !f.held.Shown }

// sentence reports a field that was filled alone. It never repeats the text, which may be secret.
func (f *Field) sentence() string {
	did := "Set " + f.Element + "."
	switch f.element.Control {
	case wire.TextField, wire.Editor:
		did = fmt.Sprintf("Typed %s into %s.", reply.Count(utf8.RuneCountInString(f.expected.Values[0]), "character"), f.Element)
	case wire.Option:
		did = "Chose " + f.Element + "."
	}
	if f.Detail != "" {
		did += " It " + f.Detail
	}
	return did
}

func (f Field) String() string {
	if f.Detail == "" {
		return fmt.Sprintf("%s: %s", f.Element, f.Outcome)
	}
	return fmt.Sprintf("%s: %s; %s", f.Element, f.Outcome, f.Detail)
}

func quoteAll(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = reply.Quote(text, 80)
	}
	return strings.Join(quoted, ", ")
}
