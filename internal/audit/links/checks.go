package links

import (
	"net/http"
	"slices"
	"strings"

	"offstage/internal/audit/crawl"
	"offstage/internal/audit/fetch"
	"offstage/internal/audit/findings"
	"offstage/internal/origin"
	"offstage/internal/page/navigate"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

var (
	brokenLink = findings.Rule{
		ID: "link-broken", Severity: findings.Serious, Title: "A link is broken", Fix: "Correct its address, or restore the page.",
	}
	brokenResource = findings.Rule{
		ID: "resource-broken", Severity: findings.Serious, Title: "A resource does not load", Fix: "Correct its address, or restore the file.",
	}
	redirectToError = findings.Rule{
		ID: "redirect-broken", Severity: findings.Serious, Title: "A redirect ends in an error", Fix: "Point the redirect at something that exists.",
	}
	redirectLoop = findings.Rule{
		ID: "redirect-loop", Severity: findings.Serious, Title: "Redirects go round in a loop", Fix: "Remove one of the rules that undo each other.",
	}
	moved = findings.Rule{
		ID: "redirect-permanent", Severity: findings.Minor, Title: "An address has moved for good", Fix: "Use the last address.",
	}
	noFragment = findings.Rule{
		ID: "fragment-missing", Severity: findings.Moderate, Title: "A link's #fragment names nothing",
		Fix: "Give the element that id, or correct the link.",
	}
	emptyLink = findings.Rule{
		ID: "link-empty", Severity: findings.Moderate, Title: "A link has no destination", Fix: "Give it one, or make it a button.",
	}
	unparsable = findings.Rule{
		ID: "link-unparsable", Severity: findings.Serious, Title: "An address cannot be read", Fix: "Correct it.",
	}
	blocked = findings.Rule{
		ID: "blocked", Severity: findings.Moderate, Title: "The server turned the check away, which does not mean broken",
		Fix: "Open it in a tab to know.",
	}
	unanswered = findings.Rule{
		ID: "unanswered", Severity: findings.Moderate, Title: "No answer came", Fix: "Try again, or open it in a tab.",
	}

	// 999 is what LinkedIn gives to anything but a browser.
	turnedAway = []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusProxyAuthRequired, http.StatusTooManyRequests, 999}
)

// verdict is what is wrong with one link. Its zero value is nothing.
type verdict struct {
	rule     findings.Rule
	detail   string
	isUnsure bool
}

func (v verdict) record(report *findings.Report, instance findings.Instance) {
	switch instance.Detail = v.detail; {
	case v.rule.ID == "":
	case v.isUnsure:
		report.Doubt(v.rule, instance)
	default:
		report.Add(v.rule, instance)
	}
}

// checkMarkup finds what is wrong with a link as it is written.
func checkMarkup(link wire.Link) verdict {
	scheme, rest, _ := strings.Cut(link.URL, ":")
	switch {
	case link.URL == "":
		return verdict{rule: unparsable, detail: reply.Quote(link.Written, 100)}
	case link.Scripted:
	case strings.TrimSpace(link.Written) == "":
		return verdict{rule: emptyLink, detail: "its href is empty"}
	// A mailto: with only a subject is a "share by email" link.
	case (scheme == "mailto" || scheme == "tel") && strings.Trim(rest, "/? ") == "":
		return verdict{rule: emptyLink, detail: "it is a bare " + scheme + ":"}
	case link.Dangling && anchorOf(link.URL) != "":
		return verdict{rule: noFragment, detail: reply.Quote("#"+anchorOf(link.URL), 100)}
	}
	return verdict{}
}

// anchorOf returns a fragment that should name an element: not a route, a text to find or an app's state.
func anchorOf(address string) string {
	parsed, err := origin.URL(address)
	if err != nil {
		return ""
	}
	fragment, _, _ := strings.Cut(parsed.Fragment, ":~:")
	if crawl.IsRoute(fragment) || strings.Contains(fragment, "=") || strings.EqualFold(fragment, "top") {
		return ""
	}
	return fragment
}

// checkTrail is for an address that was requested. Another origin is asked without the cookies that a browser would
// keep, so a loop that sets them, or a challenge page, says nothing of it.
func checkTrail(trail fetch.Trail, isResource, isOwn bool) verdict {
	v := verdict{detail: trail.String()}
	isPermanent := func(hop fetch.Hop) bool {
		return hop.Status == http.StatusMovedPermanently || hop.Status == http.StatusPermanentRedirect
	}
	switch {
	case trail.Refused != "":
	case slices.Contains(turnedAway, trail.Status), navigate.LeadsToSignIn(trail.Hops[0].URL, trail.Last()),
		!isOwn && (trail.Status == http.StatusServiceUnavailable || trail.IsLoop && len(trail.Cookies) > 0):
		v.rule, v.isUnsure = blocked, true
	case trail.IsLoop:
		v.rule = redirectLoop
	case trail.IsUnanswered():
		v.rule, v.isUnsure = unanswered, true
	case trail.Error == "" && trail.Status < http.StatusBadRequest:
		if isPermanent(trail.Hops[0]) {
			v.rule = moved
		}
	case len(trail.Hops) > 1:
		v.rule = redirectToError
	case isResource:
		v.rule = brokenResource
	default:
		v.rule = brokenLink
	}
	return v
}
