package wire

// Operations that give a page input without the debugger.
var (
	MovePointer = pageOp[[]PointerStep, None]("pointer", beginsActing)
	// Click answers nothing if it pressed. Otherwise it answers how the target stood once the pointer had arrived.
	Click     = pageOp[Clicking, *Aimed]("click", beginsActing)
	PressKeys = pageOp[[]Keystroke, None]("keys", beginsActing)
	// SelectedText is empty for a selection in a secret field.
	SelectedText = pageOp[None, string]("selectedText")
	// HasPointer tells whether Chrome's own pointer is over the frame. A synthetic one does not count.
	HasPointer = pageOp[None, bool]("hasPointer")
	Scroll     = pageOp[Scrolling, Scrolled]("scroll")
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
	// ShowsHover applies the page's :hover rules that show something, which only a real pointer would.
	ShowsHover bool `json:"showsHover,omitzero"`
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
	// Command is what the key does with the clipboard, and Clip is what it pastes.
	Command ClipboardCommand `json:"command,omitzero"`
	Clip    *Clip            `json:"clip,omitzero"`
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
	// Wheeled is set, and nothing was scrolled, if the page took the wheel event for itself.
	Wheeled bool `json:"wheeled,omitzero"`
	// Inner is a frame that fills the window, and is to be scrolled instead.
	Inner int `json:"inner,omitzero"`
	// At runs from zero to Max, also where the page runs from right to left.
	At  Point `json:"at"`
	Max Point `json:"max"`
}
