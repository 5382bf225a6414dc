package script

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"offstage/internal/lenient"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// How much of each kind a Result keeps. It keeps the newest.
const (
	keptLines    = 50
	lineChars    = 500
	keptNotes    = 3
	keptCalls    = 3
	keptImages   = 3
	keptFailures = 3
)

// Result is what a script returned, and what it did on the way.
type Result struct {
	// Value is absent if it returned nothing or failed, or if Path has it.
	Value wire.Raw `json:"value,omitzero"`
	Path  string   `json:"path,omitzero"`
	// Calls counts the calls of each tool, and FailedCalls those of them all that failed.
	Calls       map[string]int `json:"calls"`
	FailedCalls int            `json:"failedCalls,omitzero"`
	// Log is the last lines that it logged, and EarlierLines counts the rest.
	Log          []string `json:"log,omitzero"`
	EarlierLines int      `json:"earlierLines,omitzero"`
	// Items counts what browser.each was given, and FailedItems those for which its function threw.
	Items       int `json:"items,omitzero"`
	ItemsDone   int `json:"itemsDone,omitzero"`
	FailedItems int `json:"failedItems,omitzero"`

	hasReturned bool
	lastCalls   []string
	notes       []string
	failures    []string
	images      []reply.Image
	verdict     reply.Verdict
}

func keepLast[T any](list []T, limit int, more ...T) []T {
	list = append(list, more...)
	return slices.Delete(list, 0, max(0, len(list)-limit))
}

func (r *Result) note(m *message) {
	r.Items += max(0, m.Items)
	if m.Log != nil {
		if len(r.Log) == keptLines {
			r.EarlierLines++
		}
		r.Log = keepLast(r.Log, keptLines, reply.Clip(*m.Log, lineChars))
	}
	if m.ItemDone == nil {
		return
	}
	r.ItemsDone++
	if failure := m.ItemDone.Error; failure != nil {
		r.FailedItems++
		r.failures = keepLast(r.failures, keptFailures, fmt.Sprintf("Item %d: %s", m.ItemDone.Index, reply.Plain(failure.asError().Error(), 300)))
	}
}

func (r *Result) noteCall(line int, answer reply.Reply) {
	method, outcome := MethodOf(answer.Tool), "done"
	r.Calls[method]++
	if answer.Error != nil {
		r.FailedCalls++
		outcome = string(answer.Error.Code)
	} else if verdict := answer.Verdict(); verdict != "" && r.verdict != reply.Fail && (verdict != reply.Pass || r.verdict == "") {
		r.verdict = verdict
	}
	r.lastCalls = keepLast(r.lastCalls, keptCalls, fmt.Sprintf("%s at line %d (%s)", method, line, outcome))
	r.images = keepLast(r.images, keptImages, answer.Images()...)
	for _, note := range answer.Notes {
		r.notes = keepLast(slices.DeleteFunc(r.notes, func(kept string) bool { return kept == note }), keptNotes, note)
	}
}

func (r *Result) callCount() (count int) {
	for _, calls := range r.Calls {
		count += calls
	}
	return count
}

func (r *Result) progress() string {
	text := reply.Count(r.callCount(), "call")
	if r.Items > 0 {
		text += fmt.Sprintf(", %d of %s", r.ItemsDone, reply.Count(r.Items, "item"))
	}
	if len(r.Log) > 0 {
		text += ": " + reply.Plain(r.Log[len(r.Log)-1], 100)
	}
	return text
}

// Output is the value as a shell prints it: a string as it is, and anything else as JSON.
func (r *Result) Output() string {
	var text string
	if lenient.Unmarshal(r.Value, &text) == nil && r.Value.Kind() == '"' {
		return text
	}
	return string(r.Value)
}

// Text gives the value as JSON, in which a page's words cannot pass for a line of the reply, and then the Story.
func (r *Result) Text() string {
	value := string(r.Value)
	switch {
	case r.Path != "":
		value = "Saved the result to " + r.Path
	case value == "" && r.hasReturned:
		value = "The script returned nothing."
	case len(value) > reply.DefaultChars:
		value = reply.Clip(value, reply.DefaultChars) + "\nThe result is cut. Return less, or give filePath."
	}
	return reply.Lines(value, r.Story())
}

// Story says what the script did and logged.
func (r *Result) Story() string {
	lines := []string{r.describeCalls()}
	if r.FailedItems > 0 {
		lines = append(lines, fmt.Sprintf("%d of %s failed, and each has {error} for its result.", r.FailedItems, reply.Count(r.Items, "item")))
		lines = append(lines, r.failures...)
	}
	if r.ItemsDone < r.Items {
		lines = append(lines, fmt.Sprintf("browser.each had done %d of %s.", r.ItemsDone, reply.Count(r.Items, "item")))
	}
	if len(r.notes) > 0 {
		lines = append(lines, "The last notes of its calls, of which each result has its own in notes:")
		for _, note := range r.notes {
			lines = append(lines, "  "+reply.Plain(note, 200))
		}
	}
	if r.EarlierLines > 0 {
		lines = append(lines, reply.Count(r.EarlierLines, "earlier line")+" of the log left out.")
	}
	for _, line := range r.Log {
		lines = append(lines, "Logged: "+reply.Quote(line, lineChars))
	}
	return reply.Lines(lines...)
}

func (r *Result) describeCalls() string {
	if len(r.Calls) == 0 {
		return "It made no calls."
	}
	methods := slices.SortedFunc(maps.Keys(r.Calls), func(a, b string) int { return cmp.Or(r.Calls[b]-r.Calls[a], strings.Compare(a, b)) })
	for i, method := range methods {
		methods[i] = fmt.Sprintf("%d %s", r.Calls[method], reply.Plain(method, 40))
	}
	text := fmt.Sprintf("It made %s: %s.", reply.Count(r.callCount(), "call"), strings.Join(methods, ", "))
	if r.FailedCalls > 0 {
		text += fmt.Sprintf(" Of those, %d failed.", r.FailedCalls)
	}
	if !r.hasReturned {
		text += " Nothing that they did is undone. The last: " + strings.Join(r.lastCalls, ", ") + "."
	}
	return text
}

// Images are the last pictures that its calls gave.
func (r *Result) Images() []reply.Image { return r.images }

// Verdict is the worst of the verdicts of its calls. A call that threw is the script's own to judge.
func (r *Result) Verdict() reply.Verdict { return r.verdict }

// Partial marks a Result as worth showing when the script fails.
func (*Result) Partial() {}
