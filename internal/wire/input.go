package wire

// Operations that give a page input without the debugger.
var (
	MovePointer = pageOp[[]PointerStep, None]("pointer", beginsActing)
	// Click answers nothing if it pressed. Otherwise it answers how the target stood once the pointer had arrived.
	Click     = pageOp[Clicking, *Aimed]("click", beginsActing)
	PressKeys = pageOp[[]Keystroke, None]("keys", beginsActing)
	// InsertText replaces the selection with text in one edit.
	InsertText = pageOp[string, None]("insert")
	Scroll     = pageOp[Scrolling, Scrolled]("scroll")

	// Focus moves the focus to an element. It answers whether the element took it.
	Focus = pageOp[Focusing, bool]("focus", beginsActing)
	Blur  = pageOp[None, None]("blur")
	// SetValue sets a Select, Option or Picker, as its own popup would.
	SetValue = pageOp[Setting, SetResult]("set", beginsActing)
	// ReadBack compares what a field holds with what was meant. A secret value never leaves the page.
	ReadBack = pageOp[Expectation, Held]("readBack")
	// Type is Focus, then PressKeys or InsertText, then ReadBack. It answers nothing if the field did not take the focus.
	Type = pageOp[Typing, *Held]("type", beginsActing)
)

// Modifiers is a set of held keys, with the DevTools Protocol's bits.
type Modifiers int

// The modifiers.
const (
	Alt Modifiers = 1 << iota
	Ctrl
	Meta
	Shift
)

// Phase is what a pointer does in one step.
type Phase string

// The phases.
var (
	PointerMove = enum[Phase]("move")
	PointerDown = enum[Phase]("down")
	PointerUp   = enum[Phase]("up")
)

// PointerStep is one thing that a mouse or finger does.
type PointerStep struct {
	Phase Phase `json:"phase"`
	Point Point `json:"point"`
	// Button is numbered as in MouseEvent.button.
	Button    int       `json:"button,omitzero"`
	Count     int       `json:"count,omitzero"`
	Modifiers Modifiers `json:"modifiers,omitzero"`
	Touch     bool      `json:"touch,omitzero"`
	// Ref sends the events to that element, whatever lies on top of it.
	Ref int `json:"ref,omitzero"`
}

// Clicking is the pointer's arrival, and the steps that press and release its button.
type Clicking struct {
	Arrival PointerStep   `json:"arrival"`
	Presses []PointerStep `json:"presses"`
	// Aiming, if set, is done again after the arrival. No control but Inner may then lie at the point.
	Aiming *Aiming `json:"aiming,omitzero"`
	Inner  int     `json:"inner,omitzero"`
}

// Keystroke is one key going down and up.
type Keystroke struct {
	Key       string    `json:"key"`
	Code      string    `json:"code"`
	KeyCode   int       `json:"keyCode"`
	Text      string    `json:"text,omitzero"`
	Modifiers Modifiers `json:"modifiers,omitzero"`
}

// Caret is where typing begins.
type Caret string

// The carets.
var (
	OverAll = enum[Caret]("all")
	AtEnd   = enum[Caret]("end")
)

// Focusing names the element to focus, and optionally what to select in it.
type Focusing struct {
	Ref   int   `json:"ref"`
	Caret Caret `json:"caret,omitzero"`
}

// Typing gives a field keys, or else text in one edit. With neither, the field is only focused.
type Typing struct {
	Focusing Focusing    `json:"focusing"`
	Keys     []Keystroke `json:"keys,omitzero"`
	Text     *string     `json:"text,omitzero"`
	Expected Expectation `json:"expected"`
}

// Setting gives a picker its value, or a select its options by value or label.
type Setting struct {
	Ref    int      `json:"ref"`
	Values []string `json:"values"`
}

// SetResult is empty on success. Otherwise nothing was changed.
type SetResult struct {
	// Refused is the value that the control does not take, and Accepts what it would.
	Refused *string  `json:"refused,omitzero"`
	Accepts []string `json:"accepts,omitzero"`
}

// Expectation is what a field should hold: text, "true" or "false" for a toggle, or a select's options.
type Expectation struct {
	Ref    int      `json:"ref"`
	Values []string `json:"values"`
	// Suffix is set when the text was appended.
	Suffix bool `json:"suffix,omitzero"`
}

// Held is what a field holds.
type Held struct {
	// Dropped counts the keys that went nowhere because the focus had left. Reading back ends the typing that Focus began.
	Dropped int `json:"dropped,omitzero"`
	// Gone is set, and nothing below, for a field that is no longer in the page.
	Gone    bool `json:"gone,omitzero"`
	Matches bool `json:"matches"`
	// Reformatted is set when it differs only in case, spacing and punctuation, as in a masked field.
	Reformatted bool `json:"reformatted,omitzero"`
	// Value is absent for a secret.
	Value  *string `json:"value,omitzero"`
	Length int     `json:"length"`
	// Partial is set when an editor keeps only some of its text in the page.
	Partial bool `json:"partial,omitzero"`
	// Untouched is set when the field holds what it held when it was focused.
	Untouched bool `json:"untouched,omitzero"`
	// Invalid is the browser's validation message.
	Invalid string `json:"invalid,omitzero"`
}

// Scrolling moves the scroller of an element, or the page's main one. Without a distance it only measures.
type Scrolling struct {
	Ref      int  `json:"ref,omitzero"`
	Sideways bool `json:"sideways,omitzero"`
	// By is in pixels, and Pages in heights or widths of the scroller.
	By    Point   `json:"by"`
	Pages float64 `json:"pages,omitzero"`
}

// Scrolled is where a scroller stands.
type Scrolled struct {
	// Scroller is absent for the page itself.
	Scroller *Element `json:"scroller,omitzero"`
	Moved    bool     `json:"moved,omitzero"`
	// At runs from zero to Max, also where the page runs from right to left.
	At  Point `json:"at"`
	Max Point `json:"max"`
}
