package redact

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"offstage/internal/lenient"
)

// A shorter secret, such as a card's check number, is in too much else for hiding it to hide anything.
const minKnown = 4

// jsonString takes in the colon that would make it a name.
var jsonString = regexp.MustCompile(`("(?:[^"\\]|\\.)*")(\s*:)?`)

// Values redacts the parameters, form parts and JSON strings that are secrets, under whatever name. Unlike Known it
// leaves /admin/ alone when the password is admin.
func Values(text string, secrets []string) string {
	if len(secrets) == 0 {
		return text
	}
	hide := func(pattern *regexp.Regexp, read func(groups []string) (before, value, after string)) {
		text = replaceGroups(pattern, text, func(groups []string) string {
			if before, value, after := read(groups); len(value) >= minKnown && slices.Contains(secrets, value) {
				return before + Mark + after
			}
			return groups[0]
		})
	}
	hide(parameter, func(g []string) (string, string, string) { return g[1] + g[2] + "=", unescape(g[3]), "" })
	hide(formPart, func(g []string) (string, string, string) { return g[1], g[3], "" })
	hide(jsonString, func(g []string) (_, value, _ string) {
		if g[2] == "" {
			_ = lenient.Unmarshal([]byte(g[1]), &value) // What is not JSON is no value.
		}
		return `"`, value, `"`
	})
	return text
}

// Known redacts values that are known to be secret, also as an address or a quotation would spell them.
func Known(text string, secrets []string) string {
	// The longest goes first, in case it holds another.
	for _, secret := range slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if len(secret) < minKnown {
			continue
		}
		quoted := strconv.Quote(secret)
		for _, spelling := range []string{secret, quoted[1 : len(quoted)-1], url.QueryEscape(secret), url.PathEscape(secret)} {
			text = strings.ReplaceAll(text, spelling, Mark)
		}
	}
	return text
}
