package trace

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"offstage/internal/browser"
	"offstage/internal/lenient"
	"offstage/internal/redact"
)

var frameOfEvent = regexp.MustCompile(`"frame":"([0-9A-F]{32})"`)

// save writes Chrome's trace as a file that DevTools opens, and reports on it. frames are the tab's as the trace began.
// The file has no credentials, and no events of another tab's frames that share the page's process.
func save(ctx context.Context, recorded []byte, frames []browser.ProtocolFrame, secrets []string, to io.Writer, compress bool) (Report, error) {
	f := newFacts()
	if err := f.read(ctx, bytes.NewReader(recorded)); err != nil {
		return Report{}, err
	}
	finish := func() error { return nil }
	if compress {
		zipped, _ := gzip.NewWriterLevel(to, gzip.BestSpeed) // Only a wrong level fails.
		to, finish = zipped, zipped.Close
	}
	// A bufio.Writer keeps its first error.
	out, separator := bufio.NewWriterSize(to, 64<<10), `{"traceEvents":[`+"\n"
	write := func(event jsontext.Value) error {
		_, _ = out.WriteString(separator)
		separator = ",\n"
		_, err := out.Write(withoutCredentials(event, secrets))
		return err
	}
	for _, event := range f.browserEvents(frames) {
		raw, err := json.Marshal(event, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
		if err = errors.Join(err, write(raw)); err != nil {
			return Report{}, err
		}
		f.add(raw)
	}
	p := f.page()
	err := scan(bytes.NewReader(recorded), func(event jsontext.Value) error {
		if p.isAnotherTabs(event) {
			return nil
		}
		return write(event)
	})
	_, _ = out.WriteString("\n]}\n")
	return f.report(), errors.Join(err, out.Flush(), finish())
}

// browserEvents stands in for the browser's own process, which Chrome leaves out of an extension's trace. Without its
// events on which frame is the page, DevTools shows bare threads: no network, vitals or insights.
func (f *facts) browserEvents(frames []browser.ProtocolFrame) []map[string]any {
	type object = map[string]any
	top := frames[0].ID
	process := f.processOf(top)
	describe := func(id, parent, url string, process int) object {
		frame := object{
			"frame": id, "name": "", "url": url, "processId": process, "isOutermostMainFrame": id == top, "isInPrimaryMainFrame": id == top,
		}
		if parent != "" {
			frame["parent"] = parent
		}
		return frame
	}
	instant := func(name string, at micros, data object) object {
		return object{
			"name": name, "cat": "disabled-by-default-devtools.timeline", "ph": "I", "s": "t", "pid": 0, "tid": 0, "ts": at,
			"args": object{"data": data},
		}
	}

	var initial []object
	known := []string{}
	for _, frame := range frames {
		initial, known = append(initial, describe(frame.ID, frame.Parent, frame.URL, process)), append(known, frame.ID)
	}
	events := []object{instant(tracingStarted, f.first, object{"persistentIds": true, "frames": initial})}
	for _, e := range f.find(loadCommitted, always) {
		if d := e.Args.Data; d.ID == top || slices.Contains(known, d.Parent) {
			events, known = append(events, instant(frameCommitted, e.At, describe(d.ID, d.Parent, d.URL, e.Process))), append(known, d.ID)
		}
	}
	return events
}

// processOf finds the process that a frame began the trace in. One that did nothing is taken to be in the first.
func (f *facts) processOf(frame string) int {
	inFrame := func(e *event) bool { return e.frameID() == frame }
	isMain := func(e *event) bool { return e.Args.Name == rendererMain }
	for _, found := range [][]*event{f.find(layerTreeSet, inFrame), f.find(eventTiming, inFrame), f.find(loadCommitted, inFrame), f.find(threadName, isMain)} {
		if len(found) > 0 {
			return found[0].Process
		}
	}
	return 0
}

func (p page) isAnotherTabs(event []byte) bool {
	at := bytes.Index(event, []byte(`"frame":"`))
	if at < 0 {
		return false
	}
	frame := frameOfEvent.FindSubmatch(event[at:])
	if frame == nil || p.frames[string(frame[1])] {
		return false
	}
	var h head
	return json.Unmarshal(event, &h, lenient.Syntax) == nil && h.Process == p.ProcessID
}

// withoutCredentials looks only at events with an address, a header or a page's own words. The rest are most of a trace.
func withoutCredentials(event []byte, secrets []string) []byte {
	for _, sign := range []string{"://", `"headers"`, "blink.user_timing", "blink.console", `"message"`} {
		if bytes.Contains(event, []byte(sign)) {
			clean, _ := redact.JSON(string(event))
			return []byte(redact.KnownInJSON(clean, secrets))
		}
	}
	return event
}
