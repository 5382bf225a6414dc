package fetch

import (
	"fmt"
	"slices"
	"strings"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Hop is one request of a Trail.
type Hop struct {
	URL    string `json:"url"`
	Status int    `json:"status"`
}

// Trail is where an address led. Its response is that of the last hop.
type Trail struct {
	wire.Fetched
	Hops []Hop
	// Refused is why the last hop was not requested.
	Refused string
	// IsLoop is set if the redirects came round, or never ended.
	IsLoop bool
}

// Last is the address that the trail ends at.
func (t Trail) Last() string { return t.Hops[len(t.Hops)-1].URL }

// IsOK reports whether the trail ends in a success.
func (t Trail) IsOK() bool { return t.Status/100 == 2 && t.Error == "" }

// IsUnanswered reports whether a request failed in a way that may be this machine's fault, or may pass.
func (t Trail) IsUnanswered() bool {
	return t.Error != "" && !slices.Contains([]string{noSuchHost, refusedConnection, "net::ERR_EMPTY_RESPONSE"}, t.Error)
}

// End says how the trail ended: "HTTP 404".
func (t Trail) End() string {
	switch {
	case t.Refused != "":
		return "not fetched: " + t.Refused
	case t.IsLoop:
		return "the redirects never end"
	case t.Error == Timeout:
		return fmt.Sprintf("no answer in %v", Patience)
	case t.Error != "":
		return t.Error
	}
	return fmt.Sprintf("HTTP %d", t.Status)
}

// String gives each hop, and the end.
func (t Trail) String() string {
	var text strings.Builder
	for _, hop := range t.Hops[:len(t.Hops)-1] {
		fmt.Fprintf(&text, "%s (%d) → ", reply.URL(hop.URL), hop.Status)
	}
	return text.String() + reply.URL(t.Last()) + " (" + t.End() + ")"
}

// IsHTML reports whether the response is a page that a browser would show. One without a type may be.
func (t Trail) IsHTML() bool {
	return !t.Attachment && (t.Type == "" || strings.Contains(strings.ToLower(t.Type), "html"))
}
