package wire

// Operations that give a page files, without the debugger and without the OS's picker.
var (
	// BeginUpload forgets whatever was staged, and answers whether the element is or holds a file input.
	BeginUpload = pageOp[int, bool]("upload.begin")
	// Stage adds a piece to an item. A port takes 64 MiB at most, so a large file comes in several.
	Stage = pageOp[Piece, None]("upload.stage")
	// Deliver gives the staged items to the page.
	Deliver = pageOp[Delivery, Delivered]("upload.deliver", beginsActing)
)

// Piece is part of the item with that index. An item without a name is dragged data, not a file. The name of a
// file in a folder is its path, with slashes.
type Piece struct {
	Index int    `json:"index"`
	Name  string `json:"name,omitzero"`
	Type  string `json:"type"`
	// Modified is in epoch milliseconds.
	Modified int64  `json:"modified,omitzero"`
	Bytes    []byte `json:"bytes"`
}

// Route is a way in which a page takes files.
type Route string

// The routes.
var (
	ToInput   = enum[Route]("input")
	ToChooser = enum[Route]("chooser") // The input whose picker the page last tried to open.
	ByDrop    = enum[Route]("drop")
)

// Delivery says where the staged items go.
type Delivery struct {
	Route Route `json:"route"`
	Ref   int   `json:"ref,omitzero"`
	Point Point `json:"point"`
}

// Delivered is empty when the route was closed: there was no chooser, or the drop was refused.
type Delivered struct {
	Taken    bool     `json:"taken,omitzero"`
	Mismatch Mismatch `json:"mismatch,omitzero"`
	// Accept is the input's accept attribute, if a file does not match it.
	Accept string `json:"accept,omitzero"`
}

// Mismatch is why a picker would not let the items be chosen.
type Mismatch string

// The mismatches.
var (
	NeedsOneFile = enum[Mismatch]("needsOneFile")
	NeedsFiles   = enum[Mismatch]("needsFiles")
	NeedsFolder  = enum[Mismatch]("needsFolder")
)
