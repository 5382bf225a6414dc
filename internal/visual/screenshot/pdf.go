package screenshot

import (
	"context"
	"regexp"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"offstage/internal/browser"
	"offstage/internal/files"
	"offstage/internal/reply"
)

var pageObject = regexp.MustCompile(`/Type /Page\b`)

// PDF is a saved printout.
type PDF struct {
	Path  string `json:"path"`
	Pages int    `json:"pages"`
	Bytes int    `json:"bytes"`
}

// SavePDF prints the page with its backgrounds, on the paper that its style asks for or else on US Letter.
func SavePDF(ctx context.Context, tab *browser.Tab, gate *files.Gate, path string) (PDF, error) {
	c := &camera{tab: tab, why: browser.FullPage, avoidsWindow: true}
	var printed page.PrintToPDFResult
	err := c.attempt(ctx, func() (err error) {
		params := page.PrintToPDFParams{PrintBackground: new(true), PreferCSSPageSize: new(true), GenerateTaggedPDF: new(true)}
		printed, err = cdp.Call(ctx, c.debugger, page.PrintToPDF, params)
		return err
	})
	if err == nil {
		path, err = gate.Write(path, files.Artifact, printed.Data)
	}
	return PDF{path, len(pageObject.FindAllIndex(printed.Data, -1)), len(printed.Data)}, err
}

// Text says how long it is, and where.
func (p PDF) Text() string {
	return "Printed " + reply.Count(p.Pages, "page") + " (" + reply.Count(p.Bytes, "byte") + ") to " + p.Path
}
