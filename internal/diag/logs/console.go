package logs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/page/sources"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	maxLine  = 2100
	maxFrame = 400
	// mappingShare is how much of a list's room is kept for what its stacks gain when they are mapped.
	mappingShare = 0.25
)

var levels = []wire.Level{wire.LevelDebug, wire.LevelLog, wire.LevelInfo, wire.LevelWarn, wire.LevelError}

// Line is a console entry, redacted.
type Line wire.Line

// NewLine redacts a line.
func NewLine(line wire.Line) Line {
	line.Text, line.Stack, line.Frame = redact.Text(line.Text), redact.Text(line.Stack), redact.URL(line.Frame)
	return Line(line)
}

func (l Line) pageNumber() int { return l.Page }

// String gives an error or a trace its whole stack, and other lines the place that they came from.
func (l Line) String() string {
	text := fmt.Sprintf("%s %s %s%s", clock(l.At), l.Level, reply.Quote(l.Text, maxLine), reply.Times(l.Count))
	if l.Frame != "" {
		text += " in frame " + reply.URL(l.Frame)
	}
	if l.Level != wire.LevelError && !l.IsTrace {
		return strings.TrimSpace(text + " " + reply.Plain(sources.Origin(l.Stack), maxFrame))
	}
	for frame := range strings.Lines(l.Stack) {
		text += "\n    " + reply.Plain(strings.TrimSpace(frame), maxFrame)
	}
	return text
}

// Brief is the line without its time, and with only the place that it came from.
func (l Line) Brief() string {
	place := sources.Origin(l.Stack)
	return strings.TrimSpace(fmt.Sprintf("%s %s%s %s", l.Level, reply.Quote(l.Text, 300), reply.Times(l.Count), reply.Plain(place, 200)))
}

// ConsoleFilter narrows a console. The zero value keeps every line.
type ConsoleFilter struct {
	// Level is the least severe level to keep.
	Level wire.Level
	// Unseen keeps the lines that came after the agent's last look.
	Unseen bool
}

// Console lists a log's lines.
func Console(log wire.Log, filter ConsoleFilter, view View) (List[Line], error) {
	var lines []Line
	for _, line := range log.Lines {
		if slices.Index(levels, line.Level) >= slices.Index(levels, filter.Level) && (!filter.Unseen || line.Order > log.Seen) {
			lines = append(lines, NewLine(line))
		}
	}
	ifEmpty := "Nothing was logged."
	if len(log.Lines) > 0 {
		ifEmpty = fmt.Sprintf("No line matches, out of %d.", len(log.Lines))
	}
	view.reserved = mappingShare
	list, err := newList(lines, log, view, "browser_get_console_logs", ifEmpty)
	if log.Busy {
		list.Gaps = append(list.Gaps, "The page is busy, and has not handed over its newest lines.")
	}
	if !view.Section {
		list.Gaps = append(list.Gaps, consoleGaps(log.Pages)...)
	}
	return list, err
}

// WithSources gives the lines that a list shows the project's own files and lines. No other line's map is fetched.
func WithSources(ctx context.Context, tab *browser.Tab, list List[Line]) List[Line] {
	shown := make([]*wire.Line, len(list.Items))
	for i := range list.Items {
		shown[i] = (*wire.Line)(&list.Items[i])
	}
	sources.MapStacks(ctx, tab, shown)
	for _, line := range shown {
		line.Stack = redact.Text(line.Stack)
	}
	return list
}

func consoleGaps(pages []wire.LogPage) (gaps []string) {
	for i, page := range pages {
		from := fmt.Sprintf("The log of %s is complete only from %s", reply.URL(page.URL), clock(page.HookedAt))
		switch {
		case page.HookedAt == 0:
		case page.Recovered:
			gaps = append(gaps, from+"; the lines before that are those that Chrome had kept.")
		case i == len(pages)-1:
			gaps = append(gaps, from+", when Offstage began to listen. "+
				"In advanced mode this call adds the earlier lines that Chrome kept; a reload logs them anew.")
		default:
			gaps = append(gaps, from+".")
		}
		if page.ForeignScripts && i == len(pages)-1 {
			gaps = append(gaps, `Chrome hides the errors of this page's scripts from other origins: they read "Script error.", `+
				"and rejections are missing. In advanced mode this call adds them.")
		}
		for _, frame := range page.LateFrames {
			gaps = append(gaps, fmt.Sprintf("The first lines of frame %s may be missing; after a reload they are not.", reply.URL(frame)))
		}
	}
	if dropped := sum(pages, func(page wire.LogPage) int { return page.DroppedLines }); dropped > 0 {
		gaps = append(gaps, reply.Count(dropped, "older line")+" did not fit in the log. Errors are dropped last.")
	}
	return gaps
}
