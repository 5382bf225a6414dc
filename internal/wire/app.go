package wire

// Operations on the Vue, React or Svelte app in a frame, and on the dev server behind it.
var (
	// FindApps describes the frame's apps.
	FindApps = probeOp[None, []App]("app", "find")
	// Components gives the tree within the element with that ref or, for 0, in the whole frame.
	Components = probeOp[int, ComponentTree]("app", "components")
	// Owners gives the component that rendered the element with that ref, then its ancestors.
	Owners = probeOp[int, ComponentTree]("app", "owners")
	// PushRoute has Vue's router go to a path, and reports whether there is a router that knows it.
	PushRoute = probeOp[string, bool]("app", "route")
	// FindDevServer takes whether the caller is waiting for an update, which some error pages do not get unasked.
	FindDevServer = probeOp[bool, DevServer]("app", "devServer")
	ReadHot       = tabOp[None, HotLog]("tab.hot")
)

// DevServer is the one behind a page. Without a Name there is none that is known.
type DevServer struct {
	Name string `json:"name,omitzero"`
	// ViteClient is the address of Vite's client, if the page has it.
	ViteClient string `json:"viteClient,omitzero"`
	// IsStarting is set while the page has yet to hear whether it compiled.
	IsStarting bool `json:"isStarting,omitzero"`
}

// Written is where something stands in the project, or else the Place that leads there.
type Written struct {
	Location *Location  `json:"location,omitzero"`
	Place    *CodePlace `json:"place,omitzero"`
}

// App is a mounted Vue, React or Svelte app.
type App struct {
	Framework string `json:"framework"`
	Version   string `json:"version,omitzero"`
	// Production is set for a build that keeps nothing about its components.
	Production bool   `json:"production,omitzero"`
	Route      string `json:"route,omitzero"`
	RouteName  string `json:"routeName,omitzero"`
	// Ready is set once it has rendered, and its router is going nowhere.
	Ready bool `json:"ready,omitzero"`
}

// ComponentTree is the components of some apps.
type ComponentTree struct {
	Apps       []App        `json:"apps"`
	Components []*Component `json:"components"`
	// Cut is set when there were too many to list.
	Cut bool `json:"cut,omitzero"`
}

// Component is an instance of one.
type Component struct {
	Name string `json:"name"`
	File string `json:"file,omitzero"`
	// Line is where File has the element that was asked about or, in a tree, the first thing that the component renders.
	Line int `json:"line,omitzero"`
	// IsServer is set for one of React's server components, and IsLibrary for one that is not the project's own.
	IsServer  bool `json:"isServer,omitzero"`
	IsLibrary bool `json:"isLibrary,omitzero"`
	// Inside leads to that line, and Used to where the component itself is written. The server takes both away.
	Inside   Written      `json:"inside,omitzero"`
	Used     Written      `json:"used,omitzero"`
	Props    []Binding    `json:"props,omitzero"`
	State    []Binding    `json:"state,omitzero"`
	Children []*Component `json:"children,omitzero"`
}

// Binding is a name with a short preview of its value.
type Binding struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// IsText is set when Value is a string itself, not a description.
	IsText bool `json:"isText,omitzero"`
}

// HotKind is what a dev server did.
type HotKind string

// The kinds. An update is coming, then applied; a reload is coming, and then a new page has connected.
var (
	HotConnected = enum[HotKind]("connected")
	HotComing    = enum[HotKind]("coming")
	HotApplied   = enum[HotKind]("applied")
	// HotFailed is an update that the page could not run, and HotBroken a file that the server could not compile.
	HotFailed = enum[HotKind]("failed")
	HotBroken = enum[HotKind]("broken")
	HotLost   = enum[HotKind]("lost")
)

// HotEvent is something that a dev server's client heard or did.
type HotEvent struct {
	Kind    HotKind  `json:"kind"`
	Files   []string `json:"files,omitzero"`
	Message string   `json:"message,omitzero"`
	// Frame is the source around an error.
	Frame string `json:"frame,omitzero"`
	// At is in epoch milliseconds, and set by the worker.
	At float64 `json:"at,omitzero"`
}

// HotLog is a tab's latest events, oldest first.
type HotLog struct {
	Events []HotEvent `json:"events"`
	// Since is when the previous call on the tab got its last answer.
	Since float64 `json:"since"`
}
