package wire

// Operations of the audits that try a page out: its clicks, its forms and its other direction. All are about the top frame.
var (
	FindClickables = probeOp[AuditScope, Clickables]("clicks", "find")
	// BeginChanges starts to note what changes. It is given the ref that is about to be clicked, or 0.
	BeginChanges = probeOp[int, None]("clicks", "begin")
	// ReadChanges returns all that has changed since.
	ReadChanges = probeOp[None, []Change]("clicks", "changes")

	FindForms = probeOp[AuditScope, Forms]("forms", "find")
	// ReadForm is asked on whichever page a form has led to.
	ReadForm = probeOp[FormQuery, FormState]("forms", "read")

	// PresetRoot has the root element of the tab's next pages begin that way, before their scripts run.
	PresetRoot = tabOp[Root, None]("tab.presetRoot")
	// MeasureSides readies the page, and measures all that has a left and a right.
	MeasureSides = probeOp[SideQuery, Sides]("rtl", "measure")
	// ShowArabic puts the page's own texts back, or those that MeasureSides wrote.
	ShowArabic = probeOp[bool, None]("rtl", "arabic")
)

// Clickables is what looks as if it could be clicked, in document order.
type Clickables struct {
	Items []Clickable `json:"items"`
	// Frames counts those in scope, which were not searched.
	Frames int `json:"frames"`
	// HasCanvas is set if the page shows something whose changes cannot be seen.
	HasCanvas bool `json:"hasCanvas"`
}

// Clickable is one such element.
type Clickable struct {
	Element Element `json:"element"`
	// Key finds it again after a reload.
	Key string `json:"key"`
	// Href is a link's as it was written, and Goes is where a link or a submit button leads.
	Href string `json:"href,omitzero"`
	Goes string `json:"goes,omitzero"`
	// Bare is set if only a pointer cursor says that it is a control.
	Bare     bool `json:"bare,omitzero"`
	Download bool `json:"download,omitzero"`
	// Current is set for the tab that is selected and the like, which rightly does nothing.
	Current      bool `json:"current,omitzero"`
	AriaDisabled bool `json:"ariaDisabled,omitzero"`
	Excluded     bool `json:"excluded,omitzero"`
}

// Channel is a way in which a page can answer a click.
type Channel string

// The channels that a page can see. Jumped is the scroll to the top that Chrome makes for a link to "#", and Sent a
// request, a message or a write to the clipboard or storage.
var (
	ChangedURL     = enum[Channel]("address")
	ChangedDOM     = enum[Channel]("content")
	ChangedField   = enum[Channel]("field")
	ChangedStorage = enum[Channel]("storage")
	ChangedScroll  = enum[Channel]("scroll")
	ChangedFocus   = enum[Channel]("focus")
	FiredEvent     = enum[Channel]("event")
	Sent           = enum[Channel]("sent")
	Jumped         = enum[Channel]("jumped")
	// Missed is a press that would have landed on something else, and was kept from the page.
	Missed = enum[Channel]("missed")
)

// Change is a kind of change in one place. A clock makes the same one on every load.
type Change struct {
	Channel Channel `json:"channel"`
	Where   string  `json:"where"`
	// Direct is set if it came in the click's own task.
	Direct bool `json:"direct,omitzero"`
}

// Forms is a page's forms. The fields that are in none make one more.
type Forms struct {
	Forms  []Form `json:"forms"`
	Frames int    `json:"frames"`
}

// Form is a form element, or what holds the fields that have none.
type Form struct {
	Element Element     `json:"element"`
	Fields  []FormField `json:"fields"`
	// Submit is the ref of its button, if it has one. Action is absent without a form element.
	Submit int    `json:"submit,omitzero"`
	Action string `json:"action,omitzero"`
}

// FormField is a field, with all that says what it takes.
type FormField struct {
	Element Element `json:"element"`
	// Type is the input's, or textarea, select or editor.
	Type string `json:"type"`
	// Name is the attribute, and Hints is that with its id and autocomplete.
	Name      string `json:"name"`
	Hints     string `json:"hints"`
	Required  bool   `json:"required,omitzero"`
	MinLength int    `json:"minLength,omitzero"`
	MaxLength int    `json:"maxLength,omitzero"`
	Min       string `json:"min,omitzero"`
	Max       string `json:"max,omitzero"`
	Step      string `json:"step,omitzero"`
	Pattern   string `json:"pattern,omitzero"`
	// Placeholder is often an example of what a pattern wants.
	Placeholder string `json:"placeholder,omitzero"`
	// Options are the values of those that can be chosen.
	Options []string `json:"options,omitzero"`
	// Unfillable says why nobody could fill it.
	Unfillable string `json:"unfillable,omitzero"`
}

// FormQuery names what each field was given, and the mark that this run's payloads begin with.
type FormQuery struct {
	Given []Expectation `json:"given"`
	Mark  string        `json:"mark"`
}

// FormState is what a page has made of its input.
type FormState struct {
	// Fields are those that are still there.
	Fields []FieldState `json:"fields"`
	// Complaints are the errors that the page shows, and Notices its other messages.
	Complaints []string `json:"complaints"`
	Notices    []string `json:"notices"`
	// Ran and Injected are the numbers of the payloads that ran, and of those that became elements.
	Ran       []int `json:"ran"`
	Injected  []int `json:"injected"`
	Overflows bool  `json:"overflows,omitzero"`
}

// FieldState is what a field has made of its value, which it does not repeat.
type FieldState struct {
	Ref int `json:"ref"`
	// Kept is how many characters it holds, if they are only the start of what it was given.
	Kept int `json:"kept,omitzero"`
	// Invalid is the browser's validation message, and Flagged is set by the page's aria-invalid.
	Invalid string `json:"invalid,omitzero"`
	Flagged bool   `json:"flagged,omitzero"`
}

// Root is how a page is told its direction: by its root's dir attribute or, if Class is set, by having that class.
type Root struct {
	RTL   bool   `json:"rtl"`
	Class string `json:"class,omitzero"`
}

// SideQuery is how to ready a page.
type SideQuery struct {
	Scope AuditScope `json:"scope"`
	// Root, if set, is applied again, in case the page has undone it.
	Root *Root `json:"root,omitzero"`
	// Arabic replaces each text by as many Arabic letters or, where Texts has its key, by that.
	Arabic bool              `json:"arabic"`
	Texts  map[string]string `json:"texts,omitzero"`
}

// Sides is a page in one direction.
type Sides struct {
	// Boxes has a parent before its children.
	Boxes []SidedBox        `json:"boxes"`
	Texts map[string]string `json:"texts"`
	// Overflow is how far the page scrolls sideways.
	Overflow float64 `json:"overflow"`
	Frames   int     `json:"frames"`
	// Cut is set if there were too many elements.
	Cut bool `json:"cut,omitzero"`
}

// Pair is a measure on the left and on the right.
type Pair struct {
	Left  float64 `json:"left"`
	Right float64 `json:"right"`
}

// SidedBox is an element.
type SidedBox struct {
	// Key is its place in the tree, and Parent its parent's.
	Key    string `json:"key"`
	Parent string `json:"parent"`
	Ref    int    `json:"ref"`
	RTL    bool   `json:"rtl,omitzero"`
	// Gaps are to the box that it is laid out in. An inline element, which goes where its text does, has none.
	Gaps *Pair `json:"gaps,omitzero"`
	// Outside is how far it sticks out of the viewport.
	Outside Pair `json:"outside"`
	Padding Pair `json:"padding"`
	Margin  Pair `json:"margin"`
	Border  Pair `json:"border"`
	// AlignsLeft is set by text-align: left, and Slack is the room that its own text leaves on the right.
	AlignsLeft bool    `json:"alignsLeft,omitzero"`
	HasText    bool    `json:"hasText,omitzero"`
	Slack      float64 `json:"slack,omitzero"`
	// Row is the flex-direction of a row of several.
	Row string `json:"row,omitzero"`
	// Arrow is how a left or right arrow is drawn.
	Arrow string `json:"arrow,omitzero"`
	// Clipped is how much of its content's width it cuts off or scrolls.
	Clipped float64 `json:"clipped,omitzero"`
	// Unseen is set if neither it nor anything in it draws what a person could see.
	Unseen bool `json:"unseen,omitzero"`
}
