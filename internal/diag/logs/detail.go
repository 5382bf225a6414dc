package logs

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	maxOthers        = 5
	headerChars      = 300
	headersChars     = 3000
	requestBodyChars = 3000
	bodyChars        = 8000
)

// Detail is one request in full.
type Detail struct {
	Request
	// Body is the response's, if it is text. BodyNote says why there is none, or where it went.
	Body     string `json:"body,omitzero"`
	BodyNote string `json:"bodyNote,omitzero"`
	// Others are older requests whose address also matched, newest first.
	Others      []Request `json:"others,omitzero"`
	OthersTotal int       `json:"othersTotal,omitzero"`
}

// Find returns the request with that ID or, for 0, the newest whose address holds the text, as sent or as shown.
func Find(ctx context.Context, tab *browser.Tab, id int, address string, reveal bool) (d Detail, err error) {
	if id == 0 {
		log, err := Read(ctx, tab, wire.LogQuery{Requests: true, Preserved: true}, reveal)
		if err != nil {
			return d, err
		}
		for _, r := range slices.Backward(log.Requests) {
			switch {
			case !strings.Contains(r.URL, address) && !strings.Contains(redact.URL(r.URL), address):
			case id == 0:
				id = r.ID
			default:
				if d.OthersTotal++; d.OthersTotal <= maxOthers {
					d.Others = append(d.Others, NewRequest(r, reveal))
				}
			}
		}
		if id == 0 {
			return d, fault.New(fault.NotFound, "no request's address holds %s. browser_network_requests lists them.",
				reply.Quote(redact.URL(address), 200))
		}
	}
	log, err := Read(ctx, tab, wire.LogQuery{Requests: true, Preserved: true, Exchanges: true, Request: id}, reveal)
	if err != nil {
		return d, err
	}
	if len(log.Requests) == 0 {
		return d, fault.New(fault.NotFound, "the tab's log has no request #%d. browser_network_requests lists those that it has.", id)
	}
	d.Request = NewRequest(log.Requests[0], reveal)
	return d, nil
}

// ReadBody returns a response's body, redacted unless reveal is set or it has a NUL. Text that is not
// UTF-8 cannot be shown, but can be saved.
func ReadBody(ctx context.Context, tab *browser.Tab, r Request, reveal bool) ([]byte, error) {
	if r.Redirect != "" || r.Outcome != Answered {
		return nil, fault.New(fault.NotFound, "request #%d has no body: its result is %s.", r.ID, r.Result())
	}
	debugger, err := tab.Advanced(ctx, "reading a response's body")
	if err != nil {
		return nil, err
	}
	if r.ProtocolID == "" {
		return nil, fault.New(fault.NotFound, "the debugger did not see request #%d, which was made before advanced mode or by a "+
			"cross-site frame. Have the page repeat it.", r.ID)
	}
	result, err := cdp.Call(ctx, debugger, network.GetResponseBody, network.GetResponseBodyParams{RequestID: network.RequestID(r.ProtocolID)})
	switch {
	case fault.Is(err, fault.DebuggerUnavailable):
		return nil, fault.New(fault.NotFound, "Chrome has not kept the body of request #%d. "+
			"It drops those of earlier pages, very large ones, and those that the page never read.", r.ID)
	case err != nil || reveal || slices.Contains(result.Body, 0):
		return result.Body, err
	}
	return []byte(redact.Body(redact.Values(string(result.Body), tab.Secrets()))), nil
}

// IsText reports whether a body can be shown.
func IsText(body []byte) bool { return utf8.Valid(body) && !slices.Contains(body, 0) }

// Text gives the request, then the response.
func (d Detail) Text() string {
	lines := []string{d.line(2000)}
	if d.Redirect != "" {
		lines = append(lines, "Redirected to "+reply.Unbroken(d.Redirect, 500))
	}
	if d.Exchange == nil {
		lines = append(lines, "Its headers were lost when Chrome restarted the extension.")
	} else {
		lines = append(lines, headerLines("Request headers:", d.Exchange.RequestHeaders)...)
		lines = append(lines, bodyLine("Request body", d.Exchange.Body, requestBodyChars, ""))
		if d.Exchange.BodyCut {
			lines = append(lines, "The request's body is not all there: only its first 16 KiB are kept, and no files.")
		}
		lines = append(lines, headerLines("Response headers:", d.Exchange.ResponseHeaders)...)
	}
	lines = append(lines, bodyLine("Response body", d.Body, bodyChars, "; filePath saves it all"), d.BodyNote)
	if d.OthersTotal > 0 {
		lines = append(lines, fmt.Sprintf("This is the newest of %d that match. Ask for another by requestId:", d.OthersTotal+1))
	}
	for _, other := range d.Others {
		lines = append(lines, other.String())
	}
	return reply.Lines(lines...)
}

func headerLines(title string, headers []wire.Header) (lines []string) {
	room := headersChars
	for i, header := range headers {
		if room < 0 {
			lines = append(lines, fmt.Sprintf("  and %d more, which a HAR file holds", len(headers)-i))
			break
		}
		lines = append(lines, "  "+reply.Unbroken(header.Name, 100)+": "+quoteBody(header.Value, headerChars))
		room -= len(lines[i])
	}
	if len(lines) == 0 {
		return nil
	}
	return append([]string{title}, lines...)
}

func bodyLine(title, body string, limit int, advice string) string {
	if count := utf8.RuneCountInString(body); count > limit {
		title += fmt.Sprintf(" (the first %d of %d characters%s)", limit, count, advice)
	}
	if body == "" {
		return ""
	}
	return title + ": " + quoteBody(body, limit)
}

// quoteBody spares a line of JSON the escaping of its every quotation mark.
func quoteBody(text string, limit int) string {
	quoted := reply.Quote(text, limit)
	if raw := fmt.Sprintf("%#q", reply.Clip(text, limit)); len(raw) < len(quoted) && !strings.ContainsAny(raw, "\u2028\u2029\u0085") {
		return raw
	}
	return quoted
}
