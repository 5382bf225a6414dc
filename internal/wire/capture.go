package wire

// Operations behind screenshots.
var (
	// CaptureVisible takes a screenshot without the debugger, within Chrome's quota. It returns nothing unless
	// the tab was in front and drawn from start to end.
	CaptureVisible = tabOp[Encoding, []byte]("tab.capture")
	// Glance describes the frame at once. With true, it first brings the frame's brief animations to their end.
	Glance = pageOp[bool, View]("glance")
	// Look is Glance that waits until the frame's present state has been drawn, if it is being drawn at all.
	Look = pageOp[None, View]("look")
	// Paint is Look after the brief animations have been ended.
	Paint = pageOp[None, View]("paint")
	// Reveal scrolls a part of a subject into view, and takes away what would cover it.
	Reveal = pageOp[Revealing, Revealed]("reveal")
	// HideScrollbars makes them transparent. Restore undoes that, and every Reveal.
	HideScrollbars = pageOp[None, None]("hideScrollbars")
	Restore        = pageOp[None, None]("restore")
	// Uncovered returns those of the refs whose elements can be seen.
	Uncovered = pageOp[[]int, []int]("uncovered")
)

// Operations behind emulation and scratch tabs.
var (
	Surroundings = pageOp[None, Perceived]("surroundings")
	// Zoom is the person's zoom for the tab's site, where 1 is 100%.
	Zoom = tabOp[None, float64]("tab.zoom")
	// Locate has the tab's pages told that they are at a place, until it is called with none or the debugger detaches.
	Locate = tabOp[*Place, None]("tab.locate")
	// InheritSession gives a blank tab the sessionStorage of the tab with that number. It never leaves the browser.
	InheritSession = tabOp[int, None]("tab.inherit")
)

// Encoding is png or jpeg, which are what Chrome offers without the debugger.
type Encoding struct {
	Format  string `json:"format"`
	Quality int    `json:"quality,omitzero"`
}

// View is a frame's viewport and document, in CSS pixels.
type View struct {
	// Viewport's corner is the scroll position.
	Viewport Rect    `json:"viewport"`
	Width    float64 `json:"width"`
	Height   float64 `json:"height"`
	// Scale is device pixels per CSS pixel.
	Scale float64 `json:"scale"`
	// Corner is the point of the viewport at the screen's top left, which only pinch zoom moves.
	Corner Point `json:"corner,omitzero"`

	// The rest is set by Glance, Look and Paint alone.
	Drawn bool `json:"drawn,omitzero"`
	// Frames are the child frames in view, with 0 for each that ListFrames has not yet numbered.
	Frames []int `json:"frames,omitzero"`
	// Loading counts the images in view that have not arrived.
	Loading int `json:"loading,omitzero"`
}

// Revealing names a subject, and the corner of the part of it that is still wanted.
type Revealing struct {
	// Ref is an element. With Content the subject is all that the element scrolls or, without Ref, all that the page does.
	Ref     int  `json:"ref,omitzero"`
	Content bool `json:"content,omitzero"`
	// From is measured from the subject's top left corner.
	From Point `json:"from"`
	// Inner is set in place of the rest when the subject lies in a child frame, which has revealed it already.
	Inner *InnerSight `json:"inner,omitzero"`
}

// InnerSight is a subject's box, and the part of it that can be seen, in the viewport of a child frame.
type InnerSight struct {
	Frame int  `json:"frame"`
	Box   Rect `json:"box"`
	Seen  Rect `json:"seen"`
}

// Revealed is where a subject lies after a Reveal.
type Revealed struct {
	Box Rect `json:"box"`
	// Seen is empty if none of the wanted part can be brought into view.
	Seen Rect `json:"seen"`
	// Scroller is set when the content is an element's, not the document's.
	Scroller *Element `json:"scroller,omitzero"`
	// Moved is set if this Reveal had to scroll.
	Moved bool `json:"moved,omitzero"`
}

// Place is a point on Earth. Accuracy is in metres.
type Place struct {
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
	Accuracy  float64 `json:"accuracy"`
}

// Perceived is what a page finds when it asks about its device and its user.
type Perceived struct {
	// Width and Height are what its media queries match.
	Width     int     `json:"width"`
	Height    int     `json:"height"`
	Scale     float64 `json:"scale"`
	Touch     bool    `json:"touch,omitzero"`
	UserAgent string  `json:"userAgent"`
	Locale    string  `json:"locale"`
	Timezone  string  `json:"timezone"`
	Online    bool    `json:"online,omitzero"`
	Print     bool    `json:"print,omitzero"`
	// Features has the value of each media feature that can be emulated.
	Features map[string]string `json:"features"`
}
