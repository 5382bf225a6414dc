package wire

// Operations on what a page links to.
var (
	// Links lists those in an element or, for 0, in the frame.
	Links = probeOp[int, []Link]("links", "list")
	// ShownView sums up what the page shows, so that two of its views can be told apart.
	ShownView = probeOp[None, string]("links", "view")
	// Fetch makes one request to the top frame's own origin, as its page would, and follows no redirect. The
	// request stays out of the tab's log.
	Fetch = tabOp[Fetching, Fetched]("tab.fetch")
	// MayFetch fails unless the agent may reach the address. If the site is one to ask about, the person is asked.
	MayFetch = tabOp[string, None]("tab.mayFetch", allowedOnAnySite)
	// FetchInPage is the page's half of Fetch. A redirect is opaque to it, and has the status 0.
	FetchInPage = probeOp[Fetching, Fetched]("links", "fetch")
)

// Link is an address that an element leads to or loads.
type Link struct {
	Ref int `json:"ref"`
	// Written is the attribute as it is. URL is empty if that cannot be read as an address.
	Written string `json:"written"`
	URL     string `json:"url"`
	Text    string `json:"text,omitzero"`
	// Resource is set for what the page loads, and Loaded if it is known to have arrived.
	Resource bool `json:"resource,omitzero"`
	Loaded   bool `json:"loaded,omitzero"`
	InNav    bool `json:"inNav,omitzero"`
	Download bool `json:"download,omitzero"`
	// Acts is set for a link that a script sends with another method than GET.
	Acts bool `json:"acts,omitzero"`
	// Here is set for a link to a fragment of its own document, and Dangling if no element has that name.
	Here     bool `json:"here,omitzero"`
	Dangling bool `json:"dangling,omitzero"`
	// MayRoute is set for a dangling link in a page that may listen for its fragment to change.
	MayRoute bool `json:"mayRoute,omitzero"`
	// Scripted is set if its markup says that a script handles it.
	Scripted bool `json:"scripted,omitzero"`
}

// Fetching asks for at most Limit bytes of the body.
type Fetching struct {
	Method    string `json:"method"`
	URL       string `json:"url"`
	Limit     int    `json:"limit"`
	TimeoutMs int    `json:"timeoutMs"`
	// Anonymous leaves out the cookies.
	Anonymous bool `json:"anonymous,omitzero"`
}

// Fetched is a response, or in Error why there was none.
type Fetched struct {
	Status   int    `json:"status"`
	Type     string `json:"type,omitzero"`
	Location string `json:"location,omitzero"`
	// Attachment is set if the browser would save it, not show it.
	Attachment bool `json:"attachment,omitzero"`
	// Cookies are the names of those that it sets or clears.
	Cookies []string `json:"cookies,omitzero"`
	// Indexing has its headers for search engines: X-Robots-Tag and Link.
	Indexing []Header `json:"indexing,omitzero"`
	Body     []byte   `json:"body,omitzero"`
	// Cut is set if the body goes on past the limit.
	Cut   bool   `json:"cut,omitzero"`
	Error string `json:"error,omitzero"`
}
