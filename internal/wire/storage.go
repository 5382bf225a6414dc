package wire

// Operations on what a tab's origin keeps. None reaches any other origin.
var (
	// Cookies returns those that the tab's host gets, on any path.
	Cookies   = tabOp[None, []Cookie]("cookies.list")
	SetCookie = tabOp[Cookie, None]("cookies.set")
	// DeleteCookie takes one that Cookies returned.
	DeleteCookie = tabOp[Cookie, None]("cookies.delete")
	// Storage makes the change, if there is one, and returns what the area then holds.
	Storage = pageOp[StorageRequest, Stored]("storage")
	// ReadDatabases returns the origin's IndexedDB.
	ReadDatabases = probeOp[None, Databases]("databases", "read")
	// Downloads returns those that the agent caused in the tab, oldest first.
	Downloads = tabOp[None, []Download]("tab.downloads")

	ReadHeap = pageOp[None, Heap]("heap")
)

// Cookie has the form of Playwright's storage state.
type Cookie struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Domain begins with a dot if the cookie also goes to subdomains.
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in epoch seconds, or -1 for the end of the browser's session.
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	// SameSite is Strict, Lax or None.
	SameSite     string `json:"sameSite"`
	PartitionKey string `json:"partitionKey,omitzero"`
	// HasCrossSiteAncestor is the other half of a partition's key. Playwright takes it for true if it is absent.
	HasCrossSiteAncestor *bool `json:"_crHasCrossSiteAncestor,omitzero"`
}

// StorageRequest names localStorage or sessionStorage. With a Key it sets that to Value or, without a Value, deletes it.
type StorageRequest struct {
	Session bool    `json:"session,omitzero"`
	Key     *string `json:"key,omitzero"`
	Value   *string `json:"value,omitzero"`
}

// Stored is one storage area of an origin.
type Stored struct {
	Origin string `json:"origin"`
	Items  []Item `json:"items"`
}

// Databases have the form of Playwright's storage state.
type Databases struct {
	Databases []Raw `json:"databases,omitzero"`
	// Gaps say, by a database's name, what of it is missing.
	Gaps []Item `json:"gaps,omitzero"`
}

// Item is a key of a storage area, with its value.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Heap is the size of a page's JavaScript heap at a moment of its own clock.
type Heap struct {
	Bytes float64 `json:"bytes"`
	AtMs  float64 `json:"atMs"`
	// Document tells one document from the next.
	Document float64 `json:"document"`
	Hidden   bool    `json:"hidden,omitzero"`
}
