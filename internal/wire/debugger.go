package wire

// Operations and events of the debugger.
var (
	// Attach takes or renews the tab's lease. The worker detaches once it has gone unused for LingerMs.
	Attach = tabOp[LeaseRequest, Lease]("debugger.attach")
	Detach = tabOp[None, None]("debugger.detach", allowedWhilePaused, allowedOnAnySite)
	// SetAdvanced stores the advanced-mode switch with the tab, so that it outlives a shell agent's link.
	SetAdvanced = tabOp[bool, None]("debugger.advanced", allowedOnAnySite)
	// Command runs a DevTools Protocol method from the worker's list.
	Command = tabOp[CDP, Raw]("debugger.command")

	DebuggerEvent = event[CDP]("debugger.event")
	// Detached carries the reason.
	Detached = event[string]("debugger.detached")
)

// LeaseRequest says why the debugger is needed, in words for the person.
type LeaseRequest struct {
	Reason   string `json:"reason"`
	LingerMs int    `json:"lingerMs"`
}

// Lease identifies one attachment. Whatever was set through the protocol is gone when the epoch changes.
type Lease struct {
	Epoch int64 `json:"epoch"`
}

// CDP is a DevTools Protocol command or event. Session names a cross-origin frame's child session.
type CDP struct {
	Method  string `json:"method"`
	Params  Raw    `json:"params,omitzero"`
	Session string `json:"session,omitzero"`
}
