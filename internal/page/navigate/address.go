package navigate

import (
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/origin"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// A scheme is told from a host with a port by what follows the colon.
var schemePattern = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:(\D|$)`)

// Address reads a URL as an address bar would, and refuses any but http and https. Without a scheme, a local or
// numbered host or one with a port gets http, and any other https.
func Address(text string) (string, error) {
	text = strings.TrimSpace(text)
	hasScheme := schemePattern.MatchString(text)
	full := text
	if !hasScheme {
		full = "https://" + strings.TrimPrefix(text, "//")
	}
	// Only the part up to the path is parsed: Go refuses paths that browsers take, such as one with a bare %.
	scheme, rest, _ := strings.Cut(full, ":")
	scheme = strings.ToLower(scheme)
	if scheme != "http" && scheme != "https" {
		return "", fault.New(fault.BadArgs, "url %s is not an http or https address, and no other kind is opened. "+
			"Serve a local file over http.", reply.Quote(text, 100))
	}
	authority, isAbsolute := strings.CutPrefix(rest, "//")
	if end := strings.IndexAny(authority, `/?#\`); end >= 0 {
		authority = authority[:end]
	}
	parsed, err := url.Parse("//" + authority)
	if err != nil || !isAbsolute || parsed.Hostname() == "" || !isPort(parsed.Port()) {
		return "", fault.New(fault.BadArgs, "url %s has no valid host. "+
			"Give an address such as https://example.com/page or localhost:3000.", reply.Quote(text, 100))
	}
	if !hasScheme && isLocal(parsed) {
		scheme = "http"
	}
	return scheme + ":" + rest, nil
}

// IsPath reports whether the text is a path without a site.
func IsPath(text string) bool { return strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "//") }

// Resolve is Address that also takes a path, on the site of the page at base.
func Resolve(base, text string) (string, error) {
	if !IsPath(text) {
		return Address(text)
	}
	site, err := origin.URL(base)
	if err != nil || site.Scheme != "http" && site.Scheme != "https" {
		return "", fault.New(fault.BadArgs, "url %s is a path, and the tab is on no site. "+
			"Give a whole address, such as localhost:3000/page.", reply.Quote(text, 100))
	}
	return site.Scheme + "://" + site.Host + text, nil
}

func isPort(digits string) bool { return len(digits) < 5 || len(digits) == 5 && digits <= "65535" }

func isLocal(address *url.URL) bool {
	host := strings.ToLower(address.Hostname())
	_, err := netip.ParseAddr(host)
	return address.Port() != "443" && (err == nil || address.Port() != "" || host == "localhost" || strings.HasSuffix(host, ".localhost"))
}

// advice is the next step after one of Chrome's errors.
func advice(arrival wire.Arrival) string {
	switch name := strings.TrimPrefix(arrival.Error, "net::ERR_"); {
	case strings.HasPrefix(name, "CERT_"):
		return "Chrome rejects the site's certificate. Only the person can go past that warning."
	case name == "CONNECTION_REFUSED":
		return "Nothing listens there. Start the server, or check the port."
	case name == "NAME_NOT_RESOLVED":
		return "Check the host's name."
	case name == "INVALID_AUTH_CREDENTIALS":
		return "The site asks for a name and password in Chrome's own prompt (HTTP authentication), and has not had the right ones. " +
			browser.CredentialsAdvice
	case name == "ABORTED":
		return "It gave no page, or the navigation was stopped; the tab is where it was."
	}
	return "Check the address and the server."
}
