package snapshot

import (
	"context"
	"fmt"

	"offstage/internal/fault"
	"offstage/internal/page/unread"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// readPDF puts the text of the PDF that a frame shows into its page, as the value of a node for each page.
// One in an iframe that cannot be read fails nothing.
func (r *reader) readPDF(ctx context.Context, frame int, page *Page) error {
	text, err := wire.ReadPDF.In(ctx, r.tab, frame, wire.None{})
	if err != nil && frame != wire.MainFrame {
		page.remarks = append(page.remarks, fmt.Sprintf("The frame at %s was not searched: %s", reply.URL(page.URL), fault.From(err).Message))
		return nil
	}
	for i, written := range text.Pages {
		node := &Node{Role: "page", States: []string{fmt.Sprint("number=", i+1)}, Value: written}
		if written != "" {
			page.Nodes = append(page.Nodes, node)
		}
	}
	page.Medium = ""
	remark := unread.InPDF(text)
	if remark != "" && frame != wire.MainFrame {
		remark = fmt.Sprintf("In the frame at %s: %s", reply.URL(page.URL), remark)
	}
	page.remarks = append(page.remarks, remark)
	return err
}
