package read

import (
	"context"
	"fmt"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/unread"
	"offstage/internal/wire"
)

// readPDF returns the text of the PDF that a frame shows, each page under its number, and what it leaves out.
func readPDF(ctx context.Context, tab *browser.Tab, frame int) (body, remark string, err error) {
	text, err := wire.ReadPDF.In(ctx, tab, frame, wire.None{})
	return byPage(text), unread.InPDF(text), err
}

func byPage(text wire.PDFText) string {
	var pages []string
	for i, page := range text.Pages {
		if page != "" {
			pages = append(pages, fmt.Sprintf("## Page %d of %d\n\n%s", i+1, text.Total, page))
		}
	}
	return strings.Join(pages, "\n\n")
}
