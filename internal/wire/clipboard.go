package wire

// ReadClipboard returns what the agent last copied, in any tab of this browser. The person's clipboard is never read.
var ReadClipboard = tabOp[None, *Clip]("tab.clipboard", allowedOnAnySite)

// Clip is what a clipboard holds.
type Clip struct {
	Text string `json:"text"`
	HTML string `json:"html,omitzero"`
}

// ClipboardCommand is what a key does with the clipboard.
type ClipboardCommand string

// The commands.
var (
	Copy  = enum[ClipboardCommand]("copy")
	Cut   = enum[ClipboardCommand]("cut")
	Paste = enum[ClipboardCommand]("paste")
)

// Copied tells of something that has been copied.
type Copied struct {
	// Start is the beginning of its text, which has Length characters.
	Start   string `json:"start"`
	Length  int    `json:"length"`
	HasHTML bool   `json:"hasHTML,omitzero"`
	// IsTooLong is set if it was not kept.
	IsTooLong bool `json:"isTooLong,omitzero"`
}
