package devserver

import (
	"regexp"
	"strings"
	"sync"

	"offstage/internal/redact"
	"offstage/internal/reply"
)

const (
	keptBytes  = 32 << 10
	shownLines = 30
)

var escapes = regexp.MustCompile(`\x1b(\[[0-?]*[ -/]*[@-~]|c)`)

// output keeps the end of what a server prints.
type output struct {
	mu   sync.Mutex
	tail []byte
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.tail = append(o.tail, data...)
	o.tail = o.tail[max(0, len(o.tail)-keptBytes):]
	return len(data), nil
}

// String gives the last lines, for the end of a sentence.
func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	text := redact.Text(escapes.ReplaceAllString(string(o.tail), ""))
	lines := strings.FieldsFunc(text, func(c rune) bool { return c == '\n' || c == '\r' })
	if len(lines) == 0 {
		return "It has printed nothing."
	}
	return "Its output ends:" + reply.Excerpt(strings.Join(lines[max(0, len(lines)-shownLines):], "\n"), shownLines)
}
