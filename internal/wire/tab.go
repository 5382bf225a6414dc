package wire

// Operations on tabs and claims.
var (
	ListTabs = browserOp[None, []TabInfo]("tabs.list")
	// OpenTab opens a blank background tab in the agent's group and claims it.
	OpenTab  = browserOp[Opening, TabInfo]("tabs.open")
	ClaimTab = browserOp[Claim, TabInfo]("tabs.claim")

	ReleaseTab = tabOp[None, None]("tab.release", allowedWhilePaused, allowedOnAnySite)
	ShowTab    = tabOp[None, None]("tab.show")
	Describe   = tabOp[None, TabInfo]("tab.describe", allowedOnAnySite)
	// CloseTab answers false when the page asked to stay and was let. During a pause only a scratch tab closes.
	CloseTab = tabOp[Leaving, bool]("tab.close", allowedOnAnySite, allowedWhilePaused)

	// Handoff shows the person a message in the popup, and answers whether they then pressed Done or declined.
	Handoff = tabOp[string, bool]("tab.handoff")

	// A Beginning and EndCall bracket a tool call. In between the tab's dialogs and popups are the agent's, and its
	// debugger lease does not run down. BeginCall does nothing, and so brings a Beginning by itself.
	BeginCall = tabOp[None, None]("tab.begin", allowedOnAnySite)
	EndCall   = tabOp[Ending, Ended]("tab.end", allowedWhilePaused, allowedOnAnySite)
	// News says, once in a call, that the tab has a notice or that its log has something for a footer.
	News = event[None]("tab.news")

	// ListFrames puts the page script into every frame and tells each parent which iframe is which frame.
	ListFrames = tabOp[None, []FrameInfo]("tab.frames", checksOnlyTopFrame)
	// ReachBlobs puts the page script into frames at blobs' addresses, which ListFrames knows of only once they have it.
	ReachBlobs = tabOp[None, None]("tab.reachBlobs", checksOnlyTopFrame)
	// AskEveryFrame puts a page operation to all readable frames at once.
	AskEveryFrame = tabOp[Question, Answers]("tab.everyFrame", reachesPage, allowedOnAnySite)
	// Navigate begins as Watch does for no frame, and answers once the navigation has committed or failed.
	Navigate = tabOp[Destination, Arrival]("tab.navigate", allowedOnAnySite)
	// Revive loads a discarded tab's page again, and answers as Navigate does.
	Revive = tabOp[None, Arrival]("tab.revive")
	// AnswerDialog answers the open dialog and returns it, or arms the next and returns nothing.
	AnswerDialog = tabOp[Answer, *Dialog]("tab.dialog")

	// Leave plays out beforeunload without Chrome's own dialog, which would raise the tab. It answers whether
	// the page may be left.
	Leave = pageOp[Leaving, bool]("leave", allowedOnAnySite)
	// Unsaved reports whether a field holds input that the page did not load with.
	Unsaved = pageOp[None, bool]("unsaved", allowedOnAnySite)
	// HasDraft reports whether a field holds something that the person entered, and has not sent.
	HasDraft = pageOp[None, bool]("draft", allowedOnAnySite)
	// MustHaveNoDraft fails if any frame does.
	MustHaveNoDraft = tabOp[None, None]("tab.noDraft", allowedOnAnySite)
	// Go moves through history. Unlike chrome.tabs.goBack it skips no page that was left without a user gesture. With 0
	// it reloads, and unlike chrome.tabs.reload raises no prompt over a form's result.
	Go = pageOp[int, None]("go")
)

// MainFrame numbers a tab's top frame. Its other frames are numbered from 2, and no number is used twice.
const MainFrame = 0

// TabInfo is a tab as the worker sees it now.
type TabInfo struct {
	// Tab is the number in the tab's handle. It outlives Chrome's own id and is never used twice in a profile.
	Tab   int    `json:"tab"`
	URL   string `json:"url"`
	Title string `json:"title"`
	// Holder names the agent that holds the tab; Mine is set when that is the one asking.
	Holder string `json:"holder,omitzero"`
	Mine   bool   `json:"mine,omitzero"`
	// Own is set when an agent opened the tab, not the person.
	Own bool `json:"own,omitzero"`
	// Front is set for the active tab of a window that is not minimised.
	Front bool `json:"front,omitzero"`
	// Behind is set for the active tab of a window that does not have the focus.
	Behind    bool `json:"behind,omitzero"`
	Discarded bool `json:"discarded,omitzero"`
	Frozen    bool `json:"frozen,omitzero"`
	Advanced  bool `json:"advanced,omitzero"`
	// Debugger is why the debugger is attached, if it is.
	Debugger string  `json:"debugger,omitzero"`
	Dialog   *Dialog `json:"dialog,omitzero"`
	// Now is the browser's clock, in epoch milliseconds.
	Now float64 `json:"now,omitzero"`
}

// Beginning names the tool, for the person's popup.
type Beginning struct {
	Tool string `json:"tool"`
	// Acts is set unless the call only reads or checks. Changes is set for a call that --read-only would refuse.
	Acts    bool `json:"acts,omitzero"`
	Changes bool `json:"changes,omitzero"`
}

// Ending may ask for a part of the tab's log, which then costs no trip of its own.
type Ending struct {
	// Log counts from the call's beginning, if it has no CausedSince.
	Log *LogQuery `json:"log,omitzero"`
	// IsUnheard is set if the server will not read the answer. Any notices then wait for the next call.
	IsUnheard bool `json:"isUnheard,omitzero"`
	// Typed are the secrets that have been typed since the last call ended.
	Typed []string `json:"typed,omitzero"`
	// Deed says what the call did, for the person's activity page.
	Deed string `json:"deed,omitzero"`
}

// Ended is what is left to tell of a call. Log is absent if it could not be read.
type Ended struct {
	Notices []Notice `json:"notices"`
	Log     *Log     `json:"log,omitzero"`
}

// Opening describes a new tab.
type Opening struct {
	// Scratch tabs never become current, and close as soon as the agent's link drops.
	Scratch bool `json:"scratch,omitzero"`
}

// Claim asks for a tab and makes it current. Force takes it from another agent.
type Claim struct {
	Tab   int  `json:"tab"`
	Force bool `json:"force,omitzero"`
}

// FrameInfo is one frame below the top one.
type FrameInfo struct {
	Frame  int    `json:"frame"`
	Parent int    `json:"parent"`
	URL    string `json:"url"`
	// Unreadable says why the page script is not in the frame.
	Unreadable string `json:"unreadable,omitzero"`
}

// Question is a page operation with its parameters.
type Question struct {
	Op   string `json:"op"`
	Body Raw    `json:"body"`
}

// Answers are the frames' results. Silent counts the frames below the top one that did not answer in time.
type Answers struct {
	ByFrame map[int]Raw `json:"byFrame"`
	Silent  int         `json:"silent"`
}

// Move is a navigation that needs no address.
type Move string

// The moves.
var (
	Back    = enum[Move]("back")
	Forward = enum[Move]("forward")
	Reload  = enum[Move]("reload")
)

// Destination is a URL or a Move.
type Destination struct {
	URL         string  `json:"url,omitzero"`
	Move        Move    `json:"move,omitzero"`
	IgnoreCache bool    `json:"ignoreCache,omitzero"`
	Leaving     Leaving `json:"leaving"`
}

// Leaving says how to answer a page that asks to stay. Without an answer the armed one is given, or else "stay".
type Leaving struct {
	Answer *Answer `json:"answer,omitzero"`
	// Force goes on though the person's unsaved input is lost, a form is sent again, or they had pinned or grouped the tab.
	Force bool `json:"force,omitzero"`
}

// Arrival is how a navigation of the top frame ended.
type Arrival struct {
	URL    string `json:"url"`
	Status int    `json:"status,omitzero"`
	// Error is Chrome's own, such as net::ERR_CONNECTION_REFUSED.
	Error        string `json:"error,omitzero"`
	SameDocument bool   `json:"sameDocument,omitzero"`
	// Download is set when the address gave a file and the page stayed.
	Download bool `json:"download,omitzero"`
	// Stayed is set when the page asked to stay and was let.
	Stayed bool `json:"stayed,omitzero"`
}

// Answer is how to close a dialog.
type Answer struct {
	Accept bool    `json:"accept"`
	Text   *string `json:"text,omitzero"`
}

// Dialog is an alert, confirm, prompt or beforeunload.
type Dialog struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	// Answer is absent while the dialog is open.
	Answer *Answer `json:"answer,omitzero"`
	// Armed is set when the agent chose the answer.
	Armed bool `json:"armed,omitzero"`
}

// Notice is something that happened to a tab besides what a call asked for. Exactly one field is set.
type Notice struct {
	Navigated *Arrival  `json:"navigated,omitzero"`
	Dialog    *Dialog   `json:"dialog,omitzero"`
	Popup     *Popup    `json:"popup,omitzero"`
	Download  *Download `json:"download,omitzero"`
	Copied    *Copied   `json:"copied,omitzero"`
	// Permission is what the page is waiting for the person to allow.
	Permission Permission `json:"permission,omitzero"`
	// Chooser is set when the page asked for a file picker, which was not shown.
	Chooser bool `json:"chooser,omitzero"`
	// Unapproved is a site whose page, frame or popup was not loaded, because the person has yet to answer about it.
	Unapproved string `json:"unapproved,omitzero"`
	// Dropped counts older notices that did not fit.
	Dropped int `json:"dropped,omitzero"`
}

// Popup is a tab or window that the page asked for.
type Popup struct {
	URL string `json:"url"`
	// Tab is absent when the popup was blocked.
	Tab int `json:"tab,omitzero"`
	// Forbidden is set when it was blocked because the agent may not go there.
	Forbidden bool `json:"forbidden,omitzero"`
	// Unprompted is set when it was blocked because no action had come before it, as Chrome would block it.
	Unprompted bool `json:"unprompted,omitzero"`
	// Raised is set when Chrome opened it in front and the person's tab was put back.
	Raised bool `json:"raised,omitzero"`
}

// Download is a file that the tab began to save.
type Download struct {
	URL   string `json:"url"`
	Path  string `json:"path,omitzero"`
	Bytes int64  `json:"bytes,omitzero"`
	Done  bool   `json:"done,omitzero"`
	// Held is set if it has not begun.
	Held  bool   `json:"held,omitzero"`
	Error string `json:"error,omitzero"`
}
