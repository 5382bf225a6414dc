package sources

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// framePattern reads V8's "at name (address:line:column)" and "at address:line:column". An address may hold brackets.
// https://v8.dev/docs/stack-trace-api#appendix%3A-stack-trace-format
var framePattern = regexp.MustCompile(`^(at (?:async |.*? \()??)([a-z][a-z-]*:/\S*):(\d{1,9}):(\d{1,9})(\)?)$`)

const inLibrary = " [a library's code, not mapped]"

// frame is a line of a stack. Its place is empty for native code and for an eval without a name.
type frame struct {
	text, before, after string
	place               wire.CodePlace
}

func parseStack(stack string, at float64) (frames []frame) {
	for line := range strings.Lines(stack) {
		f := frame{text: strings.TrimSpace(line)}
		if parts := framePattern.FindStringSubmatch(f.text); parts != nil {
			f.before, f.after, f.place = parts[1], parts[5], wire.CodePlace{URL: parts[2], At: at}
			f.place.Line, _ = strconv.Atoi(parts[3]) // The pattern admits only numbers that fit.
			f.place.Column, _ = strconv.Atoi(parts[4])
		}
		frames = append(frames, f)
	}
	return frames
}

// MapStacks rewrites the stacks of lines, in place, to name the project's own files.
func MapStacks(ctx context.Context, tab *browser.Tab, lines []*wire.Line) {
	stacks := make([][]frame, len(lines))
	var places []wire.CodePlace
	for i, line := range lines {
		stacks[i] = parseStack(line.Stack, line.At)
		for _, f := range stacks[i] {
			places = append(places, f.place)
		}
	}
	locations := Locate(ctx, tab, wire.MainFrame, places)
	for i, frames := range stacks {
		lines[i].Stack = writeStack(frames, locations[:len(frames)])
		locations = locations[len(frames):]
	}
}

// writeStack folds each run of library frames. A stack that has no others keeps its first.
func writeStack(frames []frame, locations []wire.Location) string {
	isFolded := make([]bool, len(frames))
	for i, f := range frames {
		isFolded[i] = locations[i].IsLibrary || f.place.URL == "" && i > 0 && locations[i-1].IsLibrary
	}
	if len(frames) > 0 && !slices.Contains(isFolded, false) {
		isFolded[0] = false
	}
	var lines []string
	folded, lastCaveat := 0, ""
	for i, f := range frames {
		if isFolded[i] {
			if folded++; i == len(frames)-1 || !isFolded[i+1] {
				lines, folded = append(lines, "… "+reply.Count(folded, "library frame")), 0
			}
			continue
		}
		switch found := locations[i]; {
		case f.place.URL == "":
			lines = append(lines, f.text)
		case found.File != "":
			lines = append(lines, fmt.Sprintf("%s%s:%d:%d%s", f.before, found.File, found.Line, found.Column, f.after))
		case found.IsLibrary:
			lines = append(lines, f.text+inLibrary)
		case Caveat(found) == lastCaveat:
			lines = append(lines, f.text+" [not mapped]")
		default:
			lastCaveat = Caveat(found)
			lines = append(lines, f.text+lastCaveat)
		}
	}
	return strings.Join(lines, "\n")
}

// Origin is the first frame of a mapped stack that is not a library's.
func Origin(stack string) string {
	for line := range strings.Lines(stack) {
		if strings.HasPrefix(line, "at ") && !strings.Contains(line, inLibrary) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
