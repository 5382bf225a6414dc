// Package origin reads the settings that say where an agent may go, and checks addresses against them. The extension
// makes the same check for everything that the browser does; this one is for what the server fetches itself.
//
// It is in the base layer, and may import only other base packages.
package origin

import (
	"fmt"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/wire"
)

var (
	hostPattern  = regexp.MustCompile(`^([a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+)$`)
	percent      = regexp.MustCompile(`%([[:xdigit:]]{2})?`)
	defaultPorts = map[string]string{"http": "80", "https": "443"}
)

// Parse reads the allowed and blocked sites. Each is a domain with its subdomains (example.com), a host and port on
// either scheme (localhost:3000), or one origin (https://example.com).
func Parse(allowed, blocked []string) (policy wire.Policy, err error) {
	if policy.Blocked, err = parseAll("--block-origin", blocked); err != nil || len(allowed) == 0 {
		return policy, err
	}
	only, err := parseAll("--allow-origin", allowed)
	policy.Allowed = &only
	return policy, err
}

func parseAll(flag string, texts []string) (sites wire.Sites, err error) {
	for _, text := range texts {
		address, hasScheme := parseSite(text)
		if address == nil {
			const advice = "Give example.com, localhost:3000 or https://example.com, in ASCII and with no path"
			return sites, fmt.Errorf("%s %q is not a site. %s", flag, text, advice)
		}
		switch {
		case hasScheme:
			sites.Origins = append(sites.Origins, originOf(address.Scheme, address))
		case address.Port() != "":
			sites.Origins = append(sites.Origins, originOf("http", address), originOf("https", address))
		default:
			sites.Domains = append(sites.Domains, bracketed(hostOf(address)))
		}
	}
	return sites, nil
}

// parseSite returns nil unless the text is a host with at most a scheme and a port.
func parseSite(text string) (address *url.URL, hasScheme bool) {
	scheme, host, hasScheme := strings.Cut(strings.ToLower(strings.TrimSpace(text)), "://")
	if !hasScheme {
		scheme, host = "http", strings.TrimPrefix(scheme, "*.")
	}
	host = strings.TrimSuffix(host, "/")
	address, err := url.Parse(scheme + "://" + host)
	if err != nil || defaultPorts[scheme] == "" || address.Host != host || !hostPattern.MatchString(hostOf(address)) {
		return nil, false
	}
	return address, hasScheme
}

// Origin reads one origin, with its scheme and no path, and writes it as a browser does.
func Origin(text string) (string, error) {
	parsed, err := parseAll("", []string{text})
	if err != nil || !strings.Contains(text, "://") {
		return "", fmt.Errorf("%q is not an origin. Give one such as https://example.com or http://localhost:3000, with no path", text)
	}
	return parsed.Origins[0], nil
}

// URL parses an address as a browser gives it, which may hold a % that escapes nothing, as in /sale/50%.
func URL(address string) (*url.URL, error) {
	return url.Parse(percent.ReplaceAllStringFunc(address, func(escape string) string {
		if escape == "%" {
			return "%25"
		}
		return escape
	}))
}

// OriginOf is the origin of an http or https address, and empty for any other.
func OriginOf(address string) string {
	parsed, err := URL(address)
	if err != nil || defaultPorts[parsed.Scheme] == "" {
		return ""
	}
	return originOf(parsed.Scheme, parsed)
}

// Check refuses an address that the policy does not allow.
func Check(policy wire.Policy, address string) error {
	parsed, err := URL(address)
	if err == nil && !includes(policy.Blocked, parsed) && (policy.Allowed == nil || includes(*policy.Allowed, parsed)) {
		return nil
	}
	return fault.New(fault.PolicyDenied,
		"%q is outside this server's --allow-origin or inside its --block-origin. Go elsewhere, or change the setting.", address)
}

// CheckForTesting refuses sites that IsForTesting could not read.
func CheckForTesting(named []string) error {
	_, err := parseAll("--test-origin", named)
	return err
}

// IsForTesting reports whether an address is on a local development site, or on one of those named.
func IsForTesting(named []string, address string) bool {
	if OriginOf(address) == "" {
		return false
	}
	parsed, _ := URL(address)
	forTesting, _ := parseAll("", append([]string{"localhost", "test"}, named...))
	ip, err := netip.ParseAddr(hostOf(parsed))
	return err == nil && ip.IsLoopback() || includes(forTesting, parsed)
}

func includes(sites wire.Sites, address *url.URL) bool {
	host := bracketed(hostOf(address))
	return slices.Contains(sites.Origins, originOf(address.Scheme, address)) ||
		slices.ContainsFunc(sites.Domains, func(domain string) bool { return host == domain || strings.HasSuffix(host, "."+domain) })
}

func originOf(scheme string, address *url.URL) string {
	origin := scheme + "://" + bracketed(hostOf(address))
	if port := address.Port(); port != "" && port != defaultPorts[scheme] {
		origin += ":" + port
	}
	return origin
}

func hostOf(address *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
}

func bracketed(host string) string {
	if strings.Contains(host, ":") {
		return "[" + host + "]"
	}
	return host
}
