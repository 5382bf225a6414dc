package mock

import (
	"errors"
	"regexp"
	"strings"
)

// compileGlob makes a pattern for a whole address. * stops at a slash, ** does not, and {a,b} is either. Everything
// else is itself, the question mark of a query included.
func compileGlob(glob string) (*regexp.Regexp, error) {
	if !strings.HasPrefix(glob, "*") && !strings.HasPrefix(glob, "http") && !strings.HasPrefix(glob, "{") {
		return nil, errors.New("it must match the whole URL, so begin it with ** or http")
	}
	var pattern strings.Builder
	depth := 0
	for i := 0; i < len(glob); i++ {
		switch c := glob[i]; {
		case strings.HasPrefix(glob[i:], "/**/"):
			pattern.WriteString("/(?:.*/)?")
			i += 3
		case strings.HasPrefix(glob[i:], "**"):
			pattern.WriteString(".*")
			i++
		case c == '*':
			pattern.WriteString("[^/]*")
		case c == '{':
			pattern.WriteString("(?:")
			depth++
		case c == '}' && depth > 0:
			pattern.WriteString(")")
			depth--
		case c == ',' && depth > 0:
			pattern.WriteString("|")
		default:
			pattern.WriteString(regexp.QuoteMeta(glob[i : i+1]))
		}
	}
	if depth > 0 {
		return nil, errors.New("it has a { without a }, so close that")
	}
	return regexp.Compile("^" + pattern.String() + "$")
}

// longestLiteral is the part of a glob by which to find the address that it was probably meant for.
func longestLiteral(glob string) (longest string) {
	for part := range strings.FieldsFuncSeq(glob, func(c rune) bool { return strings.ContainsRune("*{,}", c) }) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}
