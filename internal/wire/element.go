package wire

// Operations that find elements and say whether they can be acted on.
var (
	Query = pageOp[Selector, Matches]("query", onlyReads)
	// Search is Query in every frame, and then Aim if exactly one element matches.
	Search = tabOp[Searching, Searched]("tab.search", reachesPage, allowedOnAnySite)
	// Aim brings an element into view and finds a point at which the pointer reaches it.
	Aim = pageOp[Aiming, Aimed]("aim")
	// Lift turns a point of a child frame into a point of this one, scrolling to it if need be.
	Lift = pageOp[FramePoint, Aimed]("lift")
	// At finds the element under a point. For an iframe it also gives the point within that frame.
	At = pageOp[Point, Hit]("at")
	// Focused is At for the element that has the focus.
	Focused = pageOp[None, Hit]("focused")
)

// Point is in a frame's viewport, in CSS pixels.
type Point struct {
	X float64 `json:"x" help:"CSS pixels from the left"`
	Y float64 `json:"y" help:"CSS pixels from the top"`
}

// Rect is in a frame's viewport, in CSS pixels.
type Rect struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// FramePoint is a point in the viewport of the frame that it names.
type FramePoint struct {
	Frame int   `json:"frame"`
	Point Point `json:"point"`
}

// Selector is a parsed target: a ref, CSS, text, or a role with an optional name.
type Selector struct {
	Ref  int     `json:"ref,omitzero"`
	CSS  string  `json:"css,omitzero"`
	Text string  `json:"text,omitzero"`
	Role string  `json:"role,omitzero"`
	Name *string `json:"name,omitzero"`
	// Inner is sought inside each match, and what it finds is the result.
	Inner *Selector `json:"inner,omitzero"`
	// Exact has Text match only an element's whole text, in the same case.
	Exact bool `json:"exact,omitzero"`
	// MayBePattern has Text or Name taken as a /regex/ where nothing has it as written.
	MayBePattern bool `json:"mayBePattern,omitzero"`
	// Only narrows what the whole chain finds.
	Only Narrowing `json:"only,omitzero"`
}

// Narrowing is a property that a selector's matches must have.
type Narrowing string

// The narrowings. OnlySeen keeps what a person could see, if they scrolled to it.
var (
	OnlySeen     = enum[Narrowing]("seen")
	OnlyEnabled  = enum[Narrowing]("enabled")
	OnlyDisabled = enum[Narrowing]("disabled")
)

// Matches holds the first few elements that match, and the number of all.
type Matches struct {
	Elements []Element `json:"elements"`
	Total    int       `json:"total"`
	Visible  int       `json:"visible"`
	// Loose is set when no name or text was equal to the one sought, and these only contain it.
	Loose bool `json:"loose,omitzero"`
	// Whereabouts has an entry for each of Elements, if there are several.
	Whereabouts []Whereabouts `json:"whereabouts,omitzero"`
}

// Whereabouts tells one match from the others: the role and text of what holds it or, without a role, the text before it.
type Whereabouts struct {
	Role string `json:"role,omitzero"`
	Text string `json:"text"`
	// Column is the heading above the match, if another match is in the same row.
	Column string `json:"column,omitzero"`
}

// Searching is a selector, and how to aim at its only match if that is wanted.
type Searching struct {
	Selector Selector `json:"selector"`
	Aiming   *Aiming  `json:"aiming,omitzero"`
}

// Searched has each frame's matches. Silent is as in Answers.
type Searched struct {
	Matches map[int]Matches `json:"matches"`
	Silent  int             `json:"silent"`
	Aimed   *Aimed          `json:"aimed,omitzero"`
}

// Control says how an element takes a value.
type Control string

// The kinds of control.
var (
	NoControl = enum[Control]("")
	TextField = enum[Control]("text")   // Typed into: input and textarea.
	Editor    = enum[Control]("editor") // Typed into, through its own model: contenteditable.
	Picker    = enum[Control]("picker") // Set whole: date, time, range and colour.
	Select    = enum[Control]("select")
	Option    = enum[Control]("option") // Of a native select.
	Toggle    = enum[Control]("toggle") // Clicked: checkbox, radio and switch.
	FileInput = enum[Control]("file")
)

// Intake is how a field takes text, if that is not as a plain field or editor does.
type Intake string

// The intakes.
var (
	Boxes    = enum[Intake]("boxes")    // Key by key, in a row of boxes or sections that pass the focus on.
	Model    = enum[Intake]("model")    // As a paste, into a model of which the page may show only a part.
	Terminal = enum[Intake]("terminal") // Key by key, for a program. It holds no value.
)

// Element is enough of an element to name it in a reply and to choose how to act on it.
type Element struct {
	Ref  int    `json:"ref"`
	Role string `json:"role"`
	Name string `json:"name,omitzero"`
	// Tag is the tag with an id or class, for an element that role and name do not identify.
	Tag     string  `json:"tag"`
	Control Control `json:"control,omitzero"`
	// Intake is known only for an element that a target matched, or that has the focus.
	Intake   Intake `json:"intake,omitzero"`
	Hidden   bool   `json:"hidden,omitzero"`
	Disabled bool   `json:"disabled,omitzero"`
	// Inner is the frame inside an iframe, once it is known.
	Inner int `json:"inner,omitzero"`
	// Secret is set for a password, one-time code or card field.
	Secret bool `json:"secret,omitzero"`
}

// Need is a check that an element must pass.
type Need string

// The needs. Every element must be visible, unless it is forced.
var (
	Enabled   = enum[Need]("enabled")
	Editable  = enum[Need]("editable")
	InView    = enum[Need]("inView")    // Whole, as far as it fits.
	Reachable = enum[Need]("reachable") // Still, and not covered.
)

// Aiming asks for a point on an element.
type Aiming struct {
	Ref   int    `json:"ref"`
	Needs []Need `json:"needs"`
	// Position is measured from the element's top left corner. Without it the centre is tried first.
	Position *Point `json:"position,omitzero"`
	// Outside asks for a point beside the element where nothing would react but a backdrop.
	Outside bool `json:"outside,omitzero"`
	Force   bool `json:"force,omitzero"`
}

// Obstacle is why an element cannot be acted on.
type Obstacle string

// The obstacles.
var (
	Hidden     = enum[Obstacle]("hidden")
	Disabled   = enum[Obstacle]("disabled")
	ReadOnly   = enum[Obstacle]("readonly")
	Inert      = enum[Obstacle]("inert")
	Moving     = enum[Obstacle]("moving")
	Covered    = enum[Obstacle]("covered")
	OffScreen  = enum[Obstacle]("offscreen")
	Surrounded = enum[Obstacle]("surrounded")
)

// Aimed is a point, or the obstacle to one.
type Aimed struct {
	Point    Point    `json:"point"`
	Box      Rect     `json:"box"`
	Obstacle Obstacle `json:"obstacle,omitzero"`
	// Subject is the element that Aim was given.
	Subject Element `json:"subject,omitzero"`
	// Other is what covers the element, what lies at a point outside it, or another control that lies at the point.
	Other *Element `json:"other,omitzero"`
}

// Hit is what lies under a point.
type Hit struct {
	Element *Element    `json:"element,omitzero"`
	Inner   *FramePoint `json:"inner,omitzero"`
}
