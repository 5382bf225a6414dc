package page

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

// askingPage gives a page ask(url, options), which resolves to the status and the body, or to "failed".
const askingPage = `<h1>App</h1><script>
	const ask = (url, options) => fetch(url, options).then(async (r) => r.status + " " + await r.text(), () => "failed");
</script>`

func TestMockScenarios(t *testing.T) {
	agent := rig.Open(t, askingPage)
	agent.Fails("browser_mock", args{"mocks": []args{{"urlPattern": "**", "scenario": "empty"}}}, "ADVANCED_MODE_REQUIRED")
	agent.OK("browser_advanced_mode", args{"enable": true})
	rig.ServeAs(agent.Site, "/api/slow", 200, "real")

	var mocks []args
	for _, scenario := range []string{"empty", "error", "unauthorized", "notFound", "malformed", "offline"} {
		mocks = append(mocks, args{"urlPattern": "**/api/" + scenario, "scenario": scenario})
	}
	agent.OK("browser_mock", args{"mocks": append(mocks,
		args{"urlPattern": "**/api/slow", "scenario": "slow", "delayMs": 300},
		args{"urlPattern": "**/api/text", "status": 418, "body": " {not json ü ", "headers": args{"X-Kind": "pot"}},
		args{"urlPattern": "**/api/object", "body": args{"items": []int{1}}},
		args{"urlPattern": "**/api/nothing", "status": 299},
		args{"urlPattern": "**/api/abort", "abort": true},
	)}, "11 mocks set")
	for path, want := range map[string]string{
		"empty": "200 []", "error": `500 {"error":"Internal Server Error"}`, "unauthorized": `401 {"error":"Unauthorized"}`,
		"notFound": `404 {"error":"Not Found"}`,
		"offline":  "failed", "abort": "failed", "text": "418  {not json ü ", "object": `200 {"items":[1]}`, "nothing": "299 ",
	} {
		agent.Page.Has(`ask("/api/`+path+`")`, want)
	}
	agent.Page.Has(`fetch("/api/malformed").then((r) => r.json()).catch((error) => error.name)`, "SyntaxError")
	agent.Page.Has(`fetch("/api/text").then((r) => r.headers.get("X-Kind"))`, "pot")
	agent.Page.Has(`(async (began) => [await ask("/api/slow"), performance.now() - began >= 300])(performance.now())`, []any{"200 real", true})
	agent.OK("browser_network_requests", args{"filter": "/api/"}, "/api/empty → 200", "from a mock", "/api/offline → failed (net::ERR_INTERNET_DISCONNECTED)")
	agent.OK("browser_get_network_request", args{"url": "/api/object"}, `{"items":[1]}`)
}

func TestMocksMatchInOrderAndKeepATally(t *testing.T) {
	agent := rig.Open(t, askingPage)
	var reached atomic.Int32
	agent.Site.Handle("/api/items", func(w http.ResponseWriter, _ *http.Request) {
		reached.Add(1)
		_, _ = w.Write([]byte("real"))
	})
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_mock", args{"mocks": []args{
		{"urlPattern": "**/api/items", "status": 503, "times": 1},
		{"urlPattern": "**/api/{items,other}", "body": "second", "times": 2},
		{"urlPattern": "**/api/search", "scenario": "empty"},
	}})
	for _, want := range []string{"503 ", "200 second", "200 second", "200 real"} {
		agent.Page.Has(`ask("/api/items")`, want)
	}
	agent.Page.Has(`ask("/api/search?q=hat").then((answer) => answer.slice(0, 3))`, "404")
	tally := agent.OK("browser_mock", nil, "The nearest was "+agent.Site.URL("/api/search?q=hat"), "Matched 2 requests",
		"Reached the real server:\n  GET "+agent.Site.URL("/api/items"))
	if !strings.HasPrefix(tally.Text, `Matched nothing: "**/api/search"`) {
		t.Fatal("the tally does not lead with the idle mock")
	}

	t.Log("The page's own document is never mocked, and another origin's mock passes CORS.")
	agent.OK("browser_mock", args{"mocks": []args{{"urlPattern": "**/", "body": "mocked", "headers": args{"X-Total": "7"}}}, "blockUnmatched": true})
	agent.OK("browser_navigate", args{"action": "reload"}, `heading "App"`)
	agent.Page.Has(`fetch("`+agent.Site.OtherURL("/")+`", {method: "PUT", credentials: "include", headers: {"X-Custom": "1"}})
		.then(async (r) => [await r.text(), r.headers.get("X-Total")])`, []string{"mocked", "7"})
	agent.Page.Has(`ask("/api/items")`, "failed")
	agent.OK("browser_mock", args{"clear": true}, "Matched 1 request:", "Blocked, as unmatched:\n  GET "+agent.Site.URL("/api/items"), "cleared")
	if reached.Load() != 1 {
		t.Fatalf("the server got %d requests, not 1", reached.Load())
	}
	agent.Page.Has(`ask("/api/items")`, "200 real")

	agent.OK("browser_mock", args{"mocks": []args{{"urlPattern": "**/old", "status": 302, "headers": args{"Location": "/api/items"}}}})
	agent.Page.Has(`ask("/old")`, "200 real")
	agent.OK("browser_network_requests", args{"filter": "/old"}, "→ 302", "from a mock")

	agent.OK("browser_mock", args{"blockUnmatched": true})
	agent.OK("browser_advanced_mode", args{"enable": false})
	agent.Page.Has(`ask("/api/items")`, "200 real")
	agent.OK("browser_mock", nil, "has no mocks")
}

func TestMocksFollowATabIntoItsScratchTabs(t *testing.T) {
	agent := rig.Open(t, `<h1>App</h1><script>fetch("/api/name").then((r) => r.text()).then(hit)</script>`)
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_mock", args{"mocks": []args{{"urlPattern": "**/api/name", "body": "mocked"}}})
	agent.OK("browser_screenshot", args{"viewport": "400x600"})
	agent.Site.WasHit("404 page not found\n", "mocked")
	agent.OK("browser_mock", nil, "Matched 1 request")
}
