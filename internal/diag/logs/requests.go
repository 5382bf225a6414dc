package logs

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Outcome is what became of a request. Only one that was answered has a status.
type Outcome string

// The outcomes.
const (
	Answered  Outcome = "answered"
	Pending   Outcome = "pending"
	Cancelled Outcome = "cancelled"
	Blocked   Outcome = "blocked"
	Failed    Outcome = "failed"
	Unknown   Outcome = "unknown"
)

// types gives webRequest's resource types the names that resourceTypes takes.
var types = map[string]string{
	"main_frame": "document", "sub_frame": "document", "xmlhttprequest": "fetch", "stylesheet": "stylesheet", "script": "script",
	"image": "image", "font": "font", "media": "media", "websocket": "websocket",
}

// Request is a request with its verdict. Unless it was revealed, it is redacted.
type Request struct {
	wire.Request
	Outcome Outcome `json:"outcome"`
}

// NewRequest judges a request, and redacts it unless reveal is set.
func NewRequest(request wire.Request, reveal bool) Request {
	r := Request{Request: request, Outcome: outcomeOf(request)}
	r.Type = cmp.Or(types[request.Type], "other")
	if reveal {
		return r
	}
	r.URL, r.Redirect = redact.URL(r.URL), redact.URL(r.Redirect)
	if r.Exchange != nil {
		clean := *r.Exchange
		clean.RequestHeaders, clean.ResponseHeaders = redactHeaders(clean.RequestHeaders), redactHeaders(clean.ResponseHeaders)
		clean.Body = redact.Body(clean.Body)
		r.Exchange = &clean
	}
	return r
}

func redactHeaders(headers []wire.Header) []wire.Header {
	clean := slices.Clone(headers)
	for i, header := range clean {
		clean[i].Value = redact.Header(header.Name, header.Value)
	}
	return clean
}

func outcomeOf(r wire.Request) Outcome {
	switch {
	case r.Lost:
		return Unknown
	// Chrome stops reading a script or style that was answered with an error, and a response that has no content.
	case r.Error == "net::ERR_ABORTED" && (r.Status >= 400 || r.Status == 204 || r.Status == 205):
		return Answered
	case r.Error == "net::ERR_ABORTED":
		return Cancelled
	case r.Error == "net::ERR_HTTP_RESPONSE_CODE_FAILURE":
		return Answered
	case strings.HasPrefix(r.Error, "net::ERR_BLOCKED_"), r.Error == "net::ERR_UNSAFE_PORT":
		return Blocked
	case r.Error != "":
		return Failed
	case r.Ended == 0:
		return Pending
	}
	return Answered
}

func (r Request) pageNumber() int { return r.Page }

// Result is the status of a request that was answered, and otherwise what happened instead.
func (r Request) Result() string {
	text := string(r.Outcome)
	switch r.Outcome {
	case Answered:
		return fmt.Sprint(r.Status)
	case Blocked, Failed:
		text += " (" + r.Error + ")"
	case Unknown:
		text = "outcome unknown"
	}
	if r.Status != 0 {
		text += fmt.Sprintf(" after a %d", r.Status)
	}
	return text
}

func (r Request) String() string { return r.line(300) }

func (r Request) line(maxURL int) string {
	facts := []string{r.Type}
	if r.Bytes != nil && r.Outcome == Answered {
		facts = append(facts, reply.Size(*r.Bytes))
	}
	if r.Ended != 0 && !r.Lost {
		facts = append(facts, fmt.Sprintf("%.0f ms", math.Max(0, r.Ended-r.Began)))
	}
	if r.From != "" {
		facts = append(facts, "from "+r.From)
	}
	return fmt.Sprintf("#%d %s %s → %s [%s]", r.ID, reply.Unbroken(r.Method, 20), reply.Unbroken(r.URL, maxURL), r.Result(),
		strings.Join(facts, ", "))
}

// RequestFilter narrows the requests. The zero value keeps them all, redacted.
type RequestFilter struct {
	// Text is a part of the address as it is shown, of the method or of the result, in any case.
	Text   string
	Types  []string
	Reveal bool
}

// Select returns the requests that match, oldest first.
func (f RequestFilter) Select(log wire.Log) (requests []Request) {
	for _, raw := range log.Requests {
		r := NewRequest(raw, f.Reveal)
		isOfType := len(f.Types) == 0 || slices.Contains(f.Types, r.Type) || r.Type == "fetch" && slices.Contains(f.Types, "xhr")
		if isOfType && strings.Contains(strings.ToLower(r.Method+" "+r.URL+" → "+r.Result()), strings.ToLower(f.Text)) {
			requests = append(requests, r)
		}
	}
	return requests
}

// Requests lists a log's requests.
func Requests(log wire.Log, filter RequestFilter, view View) (List[Request], error) {
	ifEmpty := "Nothing was requested."
	if HasServiceWorker(log.Pages) {
		ifEmpty = "No request was seen, but a service worker can take them out of sight."
	}
	if len(log.Requests) > 0 {
		ifEmpty = fmt.Sprintf("No request matches, out of %d.", len(log.Requests))
	}
	list, err := newList(filter.Select(log), log, view, "browser_network_requests", ifEmpty)
	if !view.Section {
		list.Gaps = RequestGaps(log.Pages)
	}
	return list, err
}

// RequestGaps says which requests a log lacks.
func RequestGaps(pages []wire.LogPage) (gaps []string) {
	for _, page := range pages {
		if page.Taken {
			gaps = append(gaps, fmt.Sprintf("Requests are known only from %s, when the tab was taken. Reload to see the page's own.", clock(page.Began)))
		}
		if page.Restarted {
			gaps = append(gaps, "Chrome restarted the extension on "+reply.URL(page.URL)+", so requests from that moment may be missing.")
		}
	}
	if HasServiceWorker(pages) {
		gaps = append(gaps, "The page has a service worker. Outside advanced mode, a request that it takes is listed once it has ended, "+
			"without headers. The worker's own requests are not listed, except for writes during an action.")
	}
	if dropped := sum(pages, func(page wire.LogPage) int { return page.DroppedRequests }); dropped > 0 {
		gaps = append(gaps, reply.Count(dropped, "older request")+" did not fit in the log. Failures are dropped last.")
	}
	return gaps
}

// HasServiceWorker reports whether one has controlled any of the pages.
func HasServiceWorker(pages []wire.LogPage) bool {
	return slices.ContainsFunc(pages, func(page wire.LogPage) bool { return page.ServiceWorker })
}

// HeaderValue returns the first header with that name, or "".
func HeaderValue(headers []wire.Header, name string) string {
	for _, header := range headers {
		if strings.EqualFold(header.Name, name) {
			return header.Value
		}
	}
	return ""
}
