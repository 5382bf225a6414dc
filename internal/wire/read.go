package wire

// Operations that read a frame.
var (
	Snapshot = pageOp[Scope, Tree]("snapshot", onlyReads)
	// HasText reports whether the frame shows the text, whatever its case and spacing.
	HasText = pageOp[string, bool]("hasText")
	Read    = probeOp[Reading, Content]("reader", "read")
	// ParseHTML is Read for a page that was fetched, and is not shown.
	ParseHTML = probeOp[SourceReading, Content]("reader", "parse")
)

// Scope narrows a snapshot.
type Scope struct {
	Ref      int  `json:"ref,omitzero"`
	Viewport bool `json:"viewport,omitzero"`
	Boxes    bool `json:"boxes,omitzero"`
	// AllRefs gives every node a ref, and text the ref of the element that it begins in.
	AllRefs bool `json:"allRefs,omitzero"`
	// WholeValues cuts no value short, and lists every option of a select.
	WholeValues bool `json:"wholeValues,omitzero"`

	// These three apply only to a snapshot of the whole frame.
	// Since is the Version that the server has. If it is the frame's last, the nodes come as a patch to it.
	Since int `json:"since,omitzero"`
	// Reuse lets the frame trust its cheap checks for what has changed since its last snapshot, and walk only that.
	Reuse bool `json:"reuse,omitzero"`
	// InputAt is when an action began, in epoch milliseconds. With Since, it asks for Before, Meanwhile and Near.
	InputAt int `json:"inputAt,omitzero"`
}

// Tree is one frame's snapshot.
type Tree struct {
	// Document is the same for two snapshots only if no navigation came between them.
	Document float64 `json:"document"`
	URL      string  `json:"url"`
	Title    string  `json:"title"`
	Nodes    []*Node `json:"nodes"`
	// Before is the frame as the action found it, as a patch to Since. Nodes are then a patch to Before.
	Before    []*Node    `json:"before,omitzero"`
	Meanwhile *Meanwhile `json:"meanwhile,omitzero"`
	// Near are the refs of the element that had the input and of its ancestors.
	Near []int `json:"near,omitzero"`
	// WasMoved is set if the action took that element, or an ancestor, out of its place.
	WasMoved bool `json:"wasMoved,omitzero"`
	// Rewritten are the texts that the action wrote over others, if they are few.
	Rewritten []string `json:"rewritten,omitzero"`
	// Errors are the texts of what the page styles as an error. They come only if an action has changed much.
	Errors []string `json:"errors,omitzero"`
	// InFront is a modal that has no role. It too comes only if an action has changed much.
	InFront *InFront `json:"inFront,omitzero"`
	// Version names a snapshot of the whole frame.
	Version int `json:"version,omitzero"`
	// Dialogs are the open ones, topmost first. They, Alerts and Focus are never narrowed by the scope.
	Dialogs []Element `json:"dialogs,omitzero"`
	Alerts  []string  `json:"alerts,omitzero"`
	Focus   *Element  `json:"focus,omitzero"`
	// Statuses are those of Alerts whose role is only status.
	Statuses []string `json:"statuses,omitzero"`
	// OffScreen counts the nodes that a viewport scope left out.
	OffScreen int  `json:"offScreen,omitzero"`
	View      View `json:"view"`
	// Partial are the editors and grids that keep only some of their lines in the DOM.
	Partial []Element `json:"partial,omitzero"`
	Medium  Medium    `json:"medium,omitzero"`
	// Tools names those that the page offers through WebMCP.
	Tools []string `json:"tools,omitzero"`
}

// Meanwhile is what the page's own timers, polls and loops changed during an action.
type Meanwhile struct {
	Texts []string `json:"texts,omitzero"`
	Refs  []int    `json:"refs,omitzero"`
	// IsAll is set for a frame that had no input and was changing already.
	IsAll bool `json:"isAll,omitzero"`
}

// Medium is what a frame or an element is, if it has no text in the DOM.
type Medium string

// The media.
var (
	PDF    = enum[Medium]("pdf")
	Image  = enum[Medium]("image")
	Video  = enum[Medium]("video") // Or a sound.
	Canvas = enum[Medium]("canvas")
)

// TextRole is the role of a run of plain text, which its Name holds.
const TextRole = "text"

// Node is an element that earns a line, or a run of text.
type Node struct {
	Role string `json:"role"`
	Name string `json:"name,omitzero"`
	Ref  int    `json:"ref,omitzero"`
	// Control is set for what can be acted on.
	Control bool `json:"control,omitzero"`
	// States come from a fixed vocabulary, such as "checked" and "level=2". A page cannot write them.
	States []string `json:"states,omitzero"`
	Value  string   `json:"value,omitzero"`
	// Length is that of the whole value, if Value is only its start.
	Length int `json:"length,omitzero"`
	// Placeholder is what an empty field shows, unless its name says the same.
	Placeholder string `json:"placeholder,omitzero"`
	URL         string `json:"url,omitzero"`
	// Box is the content box for an iframe, and the border box for anything else.
	Box *Rect `json:"box,omitzero"`
	// Frame is the frame inside an iframe, once it is known.
	Frame    int     `json:"frame,omitzero"`
	Children []*Node `json:"children,omitzero"`

	// In a patch, From counts from 1 among the earlier nodes of the same parent. With Count, the node only stands for so
	// many of those, unchanged. Without, its Children are a patch to that one's.
	From  int `json:"from,omitzero"`
	Count int `json:"count,omitzero"`
}

// Reading asks for an element, or without one the main content, as markdown, text or html.
type Reading struct {
	Format string `json:"format"`
	Ref    int    `json:"ref,omitzero"`
}

// PageSource is a page's HTML, and the address that it came from.
type PageSource struct {
	HTML string `json:"html"`
	URL  string `json:"url"`
}

// SourceReading asks for the main content of a PageSource, in a format of Reading's.
type SourceReading struct {
	Format string     `json:"format"`
	Source PageSource `json:"source"`
}

// Content is what was read.
type Content struct {
	Text string `json:"text"`
	// Part names the part of the page that was taken as its main content, unless that was all of it.
	Part string `json:"part,omitzero"`
	// Dialogs are those open over the page, when no element was asked for.
	Dialogs []Element `json:"dialogs,omitzero"`
	// Frames are the iframes in that part, whose content is not included.
	Frames []Element `json:"frames,omitzero"`
	// Partial and Medium are as in Tree.
	Partial []Element `json:"partial,omitzero"`
	Medium  Medium    `json:"medium,omitzero"`
}

// InFront names the outermost lines of a modal: by their refs, or by their texts if they have none.
type InFront struct {
	Refs  []int    `json:"refs"`
	Texts []string `json:"texts"`
}
