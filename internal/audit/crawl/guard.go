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
	signsOut = regexp.MustCompile(`(?i)(log|sign)[-_ ]?(out|off)`)
	perilous = regexp.MustCompile(`(?i)(^|[^a-z])((log|sign)[-_ ]?(out|off)|end[-_]?session|` +
		`delete|destroy|remove|trash|purge|uninstall|unsubscribe|opt[-_]?out|deactivate|revoke)($|[^a-z])`)
	// A site puts a token against forgery only in a link that changes something.
	hasToken = regexp.MustCompile(`(?i)[?&](_?(wp)?nonce|_?[cx]srf[-_]?(token)?|sesskey|authenticity_token)=`)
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
	// labels are what the links to each page say of it.
	labels map[string]label
	// views are the addresses whose fragments are a router's, though they do not look it.
	views map[string]bool
	// skipped are plainly not to be requested, and doubted only by the word of a link.
	skipped, doubted []string
}

// label sums up the links to one page.
type label struct {
	// signsOut and commands are set if one says that it signs out, or does other harm.
	signsOut, commands bool
	// acts is set if a script sends one with another method, and namesSection if a harmful word leads to a #fragment.
	acts, namesSection bool
	// isVouchedFor is set if one is an ordinary link, which outweighs those two.
	isVouchedFor bool
}

// NewGuard takes regular expressions for a path and query. One that begins with ! exempts what it matches.
func NewGuard(patterns []string) (*Guard, error) {
	g := &Guard{labels: map[string]label{}, views: map[string]bool{}}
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
		if link.Resource || link.Written == "" || link.Here && !link.Dangling {
			continue
		}
		page := Normal(link.URL)
		_, fragment, _ := strings.Cut(link.URL, "#")
		if link.Here && !IsRoute(fragment) {
			page = link.URL
		}
		known := g.labels[page]
		switch {
		case link.Acts:
			known.acts = true
		case !isCommand:
			known.isVouchedFor = known.isVouchedFor || link.Text != ""
		case signsOut.MatchString(link.Text):
			known.signsOut = true
		case fragment != "" && !IsRoute(fragment) && !link.Here:
			known.namesSection = true
		default:
			known.commands = true
		}
		g.labels[page] = known
	}
}

// Forbids also keeps the address for Account. One that cannot be read is forbidden.
func (g *Guard) Forbids(address string) bool { return g.forbids(address, g.isView(address)) }

func (g *Guard) forbidsView(address string) bool { return g.forbids(address, true) }

func (g *Guard) forbids(address string, isView bool) bool {
	parsed, err := origin.URL(address)
	if err != nil {
		return true
	}
	query, err := url.QueryUnescape(parsed.RawQuery)
	if err != nil { // A browser sends a stray % as it is.
		query = parsed.RawQuery
	}
	path := strings.TrimSuffix(parsed.Path+"?"+query, "?")
	page := Normal(address)
	if isView {
		page = address
	}
	if isView || IsRoute(parsed.Fragment) {
		path += "#" + parsed.Fragment
	}
	matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(path) }
	g.mu.Lock()
	defer g.mu.Unlock()
	said := g.labels[page]
	isPerilous := said.signsOut || said.acts && !said.isVouchedFor || hasToken.MatchString(path) ||
		perilous.MatchString(path) || perilous.MatchString(wordStart.ReplaceAllString(path, "$1 $2"))
	// A sign-out link that a script handles may well have the front page for its href.
	isHarmless := path == "/" || page == g.Home || asset.MatchString(parsed.Path)
	switch {
	case slices.ContainsFunc(g.exempt, matches):
		return false
	case isPerilous && !isHarmless || slices.ContainsFunc(g.excluded, matches):
		g.skipped = append(g.skipped, address)
	case !isHarmless && (said.commands || said.namesSection && !said.isVouchedFor):
		g.doubted = append(g.doubted, address)
	default:
		return false
	}
	return true
}

func (g *Guard) learnViews(addresses []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, address := range addresses {
		g.views[address] = true
	}
}

func (g *Guard) isView(address string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.views[address]
}

// pageOf is Normal, but a router's view is a page of its own.
func (g *Guard) pageOf(address string) string {
	if g.isView(address) {
		return address
	}
	return Normal(address)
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
	if skipped := slices.Compact(slices.Sorted(slices.Values(g.skipped))); len(skipped) > 0 {
		report.Skip("What may sign out, delete or unsubscribe, or matches excludePathPatterns: %s.", findings.Addresses(skipped))
	}
	if doubted := slices.Compact(slices.Sorted(slices.Values(g.doubted))); len(doubted) > 0 {
		report.Gap("%s: a link's label says that opening it may delete or the like. "+
			"Name it in excludePathPatterns, with ! in front if it is harmless.", findings.Addresses(doubted))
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
