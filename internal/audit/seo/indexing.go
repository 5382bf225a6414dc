package seo

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/audit/findings"
	"offstage/internal/audit/robots"
	"offstage/internal/origin"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var (
	badStatus = findings.Rule{
		ID: "status", Severity: findings.Critical, Title: "The page is served as an error",
		Fix: "Answer 200: an error page is not indexed, whatever it shows.",
	}
	noIndex = findings.Rule{
		ID: "noindex", Severity: findings.Critical, Title: "The page asks not to be indexed",
		Fix: "Remove the directive, if the page is meant to be found.",
	}
	noFollow = findings.Rule{
		ID: "nofollow", Severity: findings.Moderate, Title: "The page asks that its links not be followed",
		Fix: `Put rel="nofollow" on single links instead.`,
	}
	disallowed = findings.Rule{
		ID: "robots-disallowed", Severity: findings.Critical, Title: "robots.txt forbids crawling the page",
		Fix: "Remove the rule, or add a longer Allow.",
	}
	robotsDown = findings.Rule{
		ID: "robots-unreachable", Severity: findings.Serious,
		Title: "robots.txt fails, which crawlers take to forbid the whole site", Fix: "Serve the file, or answer 404.",
	}
	robotsGarbled = findings.Rule{
		ID: "robots-unreadable", Severity: findings.Minor, Title: "Crawlers cannot read all of robots.txt",
		Fix: "Serve it as plain UTF-8 text of at most 500 KiB.",
	}
	noCanonical = findings.Rule{
		ID: "canonical-missing", Severity: findings.Minor, Title: "The page names no canonical address",
		Fix: `Add <link rel="canonical"> with its absolute address.`,
	}
	badCanonical = findings.Rule{
		ID: "canonical-invalid", Severity: findings.Serious, Title: "The canonical address will be ignored",
		Fix: "Give one http or https address, in the head.",
	}
	relativeCanonical = findings.Rule{
		ID: "canonical-relative", Severity: findings.Minor, Title: "The canonical address is relative",
		Fix: "Give its scheme and host, so that a copy of the site does not name itself.",
	}
	otherCanonical = findings.Rule{
		ID: "canonical-elsewhere", Severity: findings.Moderate, Title: "The page gives way to another",
		Fix: "Name its own address, unless it is a copy of that page.",
	}

	// These directives take a value, so their colon does not follow a crawler's name.
	valuedDirectives = []string{"max-snippet", "max-image-preview", "max-video-preview", "unavailable_after"}
	crawlerPrefix    = regexp.MustCompile(`^\s*([a-z_-]+)\s*:(.*)`)
	canonicalHeader  = regexp.MustCompile(`(?i)<([^>]*)>[^<]*;\s*rel="?canonical\b`)
)

func (f facts) checkResponse(report *findings.Report) {
	switch {
	case f.status == 0:
		report.Gap("The page's status and X-Robots-Tag: its response could not be had.")
	case f.status >= http.StatusBadRequest:
		report.Add(badStatus, findings.Saying("HTTP %d", f.status))
	default:
		report.Pass("HTTP %d", f.status)
	}
}

// https://developers.google.com/search/docs/crawling-indexing/robots-meta-tag
func (f facts) checkDirectives(report *findings.Report) {
	token := robots.Token(f.crawler)
	for _, source := range []struct {
		name   string
		values []string
	}{{"the robots meta tag", f.Metas["robots"]}, {"the " + token + " meta tag", f.Metas[token]}, {"X-Robots-Tag", f.header.Values("X-Robots-Tag")}} {
		for _, value := range source.values {
			given, where := directives(value, token), findings.Saying("%s is %s", source.name, reply.Quote(value, 100))
			if slices.Contains(given, "noindex") || slices.Contains(given, "none") {
				report.Add(noIndex, where)
			} else if slices.Contains(given, "nofollow") {
				report.Add(noFollow, where)
			}
		}
	}
	if f.status != 0 {
		report.PassUnless("no noindex", noIndex)
	}
}

// directives returns those that bind a crawler. A crawler's name holds for all that follow it.
func directives(value, token string) (given []string) {
	applies := true
	for part := range strings.SplitSeq(strings.ToLower(value), ",") {
		if match := crawlerPrefix.FindStringSubmatch(part); match != nil && !slices.Contains(valuedDirectives, match[1]) {
			applies, part = match[1] == token, match[2]
		}
		if applies && !strings.Contains(part, ":") {
			given = append(given, strings.Fields(part)...)
		}
	}
	return given
}

// https://www.rfc-editor.org/rfc/rfc9309#section-2.3.1. Like Google, it takes 429 for a server's error.
func (f facts) checkRobots(report *findings.Report) {
	switch trail := f.robots; {
	case trail.Refused != "":
		report.Gap("robots.txt: %v.", trail)
	case trail.Error != "" || trail.Status >= http.StatusInternalServerError || trail.Status == http.StatusTooManyRequests:
		report.Add(robotsDown, findings.Saying("%v", trail))
	case !trail.IsOK():
		report.Pass("no robots.txt (%s), so nothing is forbidden", trail.End())
	default:
		f.checkRules(report, robots.Parse(trail.Body))
	}
}

func (f facts) checkRules(report *findings.Report, file robots.File) {
	switch {
	case file.IsUTF16:
		report.Add(robotsGarbled, findings.Saying("it is in UTF-16"))
	case f.robots.Cut:
		report.Add(robotsGarbled, findings.Saying("it goes on past 500 KiB"))
	case strings.HasPrefix(strings.TrimSpace(string(f.robots.Body)), "<"):
		report.Add(robotsGarbled, findings.Saying("it is an HTML page"))
	}
	decision, why := file.Decide(f.crawler, f.address), "no rule matches"
	if rule := decision.Rule; rule != nil {
		why = fmt.Sprintf("line %d, %s, in the group for %s", rule.Line, reply.Quote(rule.String(), 100), decision.Group)
	}
	if decision.Allowed {
		report.Pass("robots.txt lets %s in (%s)", robots.Token(f.crawler), why)
	} else {
		report.Add(disallowed, findings.Saying("%s", why))
	}
	if len(file.Sitemaps) > 0 {
		report.Note("Sitemaps: %s", findings.Addresses(file.Sitemaps))
	}
}

func (f facts) checkCanonical(report *findings.Report) {
	all := slices.Clone(f.Canonicals)
	for _, match := range canonicalHeader.FindAllStringSubmatch(strings.Join(f.header.Values("Link"), ","), -1) {
		if address, err := f.address.Parse(match[1]); err == nil {
			all = append(all, wire.Canonical{Written: match[1], URL: address.String()})
		}
	}
	if len(all) == 0 {
		report.Add(noCanonical, findings.Instance{})
		return
	}
	first := all[0]
	address, err := f.address.Parse(first.URL)
	other := slices.IndexFunc(all, func(c wire.Canonical) bool { return c.URL != first.URL })
	switch {
	case other >= 0:
		report.Add(badCanonical, findings.Saying("both %s and %s are named", reply.URL(first.URL), reply.URL(all[other].URL)))
	case err != nil || origin.OriginOf(first.URL) == "":
		report.Add(badCanonical, findings.Saying("%s is no web address", reply.Quote(first.Written, 100)))
	case first.InBody:
		report.Add(badCanonical, findings.Saying("its link is in the body"))
	// Only the path is compared: a development server names the live host, and a query is what a canonical drops.
	case strings.TrimSuffix(address.Path, "/") != strings.TrimSuffix(strings.TrimSuffix(f.address.Path, "index.html"), "/") && address.Path != f.address.Path:
		report.Doubt(otherCanonical, findings.Saying("its canonical is %s", reply.URL(first.URL)))
	case origin.OriginOf(first.Written) == "":
		report.Add(relativeCanonical, findings.Saying("%s", reply.Quote(first.Written, 100)))
	default:
		report.Pass("canonical %s", reply.URL(first.URL))
	}
}
