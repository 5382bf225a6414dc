package logs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// report is the body of a report to the page. https://w3c.github.io/reporting/
type report struct {
	Message    string `json:"message"`
	SourceFile string `json:"sourceFile"`
	LineNumber int    `json:"lineNumber"`
	BlockedURL string `json:"blockedURL"`
	Directive  string `json:"effectiveDirective"`
	// Disposition is "report" for a policy that is not enforced.
	Disposition string `json:"disposition"`
}

// audit is the details of an issue of the Audits domain. Its enumerations grow with each Chrome, so they stay text.
// https://chromedevtools.github.io/devtools-protocol/tot/Audits/
type audit struct {
	Request struct {
		URL string `json:"url"`
	} `json:"request"`
	CORS struct {
		Error     string `json:"corsError"`
		Parameter string `json:"failedParameter"`
	} `json:"corsErrorStatus"`
	IsWarning bool `json:"isWarning"`

	InsecureURL string `json:"insecureURL"`
	Resolution  string `json:"resolutionStatus"`

	Cookie struct {
		Name string `json:"name"`
	} `json:"cookie"`
	RawCookie  string   `json:"rawCookieLine"`
	CookieURL  string   `json:"cookieUrl"`
	Operation  string   `json:"operation"`
	Exclusions []string `json:"cookieExclusionReasons"`
	Warnings   []string `json:"cookieWarningReasons"`

	Reason    string `json:"reason"`
	ErrorType string `json:"errorType"`
	Type      string `json:"type"`
	URL       string `json:"url"`
}

// describeIssue words a complaint of the browser's. One of an unforeseen shape is told as far as it could be read.
func describeIssue(raw wire.Issue) Issue {
	if !strings.HasSuffix(raw.Code, "Issue") {
		var body report
		_ = wire.Unmarshal(raw.Details, &body)
		return body.issue(raw.Code)
	}
	var details map[string]audit
	_ = wire.Unmarshal(raw.Details, &details)
	var only audit
	for _, key := range slices.Sorted(maps.Keys(details)) {
		only = details[key]
	}
	return only.issue(raw.Code)
}

func (r report) issue(kind string) Issue {
	var place string
	if r.SourceFile != "" {
		place = fmt.Sprintf(" at %s:%d", reply.URL(r.SourceFile), r.LineNumber)
	}
	if kind != "csp-violation" {
		return Issue{Kind: reply.Unbroken(kind, 40), Text: reply.Quote(redact.Text(r.Message), 300) + place, isAdvice: kind == kindDeprecation}
	}
	verb := "blocked"
	if r.Disposition == "report" {
		verb = "would block"
	}
	text := fmt.Sprintf("%s %s %s%s", reply.Unbroken(r.Directive, 40), verb, reply.URL(r.BlockedURL), place)
	return Issue{Kind: kindCSP, Text: text, explains: r.BlockedURL, isAdvice: r.Disposition == "report"}
}

func (a audit) issue(code string) Issue {
	switch code {
	case "CorsIssue":
		text := reply.URL(a.Request.URL) + " was refused: " + a.CORS.Error
		if a.CORS.Parameter != "" {
			text += " " + reply.Quote(a.CORS.Parameter, 100)
		}
		return Issue{Kind: kindCORS, Text: text, explains: a.Request.URL, isAdvice: a.IsWarning}
	case "MixedContentIssue":
		fates := map[string]string{"MixedContentBlocked": "was blocked", "MixedContentAutomaticallyUpgraded": "was upgraded to https"}
		text := reply.URL(a.InsecureURL) + " " + cmp.Or(fates[a.Resolution], "is insecure")
		return Issue{Kind: kindMixed, Text: text, explains: a.InsecureURL, isAdvice: a.Resolution != "MixedContentBlocked"}
	case "CookieIssue":
		return a.cookieIssue()
	}
	parts := []string{cmp.Or(a.Reason, a.ErrorType, a.Type), reply.URL(cmp.Or(a.Request.URL, a.URL))}
	text := cmp.Or(strings.TrimSpace(strings.Join(parts, " ")), "see the Issues panel of DevTools")
	isBlock := code == "BlockedByResponseIssue"
	return Issue{Kind: strings.TrimSuffix(code, "Issue"), Text: text, explains: a.Request.URL, isAdvice: !isBlock}
}

func (a audit) cookieIssue() Issue {
	name := a.Cookie.Name
	if before, _, isNamed := strings.Cut(a.RawCookie, "="); name == "" && isNamed {
		name = before
	}
	fate, reasons := "was not sent to", a.Exclusions
	switch {
	case len(a.Exclusions) == 0:
		fate, reasons = "may come to be refused for", a.Warnings
	case a.Operation == "SetCookie":
		fate = "was not accepted from"
	}
	text := fmt.Sprintf("%s %s %s: %s", reply.Quote(name, 100), fate, reply.URL(cmp.Or(a.CookieURL, a.Request.URL)), strings.Join(reasons, ", "))
	return Issue{Kind: kindCookie, Text: text, isAdvice: len(a.Exclusions) == 0}
}
