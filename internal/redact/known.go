package redact

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"offstage/internal/lenient"
)

const (
	// A shorter secret, such as a card's check number, is in too much else for hiding it to hide anything.
	minKnown = 4
	// A secret this long that is no plain word is not taken to be part of anything else.
	distinctLength = 8
	// minClipped is how much of a secret's beginning is recognised before an ellipsis.
	minClipped = 5
)

var (
	otherSpellings = map[rune]string{' ': `\+|%2[bB]`, '&': "&amp;", '<': "&lt;", '>': "&gt;", '"': "&quot;", '\'': "&apos;"}
	anySpace       = spellingsOf(' ', '\t', '\n', '\r', '\u00a0')
	spaces         = regexp.MustCompile(`[ \t\n\r\x{a0}]+`)
	longNumber     = regexp.MustCompile(`^\d{12,19}$`)
	endsInEscape   = regexp.MustCompile(`(%(25)?[[:xdigit:]]{2}|\\[nrt]|\\u[[:xdigit:]]{4})$`)
)

// jsonString takes in the colon that would make it a name.
var jsonString = regexp.MustCompile(`("(?:[^"\\]|\\.)*")(\s*:)?`)

// Values redacts the parameters, form parts and JSON strings that are secrets, under whatever name. It looks
// nowhere else.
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

// Known redacts values that are known to be secret, however an address, a quotation, HTML or Markdown spells them, and
// also where a text was cut short in the middle of one.
func Known(text string, secrets []string) string {
	// The longest goes first, in case it holds another.
	for _, secret := range slices.SortedFunc(slices.Values(secrets), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		if len(secret) < minKnown {
			continue
		}
		if essence := essenceOf(secret); mayHold(text, essence) {
			text = hideWhole(text, essence)
		}
		text = hideClipped(text, secret)
	}
	return text
}

// KnownInJSON is Known for the strings of a JSON text. Its names and numbers stay, so it remains what it was.
func KnownInJSON(text string, secrets []string) string {
	if Known(text, secrets) == text {
		return text
	}
	return replaceGroups(jsonString, text, func(groups []string) string {
		var value string
		if groups[2] != "" || lenient.Unmarshal([]byte(groups[1]), &value) != nil {
			return groups[0]
		}
		clean := Known(value, secrets)
		if clean == value {
			return groups[0]
		}
		quoted, _ := lenient.Marshal(clean) // A string always has a JSON form.
		return string(quoted)
	})
}

// essenceOf drops what a page commonly does before it uses a value: the space around it, and a card number's grouping.
func essenceOf(secret string) string {
	if digits := strings.NewReplacer(" ", "", "-", "").Replace(secret); longNumber.MatchString(digits) {
		return digits
	}
	if trimmed := strings.TrimSpace(secret); len(trimmed) >= minKnown {
		return trimmed
	}
	return secret
}

// mayHold looks for the part of a secret that every spelling leaves as it is.
func mayHold(text, secret string) bool {
	if longNumber.MatchString(secret) {
		return strings.Contains(text, secret[:4])
	}
	runs := strings.FieldsFunc(secret, func(c rune) bool { return !isPlain(c) })
	return !slices.ContainsFunc(runs, func(run string) bool { return !strings.Contains(text, run) })
}

func hideWhole(text, secret string) string {
	var out strings.Builder
	done := 0
	for _, at := range spellings(secret).FindAllStringIndex(text, -1) {
		if standsAlone(secret, text[:at[0]], text[at[1]:]) {
			out.WriteString(text[done:at[0]] + Mark)
			done = at[1]
		}
	}
	return out.String() + text[done:]
}

func spellings(secret string) *regexp.Regexp {
	if longNumber.MatchString(secret) {
		return regexp.MustCompile(strings.Join(strings.Split(secret, ""), "(?:-|"+anySpace+")?"))
	}
	var pattern strings.Builder
	// A snapshot folds each run of white space into one space, and a form sends a line break as two characters.
	for _, c := range spaces.ReplaceAllString(secret, " ") {
		switch {
		case isPlain(c):
			pattern.WriteRune(c)
		case c == ' ':
			pattern.WriteString("(?:" + anySpace + ")+")
		default:
			pattern.WriteString("(?:" + spellingsOf(c) + ")")
		}
	}
	return regexp.MustCompile(pattern.String())
}

func spellingsOf(characters ...rune) string {
	var ways []string
	for _, c := range characters {
		var percent string
		for _, b := range []byte(string(c)) {
			percent += fmt.Sprintf("%%(?:25)*%02x", b)
		}
		quoted := strconv.QuoteRuneToASCII(c)
		ways = append(ways, `\\*`+regexp.QuoteMeta(string(c)), regexp.QuoteMeta(quoted[1:len(quoted)-1]),
			fmt.Sprintf(`(?i:%s|\\+u%04[2]x|&#0*%[2]d;|&#x0*%[2]x;)`, percent, c),
			// These come from a form in Latin-1, and from JavaScript's escape.
			fmt.Sprintf(`(?i:%%%02[1]x|%%26%%23%[1]d%%3b|%%u%04[1]x)`, c))
		if other, ok := otherSpellings[c]; ok {
			ways = append(ways, other)
		}
	}
	return strings.Join(ways, "|")
}

// standsAlone keeps a weak secret from spoiling other words: a password "test" leaves "latest" and /test/ as they are.
func standsAlone(secret, before, after string) bool {
	isWord := !strings.ContainsFunc(secret, func(c rune) bool { return !unicode.IsLetter(c) })
	if len(secret) >= distinctLength && !isWord {
		return true
	}
	joins := func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) || isWord && c == '_' }
	last, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	isInPath := isWord && len(secret) < distinctLength && last == '/'
	return !isInPath && !joins(next) && (!joins(last) || endsInEscape.MatchString(before[max(0, len(before)-6):]))
}

func hideClipped(text, secret string) string {
	if len(secret) <= minClipped || !strings.Contains(text, secret[:minClipped]) {
		return text
	}
	for end := len(secret) - 1; end >= minClipped; end-- {
		text = strings.ReplaceAll(text, secret[:end]+"…", Mark+"…")
	}
	return text
}

func isPlain(c rune) bool { return c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c)) }
