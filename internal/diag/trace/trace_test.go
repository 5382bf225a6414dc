package trace

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"offstage/internal/browser"
	"offstage/internal/fault"
)

// shop is a trace from Chromium 156 in the shape of a DevTools export, less the events that are not read.
func shop(t testing.TB) string {
	data, err := os.ReadFile("testdata/shop.json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func eventsOf(trace string) []string {
	lines := strings.Split(trace, "\n")
	events := lines[1 : len(lines)-2]
	for i := range events {
		events[i] = strings.TrimSuffix(events[i], ",")
	}
	return events
}

func array(events ...string) string { return "[" + strings.Join(events, ",\n") + "]" }

func analyze(t *testing.T, trace string, says ...string) string {
	t.Helper()
	report, err := Analyze(t.Context(), iotest.HalfReader(strings.NewReader(trace)), "trace.json")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range says {
		if !strings.Contains(report.Text(), text) {
			t.Errorf("the report does not say: %s\n%s", text, report.Text())
		}
	}
	return report.Text()
}

func zip(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

// The figures are those that DevTools' own trace engine gives for the whole trace.
func TestARealTrace(t *testing.T) {
	analyze(t, shop(t), `LCP 1175 ms (good): image in element "IMG`, "/hero.bmp", "CLS 0.133 (needs improvement)",
		"INP 262 ms (needs improvement): a click",
		"time to first byte 214 ms", "resource load delay 17 ms", "resource load time 918 ms", "render delay 26 ms",
		"Cause: the image (360.2 kB) was slow", "1 render-blocking request:\n  315 ms", "/app.css", `252 ms at 3228 ms: "sortRows"`)
}

func TestEveryFormOfATraceReadsAlike(t *testing.T) {
	clean := shop(t)
	want, events := analyze(t, clean), eventsOf(clean)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	forms := map[string]string{
		"an array": array(events...), "gzipped": zip(clean), "a BOM": "\ufeff" + clean, "a gzipped BOM": zip("\ufeff" + clean), "UTF-16": wide,
		"CRLF":          strings.ReplaceAll(clean, "\n", "\r\n"),
		"metadata last": `{"traceEvents":` + array(events...) + `,"metadata":{"traceEvents":1}}`,
		"odd events":    array(append([]string{`7`, `{}`, `{"name":"LayoutShift","ph":"I","args":{"data":"text"}}`}, events...)...),
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 20 {
		random.Shuffle(len(events), func(a, b int) { events[a], events[b] = events[b], events[a] })
		forms[fmt.Sprint("shuffle ", i)] = array(events...)
	}
	for name, form := range forms {
		if got := analyze(t, form); got != want {
			t.Errorf("%s gave\n%s\nnot\n%s", name, got, want)
		}
	}
}

func TestACutTraceIsRefusedOrSaysSo(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, whole := range []string{shop(t), zip(shop(t))} {
		for range 100 {
			cut := whole[:random.IntN(len(whole)-30)]
			report, err := Analyze(t.Context(), strings.NewReader(cut), "cut.json")
			if !fault.Is(err, fault.BadArgs) && !strings.Contains(report.Text(), "cut short") {
				t.Fatalf("%d of %d bytes gave %v\n%s", len(cut), len(whole), err, report.Text())
			}
		}
	}
}

func TestWhatIsNoTraceIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"": "empty", "<html>": "not JSON from byte 0", `{"log": {}}`: "no trace events", "[]": "no trace events",
		`[{"name": "Ada"}]`: "no trace events", "12": "no trace events",
	} {
		if _, err := Analyze(t.Context(), strings.NewReader(text), "x.json"); !fault.Is(err, fault.BadArgs) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestWhatWasNotMeasuredIsNamed(t *testing.T) {
	for without, says := range map[string]string{
		navigationStart: "LCP not measured: the trace holds no page load",
		firstPaint:      "FCP not measured: the page painted no content",
		requestAnswered: "None of its four spans was measured",
		requestFinished: "Resource load delay and load time were not measured",
		eventTiming:     "INP not measured",
		threadName:      "Long tasks were not measured",
	} {
		analyze(t, strings.ReplaceAll(shop(t), `"`+without+`"`, `"Other"`), says)
	}
}

const (
	topFrame = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"
	stranger = "BBBBBBBBBBBBBBBBBBBBBBBBBBBBBBBB"
)

// at makes an event of the frame, some milliseconds after the first second.
func at(ms int, name, frame, data string) string {
	return fmt.Sprintf(`{"name":%q,"ph":"I","pid":1,"tid":1,"ts":%d,"args":{"frame":%q,"data":{%s}}}`, name, (1000+ms)*1000, frame, data)
}

func load(ms int) string {
	return at(ms, navigationStart, topFrame, `"isLoadingMainFrame":true,"documentLoaderURL":"https://shop.example/"`)
}

func TestCLSIsTheWorstWindowOfTheLastPage(t *testing.T) {
	shift := func(ms int) string { return at(ms, layoutShift, topFrame, `"weighted_score_delta":0.1`) }
	for want, events := range map[string][]string{
		"CLS 0.200": {shift(100), shift(1000), shift(2000)},
		"CLS 0.600": {shift(100), shift(1000), shift(1900), shift(2800), shift(3700), shift(4600), shift(5500)},
		"CLS 0.100": {shift(100), shift(200), load(300), shift(400)},
		"CLS 0.000": {
			at(100, layoutShift, topFrame, `"weighted_score_delta":0.5,"had_recent_input":true`),
			at(100, layoutShift, stranger, `"weighted_score_delta":0.5`),
		},
	} {
		analyze(t, array(append(events, load(0))...), want)
	}
}

func TestINPPassesOverOneOutlierInFifty(t *testing.T) {
	for count, want := range map[int]string{49: "INP 490 ms", 50: "INP 490 ms", 100: "INP 980 ms"} {
		events := []string{load(0)}
		for i := 1; i <= count; i++ {
			for _, latency := range []int{8, 10 * i} {
				events = append(events, at(i, eventTiming, topFrame, fmt.Sprintf(`"interactionId":%d,"duration":%d`, i, latency)))
			}
		}
		analyze(t, array(events...), want)
	}
}

func TestASavedTraceNamesItsPageAndHoldsNothingPrivate(t *testing.T) {
	recorded := zip(array(
		at(0, layerTreeSet, topFrame, ""),
		at(1, requestAnswered, topFrame, `"headers":[{"name":"X-Api-Key","value":"s3cr3t"},{"name":"Server","value":"kept"}]`),
		at(2, requestSent, topFrame, `"url":"https://shop.example/?token=s3cr3t"`),
		at(3, requestSent, stranger, `"url":"https://shop.example/the-persons-tab"`),
	))
	var file strings.Builder
	report, err := save(t.Context(), []byte(recorded), []browser.ProtocolFrame{{ID: topFrame, URL: "https://shop.example/?sid=s3cr3t"}}, nil, &file, false)
	if text := file.String(); err != nil || strings.Contains(text, "s3cr3t") || strings.Contains(text, "persons") || !strings.Contains(text, "kept") {
		t.Fatalf("%v\n%s", err, text)
	}
	analyze(t, file.String(), report.Text(), "on https://shop.example/?sid=REDACTED")
}

// endless repeats a block of events up to a size, and notes how much the heap holds as it ends.
type endless struct {
	block, rest []byte
	left        int
	held        uint64
}

func (e *endless) Read(into []byte) (int, error) {
	if len(e.rest) == 0 && e.left <= 0 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		e.held = stats.HeapAlloc
		return 0, io.EOF
	}
	if len(e.rest) == 0 {
		e.rest, e.left = e.block, e.left-len(e.block)
	}
	n := copy(into, e.rest)
	e.rest = e.rest[n:]
	return n, nil
}

// This is the worst case: every event is of a kind that is kept. The collector lets the heap grow to twice what is held.
func BenchmarkA200MBTrace(b *testing.B) {
	const size = 200 << 20
	b.SetBytes(size)
	for b.Loop() {
		events := &endless{block: []byte(strings.Join(eventsOf(shop(b)), ",") + ","), left: size}
		if _, err := Analyze(b.Context(), io.MultiReader(strings.NewReader("["), events, strings.NewReader("{}]")), "big"); err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(events.held)/1e6, "MB-held")
		if 2*events.held > 150e6 {
			b.Errorf("the heap held %d bytes", events.held)
		}
	}
}

func TestMemoryIsBoundedWhateverTheTrace(t *testing.T) {
	events := []string{load(0)}
	for range maxOfAKind + 1 {
		events = append(events, at(1, requestSent, topFrame, ""))
	}
	analyze(t, array(events...), "Only the first 5000 events were read of each of: ResourceSendRequest")
}
