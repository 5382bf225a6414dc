package logs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

// The kinds of issue that are told apart. Any other goes by the name that Chrome gives it.
const (
	kindCORS        = "cors"
	kindCSP         = "csp"
	kindCookie      = "cookie"
	kindDeprecation = "deprecation"
	kindMixed       = "mixed content"
	kindRequest     = "request"
)

// Issue is something that went wrong without the page having to log it.
type Issue struct {
	Kind  string `json:"kind"`
	Text  string `json:"text"`
	Count int    `json:"count"`
	// Request is the ID of the newest request that it is about, if any.
	Request int `json:"request,omitzero"`

	at   float64
	page int
	// explains is the address of the request whose failure the issue accounts for.
	explains string
	// isAdvice is set when nothing has failed yet.
	isAdvice bool
}

func (i Issue) pageNumber() int { return i.page }

func (i Issue) String() string {
	text := i.Kind + ": " + i.Text + reply.Times(i.Count)
	if i.Request != 0 {
		text += fmt.Sprintf(" (#%d)", i.Request)
	}
	return text
}

// Issues lists a log's issues, failed requests among them. advanced says whether the debugger is listening.
func Issues(log wire.Log, advanced bool, view View) (List[Issue], error) {
	list, err := newList(findIssues(log), log, view, "browser_issues", "No issues found.")
	list.Gaps = RequestGaps(log.Pages)
	if dropped := sum(log.Pages, func(page wire.LogPage) int { return page.DroppedIssues }); dropped > 0 {
		list.Gaps = append(list.Gaps, reply.Count(dropped, "older issue")+" did not fit in the log.")
	}
	if !advanced {
		list.Gaps = append(list.Gaps, "Not checked: cookies, mixed content, and Chrome's own reason for a CORS failure. "+
			"Only advanced mode (browser_advanced_mode) sees those.")
	}
	return list, err
}

// findIssues returns them oldest first, with repeats grouped.
func findIssues(log wire.Log) []Issue {
	var all []Issue
	explained := map[string]bool{}
	for _, raw := range log.Issues {
		issue := describeIssue(raw)
		issue.at, issue.page = raw.At, raw.Page
		explained[issue.explains] = true
		all = append(all, issue)
	}
	for _, raw := range log.Requests {
		if issue, ok := requestIssue(raw); ok && (raw.Error == "" || !explained[raw.URL]) {
			all = append(all, issue)
		}
	}
	slices.SortStableFunc(all, func(a, b Issue) int { return cmp.Or(a.page-b.page, cmp.Compare(a.at, b.at)) })

	var grouped []Issue
	for _, issue := range all {
		issue.Count = 1
		isSame := func(other Issue) bool { return other.Text == issue.Text && other.page == issue.page }
		if i := slices.IndexFunc(grouped, isSame); i >= 0 {
			issue.Count += grouped[i].Count
			grouped = slices.Delete(grouped, i, i+1)
		}
		grouped = append(grouped, issue)
	}
	return grouped
}

// requestIssue leaves out what a page cancelled itself, and the icon that Chrome asks every site for.
func requestIssue(raw wire.Request) (Issue, bool) {
	r := NewRequest(raw, false)
	issue := Issue{Kind: kindRequest, Request: r.ID, at: r.Began, page: r.Page}
	subject := reply.Unbroken(r.Method, 20) + " " + reply.URL(r.URL)
	issue.Text = subject + " → " + r.Result()
	if r.Status >= 400 {
		issue.Text = fmt.Sprintf("%s → %d", subject, r.Status) // What became of the error's body does not matter.
	}
	if cause := corsCause(raw); cause != "" {
		issue.Kind, issue.Text = kindCORS, subject+" was refused"+cause
		return issue, true
	}
	return issue, (r.Status >= 400 || r.Outcome == Failed || r.Outcome == Blocked) && !strings.HasSuffix(r.URL, "/favicon.ico")
}

// corsCause ends the sentence "It was refused". It goes by the headers, since Chrome gives its reason only to the debugger.
// https://fetch.spec.whatwg.org/#cors-check
func corsCause(r wire.Request) string {
	if r.Error != "net::ERR_FAILED" || r.Exchange == nil {
		return ""
	}
	origin := r.Exchange.Origin
	allowed := HeaderValue(r.Exchange.ResponseHeaders, "Access-Control-Allow-Origin")
	switch {
	case origin == "" || strings.HasPrefix(r.URL, origin+"/"):
		return ""
	case r.Status == 0:
		return ", probably by its preflight, since it never left"
	case allowed == "":
		return fmt.Sprintf(": its %d response has no Access-Control-Allow-Origin header", r.Status)
	case allowed != "*" && allowed != origin:
		return fmt.Sprintf(": its response allows the origin %s, not %s", reply.Quote(allowed, 100), reply.URL(origin))
	case allowed == "*" || HeaderValue(r.Exchange.ResponseHeaders, "Access-Control-Allow-Credentials") != "true":
		return ", probably because it was sent with credentials, which its response does not allow"
	}
	return ""
}
