package wire

// Operations by which the person points at elements of the top frame.
var (
	// HandoffToPoint is Handoff with a picker in the page. Done in the popup sends what has been picked so far.
	HandoffToPoint = tabOp[string, Pointed]("tab.point")
	// BeginPointing shows the picker with a message, and answers once it has ended.
	BeginPointing = probeOp[string, Pointed]("point", "begin")
	// EndPointing takes whether to send what has been picked.
	EndPointing = probeOp[bool, None]("point", "end")
)

// Pointed is what the person picked, in their order.
type Pointed struct {
	IsDeclined bool      `json:"isDeclined,omitzero"`
	Elements   []Element `json:"elements,omitzero"`
	Note       string    `json:"note,omitzero"`
	// Around is a part of the viewport that holds them all, if there is one.
	Around *Rect `json:"around,omitzero"`
}
