package wire

// Operations that fill a field and read it back.
var (
	// Focus moves the focus to an element. It answers whether the element took it.
	Focus = pageOp[Focusing, bool]("focus", beginsActing)
	// Blur takes the focus away. Given a ref, it then brings it back, to that element if none had it.
	Blur = pageOp[int, None]("blur")
	// SetValue sets a Select, Option or Picker, as its own popup would.
	SetValue = pageOp[Setting, SetResult]("set", beginsActing)
	// ReadBack compares what a field holds with what was meant. A secret value never leaves the page.
	ReadBack = pageOp[Expectation, Held]("readBack")
	// Type is Focus, then PressKeys or InsertText, then ReadBack. It answers nothing if the field did not take the focus.
	Type = pageOp[Typing, *Held]("type", beginsActing)
	// ReadScreen gives the text of a Terminal that draws on a canvas, and otherwise nothing.
	ReadScreen = pageOp[int, string]("screen")
	// InsertText replaces the selection with text in one edit.
	InsertText = pageOp[string, None]("insert", beginsActing)
)

// Caret is where typing begins.
type Caret string

// The carets.
var (
	OverAll   = enum[Caret]("all")
	AtEnd     = enum[Caret]("end")
	Here      = enum[Caret]("here") // Wherever the caret or the selection is.
	OverWords = enum[Caret]("words")
)

// Focusing names the element to focus, and optionally what to select in it.
type Focusing struct {
	Ref   int   `json:"ref"`
	Caret Caret `json:"caret,omitzero"`
	// Words must occur once in the element, for OverWords.
	Words string `json:"words,omitzero"`
	// IsTyping has the page follow the text that comes next, and keep it from any other field, until ReadBack.
	IsTyping bool `json:"isTyping,omitzero"`
}

// Typing gives a field keys, or else text in one edit. With both, the keys are for a field that turns out to be a
// terminal. With neither, the field is only focused.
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
	// Twins are different options that a value names equally well.
	Twins []Twin `json:"twins,omitzero"`
}

// Twin is an option, with what tells it from another of the same label.
type Twin struct {
	Ref   int    `json:"ref"`
	Group string `json:"group,omitzero"`
	Value string `json:"value"`
}

// Expectation is what a field should hold: text, "true" or "false" for a toggle, or a select's options.
type Expectation struct {
	Ref    int      `json:"ref"`
	Values []string `json:"values"`
	// IsSettled is set once the page has finished reacting. Only then is an editor asked what its model holds.
	IsSettled bool `json:"isSettled,omitzero"`
}

// Held is what a field holds.
type Held struct {
	// Dropped counts the keys that went nowhere because the focus had left. Reading back ends the typing that Focus began.
	Dropped int `json:"dropped,omitzero"`
	// Gone is set, and nothing below, for a field that is no longer in the page.
	Gone    bool `json:"gone,omitzero"`
	Matches bool `json:"matches"`
	// Reformatted is set when it differs only as a mask makes it differ, and means the same.
	Reformatted bool `json:"reformatted,omitzero"`
	// LosesTabs is set when an editor draws the text as it was given, but writes each tab out as a space.
	LosesTabs bool `json:"losesTabs,omitzero"`
	// Value is absent for a secret.
	Value  *string `json:"value,omitzero"`
	Length int     `json:"length"`
	// Partial is set when an editor keeps only some of its text in the page.
	Partial bool `json:"partial,omitzero"`
	// Untouched is set when the field holds what it held when it was focused.
	Untouched bool `json:"untouched,omitzero"`
	// These three are evidence about text that the field does not hold. Consumed is set if the page kept the keys from
	// the browser, Arrived if the browser put text into the field, and Shown if the text has appeared in the page.
	Consumed bool `json:"consumed,omitzero"`
	Arrived  bool `json:"arrived,omitzero"`
	Shown    bool `json:"shown,omitzero"`
	// Invalid is the browser's validation message.
	Invalid string `json:"invalid,omitzero"`
}
