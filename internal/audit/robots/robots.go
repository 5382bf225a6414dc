// Package robots reads robots.txt by https://www.rfc-editor.org/rfc/rfc9309, and says which rule decides a path.
package robots

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"offstage/internal/lenient"
)

// MaxSize is how much of a file a crawler must read, and all that Google does.
const MaxSize = 500 << 10

var (
	lineEnd      = regexp.MustCompile(`\r\n|\r|\n`)
	productToken = regexp.MustCompile(`^(\*|[A-Za-z_-]+)`)
	octet        = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
)

// File is a parsed robots.txt.
type File struct {
	Sitemaps []string
	// IsUTF16 is set for a file that crawlers, which expect UTF-8, will make nothing of.
	IsUTF16 bool

	groups []group
}

type group struct {
	agents []string
	rules  []Rule
}

// Rule is an Allow or Disallow line.
type Rule struct {
	Allows  bool
	Pattern string
	Line    int
}

func (r Rule) String() string {
	if r.Allows {
		return "Allow: " + r.Pattern
	}
	return "Disallow: " + r.Pattern
}

// Parse skips what it cannot read, as crawlers must.
func Parse(data []byte) (f File) {
	f.IsUTF16 = strings.HasPrefix(string(data), "\xff\xfe") || strings.HasPrefix(string(data), "\xfe\xff")
	text, _ := lenient.Bytes(data) // What is not valid is replaced.
	inRules := true
	for i, line := range lineEnd.Split(string(text), -1) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		switch {
		case key == "sitemap" && value != "":
			f.Sitemaps = append(f.Sitemaps, value)
		case key == "user-agent":
			if inRules {
				f.groups, inRules = append(f.groups, group{}), false
			}
			last := &f.groups[len(f.groups)-1]
			last.agents = append(last.agents, Token(value))
		case (key == "allow" || key == "disallow") && len(f.groups) > 0:
			inRules = true
			if last := &f.groups[len(f.groups)-1]; value != "" {
				last.rules = append(last.rules, Rule{key == "allow", value, i + 1})
			}
		}
	}
	return f
}

// Token is the name by which robots.txt knows a crawler: "googlebot" for "Googlebot/2.1".
func Token(agent string) string { return strings.ToLower(productToken.FindString(agent)) }

// Decision is whether a crawler may fetch an address.
type Decision struct {
	Allowed bool
	// Group is the crawler's token, "*", or empty if no group applies. Rule is nil if none of the group's matches.
	Group string
	Rule  *Rule
}

// Decide merges the groups that name the crawler or, with none, those for "*". The longest rule that matches wins,
// and Allow wins a tie.
func (f File) Decide(agent string, address *url.URL) Decision {
	d := Decision{Allowed: true}
	for _, token := range []string{"*", Token(agent)} {
		if slices.ContainsFunc(f.groups, func(g group) bool { return slices.Contains(g.agents, token) }) {
			d.Group = token
		}
	}
	if address.Path == "/robots.txt" || d.Group == "" {
		return d
	}
	path, longest := strings.NewReplacer("*", "%2A", "$", "%24").Replace(normal(address.RequestURI())), -1
	for _, g := range f.groups {
		if !slices.Contains(g.agents, d.Group) {
			continue
		}
		for _, rule := range g.rules {
			pattern := normal(rule.Pattern)
			if (len(pattern) > longest || len(pattern) == longest && rule.Allows) && matches(pattern, path) {
				d.Allowed, d.Rule, longest = rule.Allows, &rule, len(pattern)
			}
		}
	}
	return d
}

// normal gives a path one spelling: unreserved characters plain, and all beyond ASCII escaped in capitals.
func normal(path string) string {
	path = octet.ReplaceAllStringFunc(path, func(escaped string) string {
		code, _ := strconv.ParseUint(escaped[1:], 16, 8)
		if plain := string(rune(code)); url.QueryEscape(plain) == plain {
			return plain
		}
		return strings.ToUpper(escaped)
	})
	var text strings.Builder
	for _, b := range []byte(path) {
		if b <= ' ' || b >= 0x7f {
			fmt.Fprintf(&text, "%%%02X", b)
		} else {
			text.WriteByte(b)
		}
	}
	return text.String()
}

// matches takes * for any characters, and a final $ for the end of the path.
func matches(pattern, path string) bool {
	pattern, isAnchored := strings.CutSuffix(pattern, "$")
	parts := strings.Split(strings.ReplaceAll(pattern, "$", "%24"), "*")
	path, ok := strings.CutPrefix(path, parts[0])
	for i := 1; i < len(parts) && ok; i++ {
		if isAnchored && i == len(parts)-1 {
			return strings.HasSuffix(path, parts[i])
		}
		_, path, ok = strings.Cut(path, parts[i])
	}
	return ok && (!isAnchored || path == "")
}
