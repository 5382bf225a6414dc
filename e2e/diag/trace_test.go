package diag

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
)

// planted is the size of each planted delay: far above what a busy machine adds to the other spans.
const planted = 1500 * time.Millisecond

// witness has the web-vitals library report on the same load, into window.vitals.
const witness = `<script>
	window.vitals = {};
	for (const on of [webVitals.onLCP, webVitals.onFCP, webVitals.onCLS, webVitals.onINP]) {
		on(({name, value}) => vitals[name] = value, {reportAllChanges: true, durationThreshold: 16});
	}
	function spin(ms) { for (const end = performance.now() + ms; performance.now() < end;); }
</script>`

// photo is noise, because Chrome does not count a picture with too little in it as content.
func photo(t *testing.T) []byte {
	pixels := image.NewGray(image.Rect(0, 0, 500, 400))
	_, _ = rand.NewChaCha8([32]byte{}).Read(pixels.Pix)
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, pixels); err != nil {
		t.Fatal(err)
	}
	return encoded.Bytes()
}

// serveSlowly sends the first half of a body after one delay, and the rest after another.
func serveSlowly(site *rig.Site, path, kind string, body []byte, before, between time.Duration) {
	site.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", kind)
		w.Header().Set("Cache-Control", "no-store")
		time.Sleep(before)
		_, _ = w.Write(body[:len(body)/2])
		w.(http.Flusher).Flush()
		time.Sleep(between)
		_, _ = w.Write(body[len(body)/2:])
	})
}

// agreesWithWebVitals holds the reply to the library's figures: within 5% or 20 ms, and for CLS 0.01.
func agreesWithWebVitals(t *testing.T, page *rig.Page, reply rig.Reply, names ...string) {
	t.Helper()
	for _, name := range names {
		page.Until("vitals." + name + " !== undefined")
		theirs := page.Eval("vitals." + name).(float64)
		ours, _ := strconv.ParseFloat(reply.Match(`(?m)^`+name+` ([\d.]+)`), 64)
		room := max(20, theirs*0.05)
		if name == "CLS" {
			room = 0.01
		}
		t.Logf("%s: ours %v, web-vitals %.3f", name, ours, theirs)
		if math.Abs(ours-theirs) > room {
			t.Errorf("%s is %v, and web-vitals says %v", name, ours, theirs)
		}
	}
}

// A browser records one trace at a time, so these take turns in one of their own.
// It runs before the package's other tests, whose load would be in its traces.
func TestTracesNameThePlantedCause(t *testing.T) {
	person := rig.NewPerson(t)
	library := rig.ReadFile(t, rig.Module("web-vitals/dist/web-vitals.iife.js"))
	head := "<!doctype html><script>" + library + "</script>" + witness
	picture := photo(t)
	// The tab first opens a blank page at the same address, so that each planted delay is waited for only once.
	begin := func(t *testing.T, html string, delay time.Duration) *rig.Agent {
		agent := person.Agent(t, "--lease-ms=0")
		agent.Visit("<h1>Before</h1>")
		serveSlowly(agent.Site, "/", "text/html", []byte(head+html), delay, 0)
		serveSlowly(agent.Site, "/photo.png", "image/png", picture, 0, 0)
		serveSlowly(agent.Site, "/heavy.png", "image/png", picture, 0, planted)
		serveSlowly(agent.Site, "/blocking.js", "text/javascript", []byte("// Nothing."), planted, 0)
		serveSlowly(agent.Site, "/async.js", "text/javascript", []byte("// Nothing."), 0, 0)
		return agent
	}
	load := args{"action": "start", "reload": true, "autoStop": true}

	for _, c := range []struct {
		name, html string
		delay      time.Duration
		says       []string
	}{
		{"slow server", `<h1>Late news</h1>`, planted, []string{"Cause: the server was slow", "Text has no resource to load", "INP not measured"}},
		{"late image", `<h1>Shop</h1><script>
			fetch("/blocking.js").then(() => document.body.append(Object.assign(new Image(), {src: "/photo.png"})));
		</script>`, 0, []string{"Cause: the image was discovered late", "/photo.png"}},
		{"heavy image", `<h1>Shop</h1><img src="/heavy.png" width="500" height="400">`, 0, []string{"Cause: the image (20", "was slow to download"}},
		{"blocking script", `<script async src="/async.js"></script><script src="/blocking.js"></script><img src="/photo.png">`, 0,
			[]string{"Cause: rendering was blocked by", "1 render-blocking request:", "/blocking.js"}},
		{"long task", `<script>spin(1500)</script><h1>Computed</h1>`, 0, []string{"Cause: long tasks", "long task", `: "spin" at http`}},
		{"layout shift", `<div id="advert" style="height: 1px"></div><p style="height: 500px; background: teal">Story</p><script>
			new PerformanceObserver(() => setTimeout(() => advert.style.height = "400px", 100)).observe({type: "paint"});
		</script>`, 0, []string{"(poor): 1 layout shift", `which moved "P`}},
	} {
		t.Run(c.name, func(t *testing.T) {
			agent := begin(t, c.html, c.delay)
			agent.Page.Has("document.hidden", true)
			reply := agent.OK("browser_perf_trace", load, c.says...).Omits("/async.js")
			agreesWithWebVitals(t, agent.Page, reply, "LCP", "FCP", "CLS")
			rig.Eventually(t, "the debugger to go with the trace", func() bool { return !agent.Page.IsDebugged() })
		})
	}

	t.Run("a script that calls its own slow function", func(t *testing.T) {
		agent := begin(t, `<script src="/crunch.js"></script><h1>Computed</h1>`, 0)
		serveSlowly(agent.Site, "/crunch.js", "text/javascript",
			[]byte("function crunch() { for (const end = Date.now() + 600; Date.now() < end; ); } crunch()"), 0, 0)
		agent.OK("browser_perf_trace", load, `"crunch" at `+agent.Site.URL("/crunch.js:1 [not mapped: no source map]\n"))
	})

	t.Run("slow handler", func(t *testing.T) {
		agent := begin(t, `<button id="sort">Sort</button><script>sort.onclick = function sortRows() { spin(600); sort.after("Sorted") }</script>`, 0)
		agent.OK("browser_advanced_mode", args{"enable": true})
		agent.OK("browser_navigate", args{"action": "reload"})
		agent.OK("browser_perf_trace", args{"action": "start"}, "Tracing tab")
		agent.OK("browser_click", args{"target": "#sort"})
		agent.Page.Until("vitals.INP >= 600")
		reply := agent.OK("browser_perf_trace", args{"action": "stop"}, "(poor): a click", `"sortRows" at `+agent.Site.URL("/"), "LCP not measured")
		agreesWithWebVitals(t, agent.Page, reply, "INP")
	})

	t.Run("in advanced mode", func(t *testing.T) {
		agent := begin(t, `<img src="/heavy.png">`, 0)
		agent.OK("browser_issues", nil, "No issues found")
		agent.OK("browser_advanced_mode", args{"enable": true})
		agent.OK("browser_perf_trace", args{"action": "start", "reload": true, "autoStop": true, "filePath": "./load.json.gz"}, "was slow to download")
		agent.OK("browser_network_requests", args{"resourceTypes": "image"}, "/heavy.png → 200 [image, 20")
		agent.OK("browser_perf_trace", args{"action": "start"})
		agent.OK("browser_advanced_mode", args{"enable": false})
		agent.Fails("browser_perf_trace", args{"action": "stop"}, "DEBUGGER_UNAVAILABLE", "was lost")
		agent.OK("browser_perf_trace", args{"action": "analyze", "filePath": "./load.json.gz"}, "was slow to download")
	})

	t.Run("the file", func(t *testing.T) {
		const secret = "PLANTED0123456789secret"
		agent := begin(t, `<img src="/photo.png?token=`+secret+`"><script>fetch("/keys").then((r) => r.text())</script>`, 0)
		rig.ServeAs(agent.Site, "/keys", 200, "", "X-Api-Key", secret, "Set-Cookie", "traced="+secret)
		agent.Fails("browser_perf_trace", args{"action": "start", "reload": true, "filePath": "/nowhere/trace.json"}, "POLICY_DENIED")
		agent.Fails("browser_perf_trace", args{"action": "stop"}, "NOT_FOUND")
		agent.Page.Has("document.body.innerText", "Before")

		agent.OK("browser_perf_trace", args{"action": "start", "reload": true, "filePath": "./trace.json"})
		agent.Fails("browser_perf_trace", args{"action": "start"}, "BAD_ARGS", "already")
		other := begin(t, "", 0)
		other.Fails("browser_perf_trace", args{"action": "start"}, "DEBUGGER_UNAVAILABLE", "one trace at a time")
		other.OK("browser_navigate", args{"url": other.Site.URL("/async.js?another-tabs-business")})
		agent.Page.Until("vitals.LCP")
		agent.Fails("browser_perf_trace", args{"action": "stop", "filePath": "/nowhere/trace.json"}, "POLICY_DENIED")
		recorded := agent.OK("browser_perf_trace", args{"action": "stop"}, "/photo.png?token=REDACTED").Omits(secret)

		path := filepath.Join(agent.Dir, "trace.json")
		for _, private := range []string{secret, "another-tabs-business"} {
			if strings.Contains(rig.ReadFile(t, path), private) {
				t.Errorf("the file holds %s", private)
			}
		}
		browserless := rig.Connect(t, rig.Command(t.TempDir(), "--browser=live", "--allow-dir", agent.Dir))
		recorded.Text = strings.ReplaceAll(recorded.Text, "[not mapped: no source map]", "[not mapped: the trace was read from a file]")
		recorded.Says(browserless.OK("browser_perf_trace", args{"action": "analyze", "filePath": path}).Text)
	})
	t.Run("for an SEO audit", func(t *testing.T) {
		audit := begin(t, "<h1>Fresh fruit</h1>", 0).OK("audit_seo", args{"performance": true}, "CLS 0.000 (good)", "not from visitors")
		audit.Omits("Not covered").Match(`LCP (\d+) ms`)
	})
	person.Page(t).Has(`noticed.filter((type) => type !== "resize")`, []string{})
}

func TestMemoryTellsALeakFromASteadyPage(t *testing.T) {
	t.Parallel()
	// In the shared browser, other tests' pages are on the same site, and so may use the same heap.
	agent := rig.NewPerson(t).Agent(t)
	agent.Visit(`<h1>App</h1>`)
	watch := args{"action": "memory", "durationMs": 2000}
	agent.OK("browser_perf_trace", watch).Omits("is rising")

	agent.Page.Eval(`window.kept = []; setInterval(() => kept.push(new Array(125000).fill(0.5)), 100)`)
	agent.OK("browser_perf_trace", watch, "heap is rising", "no proof of a leak")
	agent.Fails("browser_perf_trace", args{"action": "memory", "durationMs": 60000}, "BAD_ARGS", "1000 to 30000")
	if agent.Page.IsDebugged() {
		t.Fatal("watching the heap took the debugger")
	}
}

func TestFieldDataIsOfferedOnlyWithAKey(t *testing.T) {
	t.Parallel()
	service := rig.NewSite(t)
	rig.ServeAs(service, "/crux", 200, `{"record": {"metrics": {"largest_contentful_paint": {"percentiles": {"p75": 4200}}}}}`)
	question := args{"url": "https://shop.example/cart"}
	for _, key := range []string{"", "a-key"} {
		agent := rig.Connect(t, rig.Command(t.TempDir(), "--browser=live", "--crux-endpoint", service.URL("/crux"), "--crux-key", key))
		listed, err := agent.Session.ListTools(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		isListed := slices.ContainsFunc(listed.Tools, func(tool *mcp.Tool) bool { return tool.Name == "browser_perf_field_data" })
		prompt, err := agent.Session.GetPrompt(t.Context(),
			&mcp.GetPromptParams{Name: "slow_page", Arguments: map[string]string{"url": "https://shop.example/"}})
		if err != nil {
			t.Fatal(err)
		}
		text := prompt.Messages[0].Content.(*mcp.TextContent).Text
		if want := key != ""; isListed != want || strings.Contains(text, "browser_perf_field_data") != want ||
			!strings.Contains(text, "https://shop.example/") {
			t.Fatalf("with the key %q, listed is %v and the prompt is\n%s", key, isListed, text)
		}
		if isListed {
			agent.OK("browser_perf_field_data", question, "LCP 4200 ms (poor)", "INP not measured")
		}
	}
}
