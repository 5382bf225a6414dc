// Package trace records Chrome's performance traces and says what made a page slow. A trace of any size is read as a
// stream, once, and what it cannot show is named as not measured.
package trace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/diag/vitals"
	"offstage/internal/fault"
	"offstage/internal/reply"
)

// shown is how many long tasks and blocking requests the text lists.
const shown = 5

var developmentFile = regexp.MustCompile(`/@vite/client|/@react-refresh|/_next/static/(development|chunks/(webpack|main-app)\.js)|` +
	`hmr-client|next-devtools|webpack[-_](hmr|dev-server)|\.hot-update\.|\.development\.js`)

// Report is what a trace says of the last page in it. Its times count from that page's navigation, if it holds one.
type Report struct {
	URL        string         `json:"url"`
	DurationMs float64        `json:"durationMs"`
	Vitals     []vitals.Vital `json:"vitals"`
	Breakdown  *Breakdown     `json:"breakdown,omitzero"`
	Blockers   []Resource     `json:"renderBlocking,omitzero"`
	LongTasks  []Task         `json:"longTasks,omitzero"`
	Gaps       []string       `json:"gaps,omitzero"`
	// IsDevelopment is set if the page loaded a dev server's client or a library's development build.
	IsDevelopment bool `json:"developmentBuild,omitzero"`
	// Path is where a new trace was saved.
	Path string `json:"path,omitzero"`
}

// Analyze reads a trace. name is what to call it in an error.
func Analyze(ctx context.Context, r io.Reader, name string) (Report, error) {
	f := newFacts()
	err := f.read(ctx, r)
	isCut := errors.Is(err, errCutShort)
	if f.count == 0 && (err == nil || isCut) {
		err, isCut = errNoEvents, false
	}
	switch {
	case ctx.Err() != nil:
		return Report{}, ctx.Err()
	case err != nil && !isCut:
		return Report{}, fault.New(fault.BadArgs, "%q is not a trace: %v. "+
			"Give a .json or .json.gz from browser_perf_trace or from DevTools' Performance panel.", name, notJSON(err))
	}
	report := f.report()
	// Nothing in a file shows whether today's maps are those of the code that ran, and a wrong line would look right.
	leaveUnmapped(report.LongTasks, "the trace was read from a file")
	if isCut {
		report.Gaps = append(report.Gaps, "The file is cut short, so anything above may be missing or too low.")
	}
	return report, nil
}

func (f *facts) report() Report {
	p := f.page()
	r := Report{URL: reply.URL(p.URL), DurationMs: max(0, f.last-p.began).ms(), Blockers: p.blockers(), LongTasks: p.longTasks()}
	largest := p.paint(largestPaint)
	r.Vitals = []vitals.Vital{
		p.paintVital(vitals.LCP, largest, p.describeLargest(largest)), p.paintVital(vitals.FCP, p.paint(firstPaint), ""), p.cls(), p.inp(),
	}
	if largest != nil {
		r.Breakdown = p.breakDown(largest, r.Blockers, r.LongTasks)
	}
	if p.mainThread() == nil {
		r.Gaps = append(r.Gaps, "Long tasks were not measured: the trace does not name the page's main thread.")
	} else if len(r.LongTasks) == 0 {
		r.Gaps = append(r.Gaps, "No long tasks.")
	}
	if r.IsDevelopment = p.isDevelopment(); r.IsDevelopment {
		r.Gaps = append(r.Gaps, "This is a development build, whose scripts are unbundled or unminified. "+
			"Trace a production build for figures that visitors get.")
	}
	delete(f.overflowed, layerTreeSet) // Only the first is of use.
	if len(f.overflowed) > 0 {
		r.Gaps = append(r.Gaps, fmt.Sprintf("Only the first %d events were read of each of: %s.", maxOfAKind,
			strings.Join(slices.Sorted(maps.Keys(f.overflowed)), ", ")))
	}
	return r
}

func (p page) isDevelopment() bool {
	return p.latest(requestSent, func(e *event) bool { return p.inTop(e) && developmentFile.MatchString(e.Args.Data.URL) }) != nil
}

// Text gives the vitals, then their causes.
func (r Report) Text() string {
	lines := []string{strings.TrimSuffix(fmt.Sprintf("Trace of %.1f s on %s", r.DurationMs/1000, r.URL), " on ")}
	for _, vital := range r.Vitals {
		lines = append(lines, vital.String())
	}
	lines = append(lines, r.Breakdown.lines()...)
	lines = append(lines, listed(r.Blockers, "render-blocking request", func(b Resource) string { return fmt.Sprintf("%.0f ms %s", b.DurationMs, b) })...)
	lines = append(lines, listed(r.LongTasks, "long task", func(t Task) string {
		return strings.TrimSuffix(fmt.Sprintf("%.0f ms at %.0f ms: %s", t.DurationMs, t.AtMs, t.Script), ": ")
	})...)
	lines = append(lines, r.Gaps...)
	if r.Path != "" {
		lines = append(lines, "Saved to "+r.Path)
	}
	return reply.Lines(lines...)
}

func (b *Breakdown) lines() []string {
	if b == nil {
		return nil
	}
	lines, total := []string{"LCP breakdown:"}, 0.0
	for _, span := range b.Spans {
		total += span.Ms
	}
	for _, span := range b.Spans {
		lines = append(lines, fmt.Sprintf("  %s %.0f ms (%.0f%%)", span.Name, span.Ms, 100*span.Ms/max(total, 1)))
	}
	if b.Missing != "" {
		lines = append(lines, "  "+b.Missing)
	}
	if b.Cause != "" {
		lines = append(lines, "Cause: "+b.Cause, "Fix: "+b.Fix)
	} else if len(b.Spans) > 0 {
		lines = append(lines, "No span is long enough to need a fix.")
	}
	return lines
}

// listed shows the first few of a list that is longest first.
func listed[T any](items []T, noun string, show func(T) string) []string {
	if len(items) == 0 {
		return nil
	}
	lines := []string{reply.Count(len(items), noun) + ":"}
	if len(items) > shown {
		lines[0] = fmt.Sprintf("%s, the longest %d:", reply.Count(len(items), noun), shown)
	}
	for _, item := range items[:min(shown, len(items))] {
		lines = append(lines, "  "+show(item))
	}
	return lines
}
