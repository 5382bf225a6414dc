package wire

// Operations that read a table, a grid or repeated cards as rows.
var (
	// ReadTable reads the one in or around an element or, for 0, the frame's largest. It scrolls through a virtual one.
	ReadTable  = probeOp[int, Table]("tables", "read")
	ParseTable = probeOp[PageSource, Table]("tables", "parse")
)

// Table has a Cell for each of its Columns in every row.
type Table struct {
	// Element is absent for a PageSource.
	Element *Element `json:"element,omitzero"`
	Columns []string `json:"columns"`
	Rows    [][]Cell `json:"rows"`
	Footer  [][]Cell `json:"footer"`
	// Others are further tables, the largest first.
	Others []Element `json:"others,omitzero"`
	// Unread is why some rows or columns may be missing.
	Unread string `json:"unread,omitzero"`
}

// Cell is the text of a cell, and the address of its first link.
type Cell struct {
	Text string `json:"text"`
	Link string `json:"link,omitzero"`
}
