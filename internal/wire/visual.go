package wire

// Operations behind recordings.
var (
	// Film has the tab's pages let their animations run, until it is called with false or the debugger detaches.
	Film = tabOp[bool, None]("tab.film")
	// Footage returns what has happened in the frame since it was last asked, and goes on listening unless given true.
	Footage = probeOp[bool, Happenings]("film", "drain")
)

// Operations that measure a frame.
var (
	Measure = probeOp[Measuring, Measured]("inspect", "measure")
	// TakeInventory counts the styles within the element with that ref or, for 0, in the whole frame.
	TakeInventory = probeOp[int, Inventory]("inspect", "inventory")
	FindOverflow  = probeOp[None, Overflow]("inspect", "overflow")
	// Cover gives the boxes of all that a selector matches, from the corner of a picture of the subject.
	Cover = probeOp[Covering, []Rect]("inspect", "cover")
)

// Happenings are what changed in a document, oldest first. Times are epoch milliseconds.
type Happenings struct {
	// Document is when the document's navigation began.
	Document float64 `json:"document"`
	URL      string  `json:"url"`
	// Width is the viewport's, in CSS pixels.
	Width     float64    `json:"width"`
	Mutations []Mutation `json:"mutations,omitzero"`
	Dropped   int        `json:"dropped,omitzero"`
	Paints    []Painting `json:"paints,omitzero"`
	// Secrets are the fields in view that show a secret as it is typed.
	Secrets []Rect `json:"secrets,omitzero"`
}

// Mutation is one change to the DOM.
type Mutation struct {
	At float64 `json:"at"`
	// Sign is + for an element that came, - for one that went and ~ for one that changed.
	Sign    string `json:"sign"`
	Element string `json:"element"`
	// Detail is the parent of an element that came or went, or what changed: an attribute's name, or "text".
	Detail string `json:"detail"`
}

// Painting is a performance entry about drawing.
type Painting struct {
	At float64 `json:"at"`
	// Kind is the entry's type, or its name for a paint entry.
	Kind string `json:"kind"`
	// Value is a layout shift's score, and otherwise milliseconds since the navigation began.
	Value   float64 `json:"value"`
	Element string  `json:"element,omitzero"`
}

// Measuring names an element, and the CSS properties to trace to their rules.
type Measuring struct {
	Ref    int      `json:"ref"`
	Styles []string `json:"styles,omitzero"`
}

// Colour is sRGB. Its channels run from 0 to 255, and its alpha from 0 to 1.
type Colour struct {
	R float64 `json:"r"`
	G float64 `json:"g"`
	B float64 `json:"b"`
	A float64 `json:"a"`
}

// Measured is how an element is built.
type Measured struct {
	Box      Rect `json:"box"`
	Viewport Rect `json:"viewport"`
	// Hidden says why nothing of the element is drawn.
	Hidden    string   `json:"hidden,omitzero"`
	ClippedBy *Element `json:"clippedBy,omitzero"`
	// Unclipped is the part of the box that ClippedBy leaves.
	Unclipped Rect     `json:"unclipped,omitzero"`
	CoveredBy *Element `json:"coveredBy,omitzero"`
	// Spill is how far the content reaches beyond the box.
	Spill Point `json:"spill,omitzero"`
	// Computed holds the values of the properties that are always reported.
	Computed map[string]string `json:"computed"`
	// Parent is the content box of the parent, and Previous the box of the sibling that is drawn before it.
	Parent   *Rect `json:"parent,omitzero"`
	Previous *Rect `json:"previous,omitzero"`
	// Lettering is absent for an element without text.
	Lettering *Lettering `json:"lettering,omitzero"`
	// Fill is what is painted at its middle, from its own background down to the canvas.
	Fill []Layer `json:"fill"`
	// Backdrop is the same under its text, which may lie in a child with a background of its own.
	Backdrop []Layer `json:"backdrop,omitzero"`
	Styles   []Style `json:"styles,omitzero"`
	// Unreadable counts the stylesheets of other origins, whose rules cannot be seen.
	Unreadable int `json:"unreadable,omitzero"`
}

// Lettering is how an element's first text is set.
type Lettering struct {
	Family     string  `json:"family"`
	Size       float64 `json:"size"`
	LineHeight string  `json:"lineHeight"`
	Weight     int     `json:"weight"`
	Colour     Colour  `json:"colour"`
	// Placeholder is set if that is what an empty field shows, and Disabled if the text is an inactive control's.
	Placeholder bool `json:"placeholder,omitzero"`
	Disabled    bool `json:"disabled,omitzero"`
}

// Layer is one element's paint.
type Layer struct {
	Colour Colour `json:"colour"`
	// Opacity applies to this layer together with all those before it.
	Opacity float64 `json:"opacity"`
	// Picture is set for a layer that is no plain colour, and Effect for one that alters the layers before it. Both say how.
	Picture string `json:"picture,omitzero"`
	Effect  string `json:"effect,omitzero"`
}

// Style is a computed value, and the declarations that gave it.
type Style struct {
	Property string `json:"property"`
	// Value is empty for a property that Chrome does not know, or a custom one that is not set.
	Value   string   `json:"value"`
	Sources []Source `json:"sources,omitzero"`
}

// Source is a declaration that won the cascade.
type Source struct {
	Declaration string `json:"declaration"`
	// Selector is empty for the style attribute.
	Selector string `json:"selector,omitzero"`
	// Within are the at-rules around it, outermost first.
	Within []string `json:"within,omitzero"`
	Sheet  string   `json:"sheet,omitzero"`
	// From is the ancestor that the value is inherited from.
	From string `json:"from,omitzero"`
	// Place is what the page knows of where it stands. The server replaces it with Location.
	Place    *CodePlace `json:"place,omitzero"`
	Location *Location  `json:"location,omitzero"`
}

// Inventory counts the values that the drawn elements use.
type Inventory struct {
	Elements int `json:"elements"`
	WithText int `json:"withText"`
	// Uses are by kind, then by value.
	Uses map[string]map[string]int `json:"uses"`
	// Frames counts the iframes, whose content is not included.
	Frames int `json:"frames,omitzero"`
}

// Overflow is how far a page can be scrolled sideways, and why.
type Overflow struct {
	// Room is the viewport's width without its scrollbar.
	Room   float64 `json:"room"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	// Culprits are the outermost elements that stick out, furthest first.
	Culprits []Culprit `json:"culprits,omitzero"`
}

// Culprit is an element that sticks out of the viewport.
type Culprit struct {
	Selector string  `json:"selector"`
	Box      Rect    `json:"box"`
	Beyond   float64 `json:"beyond"`
	// Text is set when the box fits, but the text in it does not.
	Text bool `json:"text,omitzero"`
}

// Covering is a selector, and the subject of a picture: the viewport, unless Ref or Content says otherwise.
type Covering struct {
	Selector Selector `json:"selector"`
	Ref      int      `json:"ref,omitzero"`
	Content  bool     `json:"content,omitzero"`
}
