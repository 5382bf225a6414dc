package trace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/reply"
)

// The parts of an LCP. https://web.dev/articles/optimize-lcp
const (
	firstByte   = "time to first byte"
	loadDelay   = "resource load delay"
	loadTime    = "resource load time"
	renderDelay = "render delay"
)

// A span shorter than this is no cause of anything.
const notableMs = 250

// Breakdown is where an LCP's time went. Its spans add up to the LCP.
type Breakdown struct {
	Spans []Span `json:"spans,omitzero"`
	// Missing names the spans that were not measured, and says why.
	Missing string `json:"missing,omitzero"`
	Cause   string `json:"cause,omitzero"`
	Fix     string `json:"fix,omitzero"`
}

// Span is one part of a Breakdown.
type Span struct {
	Name string  `json:"name"`
	Ms   float64 `json:"ms"`
}

// Resource is a request that the page made.
type Resource struct {
	URL        string  `json:"url"`
	DurationMs float64 `json:"durationMs"`
	Bytes      int64   `json:"bytes"`

	sent, finished micros
}

func (r Resource) String() string { return fmt.Sprintf("%s (%s)", r.URL, reply.Size(r.Bytes)) }

// resource follows a request from its first hop to its end, and reports whether it has one.
func (p page) resource(sent *event) (Resource, bool) {
	isIt := func(e *event) bool { return e.Args.Data.RequestID == sent.Args.Data.RequestID }
	finish := p.latest(requestFinished, isIt)
	if finish == nil {
		return Resource{}, false
	}
	r := Resource{URL: reply.URL(sent.Args.Data.URL), Bytes: int64(finish.Args.Data.Bytes), sent: p.find(requestSent, isIt)[0].At}
	// The event is written when the main thread gets to it, which may be long after the last byte.
	r.finished = max(r.sent, cmp.Or(micros(finish.Args.Data.FinishTime*1e6), finish.At))
	r.DurationMs = (r.finished - r.sent).ms()
	return r, true
}

// blockers returns the requests that held up the first paint, slowest first. An async or deferred script is none.
func (p page) blockers() (blockers []Resource) {
	paint := p.paint(firstPaint)
	if paint == nil {
		return nil
	}
	status := map[string]string{}
	sent := p.find(requestSent, func(e *event) bool { return p.inTop(e) && e.At < paint.At })
	for _, e := range slices.Concat(sent, p.find(requestBlocks, p.inAnyFrame)) {
		status[e.Args.Data.RequestID] = cmp.Or(e.Args.Data.Blocking, status[e.Args.Data.RequestID])
	}
	for _, e := range sent {
		if id := e.Args.Data.RequestID; status[id] == "blocking" || status[id] == "in_body_parser_blocking" {
			delete(status, id)
			if r, ok := p.resource(e); ok && r.finished <= paint.At {
				blockers = append(blockers, r)
			}
		}
	}
	slices.SortStableFunc(blockers, func(a, b Resource) int { return cmp.Compare(b.DurationMs, a.DurationMs) })
	return blockers
}

// imageOf returns the address of the image that a paint showed, or "".
func (p page) imageOf(paint *event) string {
	image := p.latest(largestImage, func(e *event) bool { return p.inTop(e) && e.Args.Data.DOMNode == paint.Args.Data.Node })
	if image == nil || paint.Args.Data.Type != "image" {
		return ""
	}
	return image.Args.Data.ImageURL
}

func (p page) describeLargest(paint *event) string {
	if paint == nil {
		return ""
	}
	parts := []string{reply.Unbroken(paint.Args.Data.Type, 20)}
	if name := paint.Args.Data.NodeName; name != "" {
		parts = append(parts, "in element", reply.Quote(name, 100))
	}
	return strings.TrimSpace(strings.Join(append(parts, reply.URL(p.imageOf(paint))), " "))
}

func (p page) breakDown(paint *event, blockers []Resource, tasks []Task) *Breakdown {
	document := p.latest(requestAnswered, func(e *event) bool { return e.Args.Data.RequestID == p.load.Args.Data.NavigationID })
	if document == nil || document.Args.Data.Timing.RequestTime == 0 {
		return &Breakdown{Missing: "None of its four spans was measured: the trace has no timing for the document's request."}
	}
	b, reached := new(Breakdown), p.began
	span := func(name string, until micros) {
		until = min(max(until, reached), paint.At)
		b.Spans, reached = append(b.Spans, Span{name, (until - reached).ms()}), until
	}
	timing := document.Args.Data.Timing
	span(firstByte, micros(timing.RequestTime*1e6+cmp.Or(max(0, timing.HeadersStart), timing.HeadersEnd)*1e3))

	image, isKnown := p.imageRequest(paint)
	switch {
	case isKnown:
		span(loadDelay, image.sent)
		span(loadTime, image.finished)
	case paint.Args.Data.Type != "image":
		b.Missing = "Text has no resource to load, so it has no load delay or load time."
	default:
		b.Missing = "Resource load delay and load time were not measured, and count as render delay: " +
			"the trace holds no request for the image, which may be inline or cached."
	}
	renderFrom := reached
	span(renderDelay, paint.At)

	switch longest := slices.MaxFunc(b.Spans, func(a, b Span) int { return cmp.Compare(a.Ms, b.Ms) }); {
	case longest.Ms < notableMs:
	case longest.Name == firstByte:
		b.Cause = "the server was slow to send the document, and nothing could start before it."
		b.Fix = "cache the page or speed up its handler, and drop any redirects; no change inside the page will help."
	case longest.Name == loadDelay && paint.Args.Data.Loading == "lazy":
		b.Cause, b.Fix = "the image was discovered late, because it is loaded lazily.", `remove its loading="lazy".`
	case longest.Name == loadDelay && image.Bytes == 0:
		b.Cause, b.Fix = "the image came from the cache, so this load does not show what it costs.", "trace a cold load."
	case longest.Name == loadDelay:
		b.Cause = "the image was discovered late, not downloaded slowly."
		b.Fix = `put it in the first HTML as an <img> or a preload, with fetchpriority="high".`
	case longest.Name == loadTime:
		b.Cause = fmt.Sprintf("the image (%s) was slow to download.", reply.Size(image.Bytes))
		b.Fix = "serve it smaller (its displayed size, AVIF or WebP), or from a faster host."
	default:
		b.Cause, b.Fix = p.explainRenderDelay(renderFrom, paint.At, blockers, tasks)
	}
	return b
}

// imageRequest matches by a prefix, because Chrome cuts the address in a paint's event short.
func (p page) imageRequest(paint *event) (Resource, bool) {
	address := p.imageOf(paint)
	if !strings.HasPrefix(address, "http") {
		return Resource{}, false
	}
	sent := p.find(requestSent, func(e *event) bool {
		return p.inTop(e) && e.At < paint.At && strings.HasPrefix(e.Args.Data.URL, address)
	})
	if len(sent) == 0 {
		return Resource{}, false
	}
	return p.resource(sent[max(0, slices.IndexFunc(sent, func(e *event) bool { return e.Args.Data.URL == address }))])
}

// explainRenderDelay blames whichever of blocking requests and long tasks filled more of the delay, if either filled much.
func (p page) explainRenderDelay(from, to micros, blockers []Resource, tasks []Task) (cause, fix string) {
	overlap := func(start, end micros) micros { return max(0, min(end, to)-max(start, from)) }
	var blocker Resource
	var blocked, busy micros
	for _, r := range blockers {
		if held := overlap(r.sent, r.finished); held > blocked {
			blocker, blocked = r, held
		}
	}
	for _, task := range tasks {
		start := p.began + micros(task.AtMs*1000)
		busy += overlap(start, start+micros(task.DurationMs*1000))
	}
	switch {
	case max(blocked, busy) < (to-from)/3:
		return "the content was painted late, and neither a blocking request nor a long task accounts for that; a script, " +
				"a font or the rest of the HTML may have come late.",
			"send the content early in the HTML, and do not hide it until a script or font has loaded."
	case blocked >= busy:
		return "rendering was blocked by " + blocker.URL + ".", "make blocking scripts async or defer, " +
			"and inline the CSS that the first screen needs."
	}
	return "long tasks kept the main thread from painting.", "split or put off the scripts that run before the first paint."
}
