package wire

// Operations that run axe-core. Each frame is scanned by itself, and the top one then joins the results.
// https://github.com/dequelabs/axe-core/blob/develop/doc/run-partial.md
var (
	AxeScan = probeOp[AxeScanning, AxePartial]("axe", "scan")
	// AxeFinish takes the results of the frames below the top one, depth first, with null for one that gave none.
	AxeFinish = probeOp[[]Raw, AxeResults]("axe", "finish")
	// AxeRefs gives the refs of the frame's nodes, and forgets its scan.
	AxeRefs = probeOp[[]int, []int]("axe", "refs")
)

// Operations that measure what a keyboard and a screen reader meet.
var (
	// BeginWalk puts a stop of ours before the page's first and one after its last, so that Tab never leaves the
	// page for the browser's own controls, and focuses the first. It is for scratch tabs only.
	BeginWalk = probeOp[AuditScope, None]("a11y", "begin")
	// EndWalk puts the page back as BeginWalk found it.
	EndWalk = probeOp[None, None]("a11y", "end")
	// FocusStop describes what has the focus, once the page has answered the last key.
	FocusStop = probeOp[None, Stop]("a11y", "stop")
	// ShowFocus takes the focus from the last stop, or gives it back.
	ShowFocus = probeOp[bool, None]("a11y", "show")
	Announced = probeOp[Listening, Announcements]("a11y", "announced")
)

// AuditScope is CSS selectors in the top frame. Without Include, it is the whole page less Exclude.
type AuditScope struct {
	Include []string `json:"include,omitzero"`
	Exclude []string `json:"exclude,omitzero"`
}

// ChildFrame is an iframe within an audit's scope. Its Frame is 0 if it never introduced itself.
type ChildFrame struct {
	Frame int    `json:"frame"`
	URL   string `json:"url"`
	// Context is axe's, for the scan of that frame.
	Context Raw `json:"context,omitzero"`
}

// AxeScanning has a Scope for the top frame, and for any other the Context that its parent gave.
type AxeScanning struct {
	Frame   int        `json:"frame"`
	Rules   []string   `json:"rules"`
	Scope   AuditScope `json:"scope"`
	Context Raw        `json:"context,omitzero"`
}

// AxePartial is one frame's scan. The top frame keeps its own Result.
type AxePartial struct {
	Result Raw          `json:"result,omitzero"`
	Frames []ChildFrame `json:"frames"`
}

// AxeResults are those of a whole page.
type AxeResults struct {
	Violations []AxeRule `json:"violations"`
	Incomplete []AxeRule `json:"incomplete"`
	Passed     int       `json:"passed"`
}

// AxeRule is a rule with the nodes that failed it, or that it could not decide.
type AxeRule struct {
	ID          string    `json:"id"`
	Impact      string    `json:"impact"`
	Help        string    `json:"help"`
	Description string    `json:"description"`
	HelpURL     string    `json:"helpUrl"`
	Tags        []string  `json:"tags"`
	Nodes       []AxeNode `json:"nodes"`
	// Crashed is set if the rule threw, and so checked nothing.
	Crashed bool `json:"crashed,omitzero"`
}

// AxeNode is an element, by its number in its frame's scan.
type AxeNode struct {
	Frame   int    `json:"frame"`
	Node    int    `json:"node"`
	Message string `json:"message"`
}

// Stop is where a press of Tab left the focus. With neither Ref nor Edge, it is nowhere.
type Stop struct {
	// Edge is "start" or "end" at one of BeginWalk's stops.
	Edge string `json:"edge,omitzero"`
	Ref  int    `json:"ref,omitzero"`
	// IsFrame is set for an iframe, and Inner is its frame once that is known.
	IsFrame    bool `json:"isFrame,omitzero"`
	Inner      int  `json:"inner,omitzero"`
	OutOfScope bool `json:"outOfScope,omitzero"`
	// Box is in the viewport, and Scroll is how far that has been scrolled.
	Box    Rect  `json:"box,omitzero"`
	Scroll Point `json:"scroll,omitzero"`
	// Loose is set if the element does not move with the document: it is fixed, sticky or in a scroller.
	Loose    bool `json:"loose,omitzero"`
	TabIndex int  `json:"tabIndex,omitzero"`
	// Parts is set if Tab moves within the element, as in a date field.
	Parts    bool `json:"parts,omitzero"`
	InDialog bool `json:"inDialog,omitzero"`
	// InMenu is set in the page's header or navigation.
	InMenu bool `json:"inMenu,omitzero"`
	// Skip is "works" or "broken" for a link to a place in this page.
	Skip string `json:"skip,omitzero"`
	// Seen is set if some of it is drawn in the viewport. Styled is set if, besides, focus has changed its own look.
	Seen   bool `json:"seen,omitzero"`
	Styled bool `json:"styled,omitzero"`
	// Cover is the selector of what hides all of it.
	Cover string `json:"cover,omitzero"`
	// Target is set for what a pointer can press, if it is under 24 pixels either way.
	Target *SmallTarget `json:"target,omitzero"`
}

// SmallTarget is what the exceptions to WCAG 2.5.8 ask about.
type SmallTarget struct {
	// Inline is set within a sentence, and Native for a control whose size is the browser's.
	Inline bool `json:"inline,omitzero"`
	Native bool `json:"native,omitzero"`
	// Neighbours are the other targets near it.
	Neighbours []Rect `json:"neighbours"`
}

// Listening asks for at most Limit elements.
type Listening struct {
	Scope AuditScope `json:"scope"`
	Limit int        `json:"limit"`
}

// Announcements are what a screen reader is given in one frame.
type Announcements struct {
	Elements []Announcement `json:"elements"`
	// Unread counts the elements past the limit.
	Unread int          `json:"unread"`
	Runs   []Run        `json:"runs"`
	Frames []ChildFrame `json:"frames"`
}

// Announcement is a control or an image.
type Announcement struct {
	Ref  int    `json:"ref"`
	Role string `json:"role"`
	Name string `json:"name"`
	// Label is the text that a sighted person would call it by.
	Label     string `json:"label,omitzero"`
	Described bool   `json:"described,omitzero"`
	URL       string `json:"url,omitzero"`
	// Group is the same for siblings in the accessibility tree.
	Group int `json:"group"`
}

// Run is an element whose style could draw its children out of order. Boxes are theirs, in the order they are read.
type Run struct {
	Ref   int    `json:"ref"`
	RTL   bool   `json:"rtl,omitzero"`
	Boxes []Rect `json:"boxes"`
}
