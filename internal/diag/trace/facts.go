package trace

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"strings"

	"offstage/internal/lenient"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// https://w3c.github.io/longtasks/
	longTask micros = 50_000
	// A script that ran for less explains no long task.
	longScript micros = 10_000
	// maxOfAKind bounds the memory that a trace of any size can take.
	maxOfAKind = 5000
	maxAddress = 1000

	rendererMain = "CrRendererMain"
)

// micros is a time on the trace's clock, or a duration.
type micros float64

func (m micros) ms() float64 { return float64(m) / 1000 }

// head is what every event has.
type head struct {
	Name     string `json:"name"`
	Phase    string `json:"ph"`
	At       micros `json:"ts"`
	Duration micros `json:"dur"`
	Process  int    `json:"pid"`
	Thread   int    `json:"tid"`
}

func (h head) end() micros { return h.At + h.Duration }

// event has the fields of all the events that are read. Chrome documents them only by their use in DevTools:
// https://github.com/ChromeDevTools/devtools-frontend/blob/main/front_end/models/trace/types/TraceEvents.ts
type event struct {
	head
	Args struct {
		Name  string `json:"name"`
		Frame string `json:"frame"`
		Data  data   `json:"data"`
	} `json:"args"`
}

type data struct {
	frame
	Frames []frame `json:"frames"`

	DocumentURL  string `json:"documentLoaderURL"`
	IsMainFrame  bool   `json:"isLoadingMainFrame"`
	NavigationID string `json:"navigationId"`

	Type     string `json:"type"`
	NodeName string `json:"nodeName"`
	Node     int    `json:"nodeId"`
	DOMNode  int    `json:"DOMNodeId"`
	ImageURL string `json:"imageUrl"`
	Loading  string `json:"loadingAttr"`

	Shift          float64 `json:"weighted_score_delta"`
	HadRecentInput bool    `json:"had_recent_input"`
	Shifted        []struct {
		Name string `json:"debug_name"`
	} `json:"impacted_nodes"`

	// An interaction's times are in milliseconds.
	Interaction     int     `json:"interactionId"`
	Latency         float64 `json:"duration"`
	InputAt         float64 `json:"timeStamp"`
	ProcessingStart float64 `json:"processingStart"`
	ProcessingEnd   float64 `json:"processingEnd"`

	Function string `json:"functionName"`
	Line     int    `json:"lineNumber"`
	Column   int    `json:"columnNumber"`

	RequestID string  `json:"requestId"`
	Blocking  string  `json:"renderBlocking"`
	Bytes     float64 `json:"encodedDataLength"`
	// FinishTime and RequestTime are in seconds, and the rest of Timing in milliseconds after RequestTime.
	FinishTime float64 `json:"finishTime"`
	Timing     struct {
		RequestTime  float64 `json:"requestTime"`
		HeadersStart float64 `json:"receiveHeadersStart"`
		HeadersEnd   float64 `json:"receiveHeadersEnd"`
	} `json:"timing"`
}

type frame struct {
	ID        string `json:"frame"`
	Parent    string `json:"parent"`
	URL       string `json:"url"`
	ProcessID int    `json:"processId"`
	// IsOutermost is false for a fenced frame, and IsPrimary for a prerendered page. Old traces have neither.
	IsOutermost *bool `json:"isOutermostMainFrame"`
	IsPrimary   *bool `json:"isInPrimaryMainFrame"`
}

func (f frame) isTop() bool {
	return f.Parent == "" && (f.IsOutermost == nil || *f.IsOutermost) && (f.IsPrimary == nil || *f.IsPrimary)
}

func (e *event) frameID() string { return cmp.Or(e.Args.Frame, e.Args.Data.ID) }

// The events that are read.
const (
	tracingStarted  = "TracingStartedInBrowser"
	frameCommitted  = "FrameCommittedInBrowser"
	loadCommitted   = "CommitLoad"
	layerTreeSet    = "SetLayerTreeId"
	threadName      = "thread_name"
	navigationStart = "navigationStart"
	firstPaint      = "firstContentfulPaint"
	largestPaint    = "largestContentfulPaint::Candidate"
	largestImage    = "LargestImagePaint::Candidate"
	layoutShift     = "LayoutShift"
	eventTiming     = "EventTiming"
	runTask         = "RunTask"
	functionCall    = "FunctionCall"
	evaluateScript  = "EvaluateScript"
	requestSent     = "ResourceSendRequest"
	requestBlocks   = "PreloadRenderBlockingStatusChange"
	requestAnswered = "ResourceReceiveResponse"
	requestFinished = "ResourceFinish"
)

// facts are the few events of a trace that its report needs. They come in no order.
type facts struct {
	events      map[string][]*event
	profiles    map[profileKey]*profile
	count       int
	first, last micros
	// overflowed names the kinds of event of which there were too many to keep.
	overflowed map[string]bool
}

func newFacts() *facts {
	return &facts{events: map[string][]*event{}, profiles: map[profileKey]*profile{}, overflowed: map[string]bool{}, first: math.MaxFloat64}
}

// add skips an event that it cannot read: a trace holds events of every shape, under names that anyone may choose.
func (f *facts) add(raw jsontext.Value) {
	var h head
	if json.Unmarshal(raw, &h, lenient.Syntax) != nil || h.Name == "" || h.Phase == "" {
		return
	}
	f.count++
	if h.At > 0 {
		f.first, f.last = min(f.first, h.At), max(f.last, h.end())
	}
	if h.Name == profileStarted || h.Name == profileChunk {
		f.addSamples(h, raw)
	}
	if !isRead(h) {
		return
	}
	if len(f.events[h.Name]) == maxOfAKind {
		f.overflowed[h.Name] = true
		return
	}
	e := new(event)
	if d := &e.Args.Data; json.Unmarshal(raw, e, lenient.Syntax) == nil && (h.Name != eventTiming || d.Interaction != 0) {
		d.URL, d.ImageURL, d.Shifted = shorten(d.URL), shorten(d.ImageURL), slices.Clone(d.Shifted[:min(1, len(d.Shifted))])
		f.events[h.Name] = append(f.events[h.Name], e)
	}
}

// read adds the events of a trace.
func (f *facts) read(ctx context.Context, trace io.Reader) error {
	return scan(trace, func(event jsontext.Value) error {
		f.add(event)
		return ctx.Err()
	})
}

func isRead(h head) bool {
	switch h.Name {
	case runTask:
		return h.Duration > longTask
	case functionCall, evaluateScript:
		return h.Duration > longScript
	case tracingStarted, frameCommitted, loadCommitted, layerTreeSet, threadName, navigationStart, firstPaint, largestPaint,
		largestImage, layoutShift, eventTiming, requestSent, requestBlocks, requestAnswered, requestFinished:
		return true
	}
	return false
}

func shorten(address string) string { return strings.Clone(address[:min(len(address), maxAddress)]) }

// find returns the events with that name that pass the test, earliest first.
func (f *facts) find(name string, test func(*event) bool) (found []*event) {
	for _, e := range f.events[name] {
		if test(e) {
			found = append(found, e)
		}
	}
	slices.SortStableFunc(found, func(a, b *event) int { return cmp.Compare(a.At, b.At) })
	return found
}

// latest is the last of find, or nil.
func (f *facts) latest(name string, test func(*event) bool) *event {
	if found := f.find(name, test); len(found) > 0 {
		return found[len(found)-1]
	}
	return nil
}

func always(*event) bool { return true }
