package wire

// Operations that lead from what a page runs to the project's own files.
var (
	// MapPlaces answers each place, in order. Its requests obey the site rules, and stay out of the tab's log.
	MapPlaces = tabOp[Locating, []Location]("tab.mapPlaces")
	// MapPlacesInPage is the page's half of MapPlaces.
	MapPlacesInPage = probeOp[Locating, []Location]("sources", "locate")
)

// Locating asks for some places of a frame.
type Locating struct {
	Frame  int         `json:"frame"`
	Places []CodePlace `json:"places"`
	// Fragment ends the address of each request, and is never sent. No page can guess it.
	Fragment string `json:"fragment"`
}

// CodePlace is a position in a script, or else a Rule of a stylesheet, or else a Tag of a component's template.
type CodePlace struct {
	URL string `json:"url,omitzero"`
	// Line and Column count from 1.
	Line   int `json:"line,omitzero"`
	Column int `json:"column,omitzero"`
	// At is when the code ran, in epoch milliseconds, if that was not just now. A hot update may have replaced it since.
	At   float64    `json:"at,omitzero"`
	Rule *RulePlace `json:"rule,omitzero"`
	Tag  *TagPlace  `json:"tag,omitzero"`
}

// RulePlace is a declaration in a stylesheet. Chrome tells no script where a rule stands.
type RulePlace struct {
	// Ref is the style element's, for a sheet without an address.
	Ref int `json:"ref,omitzero"`
	// Selector is as Chrome writes it. The sheet has Total rules with it, and Index of them come before this one.
	Selector string `json:"selector"`
	Index    int    `json:"index"`
	Total    int    `json:"total"`
	Property string `json:"property"`
}

// TagPlace is an element or a component as it was rendered. Vue keeps no more of where it was written than the file.
type TagPlace struct {
	Name       string `json:"name"`
	Attributes []Item `json:"attributes,omitzero"`
	Text       string `json:"text,omitzero"`
}

// Location is where a CodePlace was written. Without a File it is unknown, and without a Line only the file is known.
type Location struct {
	File   string `json:"file,omitzero"`
	Line   int    `json:"line,omitzero"`
	Column int    `json:"column,omitzero"`
	// IsLibrary is set for code that is not the project's own, which need not have been mapped.
	IsLibrary bool `json:"isLibrary,omitzero"`
	// Unmapped says why no source map gave it. A File is then the one that was served.
	Unmapped string `json:"unmapped,omitzero"`
}
