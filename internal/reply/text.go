package reply

import (
	"fmt"
	"strconv"
	"strings"

	"offstage/internal/redact"
)

// The text of one reply, in characters.
const (
	DefaultChars = 20_000
	MaxChars     = 100_000
)

const maxURL, maxTitle = 300, 100

// Quote makes a page's text safe to put in a line: it cannot end the line or the quotation. Past limit characters
// it is cut, which an ellipsis shows.
func Quote(text string, limit int) string { return strconv.Quote(Clip(text, limit)) }

// AppendQuote is Quote onto the end of a line.
func AppendQuote(line []byte, text string, limit int) []byte {
	return strconv.AppendQuote(line, Clip(text, limit))
}

// Clip cuts text after limit characters and adds an ellipsis.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	count := 0
	for i := range text {
		if count == limit {
			return text[:i] + "…"
		}
		count++
	}
	return text
}

// URL makes an address fit to show: on one line, short, and without its credentials or payload.
func URL(address string) string {
	if kind, _, isData := strings.Cut(address, ","); isData && strings.HasPrefix(address, "data:") {
		address = kind + ",…"
	}
	return Unbroken(redact.URL(address), maxURL)
}

// Title quotes a tab's title. Chrome gives a page without one its address, credentials and all.
func Title(title string) string { return Quote(redact.Text(title), maxTitle) }

// Unbroken makes a page's text one word of a line, without quotes.
func Unbroken(text string, limit int) string {
	quoted := Quote(text, limit)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], " ", "%20")
}

// Plain keeps a page's code, such as a selector or a CSS value, on one line. It is for what quotes would obscure.
func Plain(text string, limit int) string {
	quoted := Quote(text, limit)
	return strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`)
}

// Excerpt sets the first lines of a text apart, each on a line of its own that cannot be taken for ours.
func Excerpt(text string, lines int) string {
	var excerpt strings.Builder
	for line := range strings.Lines(text) {
		if lines--; lines < 0 {
			return excerpt.String() + "\n  > …"
		}
		excerpt.WriteString("\n  > " + Plain(strings.ReplaceAll(strings.TrimRight(line, " \r\n"), "\t", "  "), 300))
	}
	return excerpt.String()
}

// Times follows something that happened more than once.
func Times(count int) string {
	if count > 1 {
		return fmt.Sprintf(" ×%d", count)
	}
	return ""
}

// Size gives a number of bytes in round figures: "312 B", "1.4 MB".
func Size(bytes int64) string {
	switch {
	case bytes < 1000:
		return fmt.Sprintf("%d B", bytes)
	case bytes < 999_950:
		return fmt.Sprintf("%.1f kB", float64(bytes)/1e3)
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}

// Count gives a number with its noun: "1 row", "5 rows".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "x") || strings.HasSuffix(noun, "ss"):
		return fmt.Sprintf("%d %ses", n, noun)
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
