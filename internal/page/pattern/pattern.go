// Package pattern reads the text that an agent searches for: plain words, or a /regular expression/.
package pattern

import (
	"regexp"
	"strings"

	"offstage/internal/fault"
)

var slashed = regexp.MustCompile(`(?s)^/(.+)/([imsug]*)$`)

// Slashed takes a /regex/ apart.
func Slashed(text string) (source, flags string, ok bool) {
	if match := slashed.FindStringSubmatch(text); match != nil {
		return match[1], match[2], true
	}
	return "", "", false
}

// Compile returns a /regex/ with its flags, or else a pattern for the words in any case and spacing.
// argument names the text in an error.
func Compile(argument, text string) (*regexp.Regexp, error) {
	source, flags, isRegex := Slashed(text)
	if !isRegex {
		words := strings.Fields(strings.ToValidUTF8(text, "\uFFFD"))
		for i, word := range words {
			words[i] = regexp.QuoteMeta(word)
		}
		return regexp.Compile(`(?i)` + strings.Join(words, `\s+`))
	}
	if flags := strings.NewReplacer("g", "", "u", "").Replace(flags); flags != "" {
		source = "(?" + flags + ")" + source
	}
	compiled, err := regexp.Compile(source)
	if err != nil {
		return nil, fault.New(fault.BadArgs, "%s %q is not a valid pattern: %v. Lookarounds and backreferences are not supported.",
			argument, text, err)
	}
	return compiled, nil
}
