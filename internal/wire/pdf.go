package wire

// ReadPDF reads the PDF that a frame shows. It stops after a few seconds, and goes on from there when asked again.
var ReadPDF = probeOp[None, PDFText]("pdf", "read")

// ParsePDF reads a file that was fetched. It too stops after some seconds, and cannot go on.
var ParsePDF = probeOp[[]byte, PDFText]("pdf", "parse")

// PDFText is the text of a PDF's first pages, or of all. A page that is only a picture has none.
type PDFText struct {
	Pages []string `json:"pages"`
	Total int      `json:"total"`
	// Pictures are the numbers of the pages that are a picture with only a little text, such as a stamp.
	Pictures []int `json:"pictures,omitzero"`
}
