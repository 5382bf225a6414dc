package read

import (
	"context"
	"fmt"
	"mime"
	"net/http"
	"strings"

	"golang.org/x/net/html/charset"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/page/unread"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Fetched is the body of an address that is read without being shown. The tab only lends its parsers.
type Fetched struct {
	URL, Type string
	Body      []byte
}

// kind goes by the stated type, and by the content where that says nothing.
func (f Fetched) kind() string {
	kind, _, _ := mime.ParseMediaType(f.Type)
	if kind == "" || kind == "application/octet-stream" {
		kind, _, _ = mime.ParseMediaType(http.DetectContentType(f.Body))
	}
	return kind
}

func (f Fetched) text() (string, error) {
	encoding, _, _ := charset.DetermineEncoding(f.Body, f.Type)
	text, err := encoding.NewDecoder().Bytes(f.Body)
	return strings.TrimPrefix(string(text), "\ufeff"), err
}

// Read is like the function Read. JSON and other text come as they are, in any format.
func (f Fetched) Read(ctx context.Context, tab *browser.Tab, format string) (Content, error) {
	content := Content{Format: format, Page: 1, Pages: 1}
	kind := f.kind()
	if kind == "application/pdf" {
		return f.readPDF(ctx, tab, content)
	}
	if plain, err := lenient.Bytes(f.Body); err == nil && !strings.Contains(kind, "html") && lenient.IsJSON(plain) {
		content.Format = "json"
		content.Body, _ = redact.JSON(string(plain))
		content.JSON = wire.Raw(content.Body)
		return content, nil
	}
	text, err := f.text()
	switch {
	case err != nil:
		return content, err
	case strings.Contains(kind, "html"):
		read, err := wire.ParseHTML.In(ctx, tab, wire.MainFrame, wire.SourceReading{Format: format, Source: wire.PageSource{HTML: text, URL: f.URL}})
		content.Body = addresses.ReplaceAllStringFunc(read.Text, redact.URL)
		content.Unread = "This is the HTML as its server sent it: no script has run, and no style applies."
		return content, err
	case !strings.HasPrefix(http.DetectContentType(f.Body), "text/"):
		return content, fault.New(fault.BadArgs, "%s is %s, which holds no text. browser_navigate shows or downloads it.",
			reply.URL(f.URL), reply.Quote(kind, 80))
	}
	content.Format, content.Body = "text", redact.Text(text)
	return content, nil
}

func (f Fetched) readPDF(ctx context.Context, tab *browser.Tab, content Content) (Content, error) {
	text, err := wire.ParsePDF.In(ctx, tab, wire.MainFrame, f.Body)
	content.Body = addresses.ReplaceAllStringFunc(byPage(text), redact.URL)
	read := len(text.Pages)
	content.Unread = unread.InPDF(wire.PDFText{Pages: text.Pages, Total: read})
	if read < text.Total {
		content.Unread = reply.Lines(content.Unread,
			fmt.Sprintf("Only %d of its %d pages were read in time. Open it with browser_navigate to read on.", read, text.Total))
	}
	return content, err
}

// Table is like the function ReadTable, for HTML.
func (f Fetched) Table(ctx context.Context, tab *browser.Tab) (Table, error) {
	if kind := f.kind(); !strings.Contains(kind, "html") {
		return Table{}, fault.New(fault.BadArgs, "%s is %s, and only HTML has tables. Leave format out.", reply.URL(f.URL), reply.Quote(kind, 80))
	}
	text, err := f.text()
	if err != nil {
		return Table{}, err
	}
	found, err := wire.ParseTable.In(ctx, tab, wire.MainFrame, wire.PageSource{HTML: text, URL: f.URL})
	return tableOf(wire.MainFrame, found), err
}

// Excerpt quotes the start of an error's body, if that is JSON, which mostly says what was wrong.
func Excerpt(body []byte) string {
	redacted, isJSON := redact.JSON(string(body))
	if !isJSON || len(body) == 0 {
		return ""
	}
	return " It answered " + reply.Quote(redacted, 300)
}
