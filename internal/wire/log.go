package wire

// Operations on what a held tab has logged and requested.
var (
	ReadLog = tabOp[LogQuery, Log]("log.read")
	// FlushLog has a frame report what it has been holding back.
	FlushLog = pageOp[None, None]("flushLog")
)

// LogQuery chooses the parts of a Log, and narrows them. Times here are epoch milliseconds.
type LogQuery struct {
	Console  bool `json:"console,omitzero"`
	Requests bool `json:"requests,omitzero"`
	Issues   bool `json:"issues,omitzero"`
	// Preserved adds the earlier pages to the current one.
	Preserved bool `json:"preserved,omitzero"`
	// CausedSince keeps what the action that followed this time caused, on whichever page.
	CausedSince float64 `json:"causedSince,omitzero"`
	// Troubled keeps only errors, and requests that failed or were answered 4xx or 5xx.
	Troubled bool `json:"troubled,omitzero"`
	// Writes keeps, besides those, every request other than GET, HEAD and OPTIONS.
	Writes bool `json:"writes,omitzero"`
	// Exchanges adds the requests' headers and bodies, and Request keeps the one with that ID.
	Exchanges bool `json:"exchanges,omitzero"`
	Request   int  `json:"request,omitzero"`
	// Look makes this the agent's latest look at the console.
	Look bool `json:"look,omitzero"`
}

// Log is what is known of a tab's last pages. Its lists are oldest first.
type Log struct {
	Pages    []LogPage `json:"pages"`
	Lines    []Line    `json:"lines"`
	Requests []Request `json:"requests"`
	Issues   []Issue   `json:"issues"`
	// Seen is the Order of the newest line at the look before the latest.
	Seen int `json:"seen"`
	// Busy is set when the page did not hand over its newest lines in time.
	Busy bool `json:"busy,omitzero"`
}

// LogPage is one document of the top frame, and what is missing from its log.
type LogPage struct {
	Page  int     `json:"page"`
	URL   string  `json:"url"`
	Began float64 `json:"began"`
	// Taken is set for a page that was open before the agent held its tab.
	Taken bool `json:"taken,omitzero"`
	// HookedAt is set if the page's scripts ran before ours, and Recovered once Chrome was asked for their lines.
	HookedAt  float64 `json:"hookedAt,omitzero"`
	Recovered bool    `json:"recovered,omitzero"`
	// LateFrames are frames whose scripts ran before ours.
	LateFrames      []string `json:"lateFrames,omitzero"`
	DroppedLines    int      `json:"droppedLines,omitzero"`
	DroppedRequests int      `json:"droppedRequests,omitzero"`
	DroppedIssues   int      `json:"droppedIssues,omitzero"`
	// ServiceWorker is set if one has controlled the page, and ForeignScripts if the page has scripts whose errors Chrome hides from it.
	ServiceWorker  bool `json:"serviceWorker,omitzero"`
	ForeignScripts bool `json:"foreignScripts,omitzero"`
	// Restarted is set if Chrome stopped the worker while this was the tab's page.
	Restarted bool `json:"restarted,omitzero"`
}

// Level is how grave a line is.
type Level string

// The levels, least grave first.
var (
	LevelDebug = enum[Level]("debug")
	LevelLog   = enum[Level]("log")
	LevelInfo  = enum[Level]("info")
	LevelWarn  = enum[Level]("warn")
	LevelError = enum[Level]("error")
)

// Line is a console entry, with its repeats.
type Line struct {
	Level Level  `json:"level"`
	Text  string `json:"text"`
	Stack string `json:"stack,omitzero"`
	// Frame is the address of the frame that logged it, unless that is the top one.
	Frame string `json:"frame,omitzero"`
	Count int    `json:"count"`
	// IsUncaught is set for an exception or a rejection that the page did not handle.
	IsUncaught bool `json:"isUncaught,omitzero"`
	// IsReplayed is set for one that the page was not told of, and that the debugger gave later.
	IsReplayed bool `json:"isReplayed,omitzero"`
	// IsTrace is set for console.trace, whose stack is its message.
	IsTrace bool `json:"isTrace,omitzero"`
	// At is the time of the last repeat, and CausedAt of the last that no clock or poll of the page's set off.
	At       float64 `json:"at"`
	CausedAt float64 `json:"causedAt,omitzero"`
	Order    int     `json:"order,omitzero"`
	Page     int     `json:"page,omitzero"`
}

// Request is one hop of a request: a redirect ends it and begins another.
type Request struct {
	ID     int    `json:"id"`
	Page   int    `json:"page"`
	Method string `json:"method"`
	URL    string `json:"url"`
	// Type is webRequest's resource type.
	Type     string  `json:"type"`
	Began    float64 `json:"began"`
	Answered float64 `json:"answered,omitzero"`
	Ended    float64 `json:"ended,omitzero"`
	Status   int     `json:"status,omitzero"`
	// Error is Chrome's own, such as net::ERR_ABORTED.
	Error string `json:"error,omitzero"`
	// Lost is set when the request went out of sight before it ended.
	Lost     bool   `json:"lost,omitzero"`
	Redirect string `json:"redirect,omitzero"`
	// Bytes is the size of the response as it was sent, if that is known.
	Bytes *int64 `json:"bytes,omitzero"`
	// From names what answered in the server's place.
	From string `json:"from,omitzero"`
	// ProtocolID is the DevTools Protocol's, for a request that the debugger saw.
	ProtocolID string    `json:"protocolId,omitzero"`
	Exchange   *Exchange `json:"exchange,omitzero"`
}

// Exchange is the bulk of a Request, which does not outlive the worker.
type Exchange struct {
	RequestHeaders  []Header `json:"requestHeaders,omitzero"`
	ResponseHeaders []Header `json:"responseHeaders,omitzero"`
	StatusLine      string   `json:"statusLine,omitzero"`
	Address         string   `json:"address,omitzero"`
	// Origin is that of the document that asked.
	Origin string `json:"origin,omitzero"`
	// Body is the request's. Form is set when Chrome had parsed it, and it is given URL-encoded however it was sent.
	Body    string `json:"body,omitzero"`
	Form    bool   `json:"form,omitzero"`
	BodyCut bool   `json:"bodyCut,omitzero"`
}

// Header is one line of an HTTP header.
type Header struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Issue is a complaint of the browser's: a report to the page, or an issue of the protocol's Audits domain.
type Issue struct {
	// Code is the report's type or the issue's code, and Details its body.
	Code    string  `json:"code"`
	Details Raw     `json:"details"`
	At      float64 `json:"at"`
	Page    int     `json:"page,omitzero"`
}
