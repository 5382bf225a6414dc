package crawl

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"offstage/internal/audit/findings"
	"offstage/internal/fault"
	"offstage/internal/origin"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// A label is a command only if it is short. A longer one is the title of a page about it.
const maxCommandWords = 4

var (
	perilous = regexp.MustCompile(`(?i)(^|[^a-z])((log|sign)[-_ ]?(out|off)|end[-_]?session|` +
		`delete|destroy|remove|unsubscribe|opt[-_]?out|deactivate|revoke)($|[^a-z])`)
	// An icon named delete.svg deletes nothing.
	asset     = regexp.MustCompile(`(?i)\.(avif|css|gif|ico|jpe?g|m?js|png|svg|webp|woff2?)$`)
	wordStart = regexp.MustCompile(`([a-z])([A-Z])`)
)

// Guard picks out the addresses that must not be requested with the person's sign-in: those that the caller names, and
// those that seem to sign out, delete or unsubscribe. It is safe for concurrent use.
type Guard struct {
	// Home is the page that the agent has open, which has been loaded without harm.
	Home string

	excluded, exempt []*regexp.Regexp

	mu sync.Mutex
	// labelled are perilous by what a link to them said.
	labelled map[string]bool
	skipped  []string
}

// NewGuard takes regular expressions for a path and query. One that begins with ! exempts what it matches.
func NewGuard(patterns []string) (*Guard, error) {
	g := &Guard{labelled: map[string]bool{}}
	for _, pattern := range patterns {
		source, exempts := strings.CutPrefix(pattern, "!")
		compiled, err := regexp.Compile("(?i)" + source)
		switch {
		case err != nil || source == "":
			return nil, fault.New(fault.BadArgs, "excludePathPatterns has %s. "+
				"Each must be a regular expression, such as ^/admin/, without lookarounds.", reply.Quote(pattern, 80))
		case exempts:
			g.exempt = append(g.exempt, compiled)
		default:
			g.excluded = append(g.excluded, compiled)
		}
	}
	return g, nil
}

// Learn notes the links that say what their addresses do not, as "Sign out" to /session/end does.
func (g *Guard) Learn(links []wire.Link) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, link := range links {
		isCommand := len(strings.Fields(link.Text)) <= maxCommandWords && perilous.MatchString(link.Text)
		if !link.Here && link.Written != "" && (link.Acts || isCommand) {
			g.labelled[Normal(link.URL)] = true
		}
	}
}

// Forbids also keeps the address for Account. One that cannot be read is forbidden.
func (g *Guard) Forbids(address string) bool {
	parsed, err := origin.URL(address)
	if err != nil {
		return true
	}
	query, err := url.QueryUnescape(parsed.RawQuery)
	if err != nil { // A browser sends a stray % as it is.
		query = parsed.RawQuery
	}
	path := strings.TrimSuffix(parsed.Path+"?"+query, "?")
	if IsRoute(parsed.Fragment) {
		path += "#" + parsed.Fragment
	}
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(path) }
	g.mu.Lock()
	defer g.mu.Unlock()
	isPerilous := g.labelled[Normal(address)] || perilous.MatchString(path) || perilous.MatchString(wordStart.ReplaceAllString(path, "$1 $2"))
	// A sign-out link that a script handles may well have the front page for its href.
	isPerilous = isPerilous && path != "/" && Normal(address) != g.Home && !asset.MatchString(parsed.Path)
	if slices.ContainsFunc(g.exempt, matches) || !isPerilous && !slices.ContainsFunc(g.excluded, matches) {
		return false
	}
	if !slices.Contains(g.skipped, address) {
		g.skipped = append(g.skipped, address)
	}
	return true
}

// Avoid is Forbids for a fetch.Client.
func (g *Guard) Avoid(address string) (why string) {
	if g.Forbids(address) {
		return "that address is excluded"
	}
	return ""
}

// Account says what was forbidden.
func (g *Guard) Account(report *findings.Report) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if slices.Sort(g.skipped); len(g.skipped) > 0 {
		report.Skip("What may sign out, delete or unsubscribe, or matches excludePathPatterns: %s.", findings.Addresses(g.skipped))
	}
}

// IsRoute reports whether a fragment names one of an app's pages, not a place in one.
func IsRoute(fragment string) bool {
	return strings.HasPrefix(fragment, "/") || strings.HasPrefix(fragment, "!")
}

// Normal gives a page one address, or "" if it is not on the web.
func Normal(address string) string {
	parsed, err := origin.URL(address)
	origin := origin.OriginOf(address)
	if err != nil || origin == "" {
		return ""
	}
	if IsRoute(parsed.Fragment) && parsed.Fragment != "/" {
		return origin + parsed.RequestURI() + "#" + parsed.EscapedFragment()
	}
	return origin + parsed.RequestURI()
}
