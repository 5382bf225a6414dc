package page

import (
	"fmt"
	"image"
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// echoed asks the server, from the page, what a request's header was.
func echoed(agent *rig.Agent, header string) string {
	agent.Site.Handle("/echo", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprint(w, r.Header.Get(r.URL.RawQuery))
	})
	return fmt.Sprintf(`fetch("/echo?%s").then((response) => response.text())`, header)
}

func TestEachOptionIsEmulatedAndCleared(t *testing.T) {
	agent := rig.Open(t, rig.ResponsivePage)
	agent.Fails("browser_emulate", args{"colorScheme": "dark"}, "ADVANCED_MODE_REQUIRED")
	agent.OK("browser_advanced_mode", args{"enable": true})
	media := func(query string) string { return fmt.Sprintf("matchMedia(%q).matches", query) }
	options := []struct {
		name       string
		value      any
		expression string
		want       string
	}{
		{"viewport", "390x600@2", "[" + media("(width: 390px)") + ", innerHeight, devicePixelRatio]", "[true,600,2]"},
		{"userAgent", "Probe/1", "Promise.all([navigator.userAgent, " + echoed(agent, "User-Agent") + "])", `["Probe/1","Probe/1"]`},
		{"headers", args{"x-token": "hunter2"}, echoed(agent, "X-Token"), `"hunter2"`},
		{"locale", "de-DE", "Promise.all([navigator.language, 1234.5.toLocaleString(), " + echoed(agent, "Accept-Language") + "])",
			`["de-DE","1.234,5","de-DE,de;q=0.9"]`},
		{"timezone", "Asia/Tokyo", "new Date(0).getHours()", "9"},
		{"geolocation", "48.858,2.294", `navigator.permissions.query({name: "geolocation"}).then(({state}) => state === "granted" &&
			new Promise((resolve) => navigator.geolocation.getCurrentPosition(({coords}) => resolve([coords.latitude, coords.longitude]))))`, "[48.858,2.294]"},
		{"colorScheme", "dark", media("(prefers-color-scheme: dark)"), "true"},
		{"reducedMotion", "reduce", media("(prefers-reduced-motion: reduce)"), "true"},
		{"contrast", "less", media("(prefers-contrast: less)"), "true"},
		{"forcedColors", "active", media("(forced-colors: active)"), "true"},
		{"media", "print", media("print"), "true"},
	}
	// The witness keeps one session: Chrome resets a page's emulated media whenever any debugger leaves it.
	agent.Page.Session(func(call func(string, args, any)) {
		find := func(expression string) string {
			var found struct{ Result struct{ Value string } }
			call("Runtime.evaluate", args{"expression": "Promise.resolve(" + expression + ").then(JSON.stringify)", "awaitPromise": true}, &found)
			return found.Result.Value
		}
		want := func(expression, value string) {
			t.Helper()
			if got := find(expression); got != value {
				t.Fatalf("in the page, %s is %s, not %s", expression, got, value)
			}
		}
		truths := map[string]string{}
		for _, option := range options {
			truths[option.name] = find(option.expression)
		}
		for _, option := range options {
			agent.OK("browser_emulate", args{option.name: option.value}, option.name).Omits("But the page", "hunter2")
			want(option.expression, option.want)
		}
		agent.OK("browser_navigate", args{"action": "reload"})
		agent.Fails("browser_emulate", args{"timezone": "Mars/Olympus", "viewport": "500x500"}, "BAD_ARGS", "nothing was changed")
		for _, option := range options {
			want(option.expression, option.want)
			agent.OK("browser_emulate", args{"clear": option.name}).Omits("Emulating: " + option.name)
			want(option.expression, truths[option.name])
		}
	})
	agent.OK("browser_emulate", nil, "Nothing is emulated.")
}

func TestNetworkAndProcessorAreSlowed(t *testing.T) {
	agent := rig.Open(t, `<h1>Page</h1>`)
	agent.OK("browser_advanced_mode", args{"enable": true})
	reaches := echoed(agent, "Host") + ".then(() => true, () => false)"
	agent.OK("browser_emulate", args{"network": "offline"}).Omits("But the page")
	agent.Page.Has("Promise.all([navigator.onLine, "+reaches+"])", []bool{false, false})

	// A busy machine can only add to the latency, so this is a floor and no race.
	agent.OK("browser_emulate", args{"network": "slow-4g", "cpu": 2}, "network slow-4g; cpu 2 times slower")
	agent.Page.Has("((began) => "+reaches+".then((ok) => ok && performance.now() - began > 500))(performance.now())", true)
	agent.OK("browser_emulate", args{"clear": "all"}, "Nothing is emulated.")
	agent.Page.Has("Promise.all([navigator.onLine, "+reaches+"])", []bool{true, true})
}

func TestADeviceIsEmulatedInOneTabAlone(t *testing.T) {
	agent := rig.Open(t, rig.ResponsivePage+rig.Stripes(15, 100))
	const surroundings = "[innerWidth, navigator.userAgent, navigator.maxTouchPoints]"
	persons, own := agent.Person.Page(t).Eval(surroundings), agent.Page.Eval(surroundings)
	agent.Fails("browser_emulate", args{"device": "Nokia 3310"}, "BAD_ARGS", "iPhone 15", "Pixel 8")
	agent.OK("browser_advanced_mode", args{"enable": true})

	agent.OK("browser_emulate", args{"device": "iphone-14"}, "device iPhone 14", "390×844 at 3x")
	agent.Page.Has(`[matchMedia("(width: 390px) and (pointer: coarse)").matches, /iPhone/.test(navigator.userAgent)]`, []bool{true, true})
	agent.Person.Page(t).Has(surroundings, persons)
	rig.WantSize(t, agent.OK("browser_screenshot", nil).Picture(), 390, 844)
	page := rig.SavedScreenshot(t, agent, args{"fullPage": true})
	rig.WantSize(t, page, 1170, 4500)
	rig.WantStripes(t, page, 500, 0, 15, 300)

	agent.Visit(rig.NoMargin + `<div style="margin: 1500px 0 0 490px; width: 490px; height: 490px; background: lime"></div>`)
	agent.OK("browser_emulate", nil, "say 980×", `no <meta name="viewport"`)
	element := rig.SavedScreenshot(t, agent, args{"target": "div"})
	rig.WantSize(t, element, 585, 585)
	rig.WantFilled(t, element, element.Bounds().Inset(1), rig.Lime)

	agent.Visit(rig.ResponsivePage)
	agent.OK("browser_emulate", args{"device": "Pixel 8 landscape"}, "915×412 at 2.625x")
	agent.Page.Has("[screen.orientation.type, navigator.userAgentData.mobile]", []any{"landscape-primary", true})

	agent.OK("browser_emulate", args{"geolocation": "1,2"})
	agent.OK("browser_advanced_mode", args{"enable": false})
	agent.OK("browser_emulate", nil, "Nothing is emulated.")
	agent.Page.Until(`Object.keys(navigator.geolocation).length === 0`)
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_emulate", args{"colorScheme": "dark"}, "Emulating: colorScheme dark.")
	agent.Page.Has(surroundings, own)
}

func TestAViewportIsPhotographedInAScratchTab(t *testing.T) {
	agent := rig.Begin(t)
	page := rig.ResponsivePage + `<style>div { height: 100px } @media (prefers-color-scheme: dark) { #scheme { background: blue } }</style>
		<div id="session"></div><div id="scheme"></div><div style="background: {{header}}"></div><div id="mocked"></div><input>
		<link rel="stylesheet" href="/theme.css">
		<script>session.style.background = sessionStorage.colour; window.resizes = 0; onresize = () => resizes++</script>`
	agent.Site.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "<!doctype html>", strings.ReplaceAll(page, "{{header}}", r.Header.Get("X-Colour")))
	})
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/")})
	agent.Page.Eval(`sessionStorage.colour = "yellow"; document.querySelector("input").value = "kept"`)

	picture := agent.OK("browser_screenshot", args{"viewport": "390x600"}, "scratch tab").Picture()
	rig.WantSize(t, picture, 390, 600)
	rig.WantFilled(t, picture, image.Rect(0, 0, 390, 100), rig.Yellow)
	rig.WantFilled(t, picture, image.Rect(0, 100, 390, 300), rig.Lime)
	if agent.Page.IsDebugged() {
		t.Fatal("the debugger attached to the source tab")
	}
	agent.Page.Has(`[resizes, document.querySelector("input").value]`, []any{0, "kept"})

	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_emulate", args{"colorScheme": "dark", "headers": "X-Colour: magenta", "viewport": "800x500"})
	agent.OK("browser_mock", args{"mocks": []args{{"urlPattern": "**/theme.css", "body": "#mocked { background: white }",
		"headers": args{"Content-Type": "text/css"}}}})
	picture = agent.OK("browser_screenshot", args{"viewport": "mobile"}).Picture()
	rig.WantSize(t, picture, 390, 844)
	rig.WantFilled(t, picture, image.Rect(0, 100, 390, 200), rig.Blue)
	rig.WantFilled(t, picture, image.Rect(0, 200, 390, 300), rig.Magenta)
	rig.WantFilled(t, picture, image.Rect(0, 300, 390, 400), rig.White)
	agent.Fails("browser_screenshot", args{"viewport": "mobile", "target": "div"}, "AMBIGUOUS")

	agent.Page.Has("innerWidth", 800)
	agent.Person.Worker(t).Has(fmt.Sprintf(`chrome.tabs.query({}).then((tabs) => tabs.filter((tab) => tab.url === %q).length)`, agent.Site.URL("/")), 1)
}
