package wire

// Operations for test sessions.
var (
	// Durable returns targets that match the element alone in its frame, and may do so after a reload, best first.
	Durable = probeOp[int, []string]("flows", "durable")
	// Shows looks for texts in an element, one after another.
	Shows = probeOp[Sought, Shown]("flows", "shows")
	// Listen has a frame report the person's gestures for as long as its tab is recorded.
	Listen = probeOp[None, None]("flows", "listen")
	// Record turns recording on or off, and returns the gestures since it was last called.
	Record = tabOp[bool, []Gesture]("tab.record")
)

// Sought is texts in an element.
type Sought struct {
	Ref   int      `json:"ref"`
	Texts []string `json:"texts"`
	// Exact has the texts be all that the element shows, in the same case.
	Exact bool `json:"exact,omitzero"`
}

// Shown counts the texts that were found before one was not, and gives the start of the element's own.
type Shown struct {
	Found int    `json:"found"`
	Text  string `json:"text"`
}

// GestureKind is what a person did.
type GestureKind string

// The kinds of gesture.
var (
	Clicked  = enum[GestureKind]("click")
	Filled   = enum[GestureKind]("fill")
	Pressed  = enum[GestureKind]("press")
	Dragged  = enum[GestureKind]("drag")
	Visited  = enum[GestureKind]("visit")
	Answered = enum[GestureKind]("answer")
	// Unrecorded is something that no step can repeat. Values has what it was.
	Unrecorded = enum[GestureKind]("unrecorded")
)

// Gesture is one thing that the person did in a recorded tab.
type Gesture struct {
	Kind   GestureKind `json:"kind"`
	At     float64     `json:"at"`
	Target string      `json:"target,omitzero"`
	// Values are what a field now holds, the key, the target of a drop, the address, or a dialog's kind and message.
	Values  []string `json:"values,omitzero"`
	Control Control  `json:"control,omitzero"`
	// Secret is the name of a secret field, whose value never leaves the page.
	Secret  string  `json:"secret,omitzero"`
	Count   int     `json:"count,omitzero"`
	Button  int     `json:"button,omitzero"`
	Answer  *Answer `json:"answer,omitzero"`
	InFrame bool    `json:"inFrame,omitzero"`
}
