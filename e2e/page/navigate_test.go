package page

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestNavigationMoves(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Hidden, rig.Advanced}, func(_ *testing.T, agent *rig.Agent) {
		agent.Site.Serve("/second", `<h1>Second</h1><button onclick="history.pushState(0, '', '/third')">Route</button><script>hit("second")</script>`)
		agent.Site.Handle("/moved", http.RedirectHandler("/second", http.StatusFound).ServeHTTP)
		agent.Visit(`<h1>First</h1><a href="/moved">Onward</a>`)
		move := func(action string, says ...string) { agent.OK("browser_navigate", args{"action": action}, says...) }

		agent.Fails("browser_navigate", args{"action": "forward"}, "NAVIGATION_FAILED", "no page to go forward to")
		agent.Click("text=Onward", "Navigated to "+agent.Site.URL("/second"), `heading "Second"`)
		move("reload", `heading "Second"`)
		agent.Site.WasHit("second", "second")
		agent.Click("text=Route", "Navigated to "+agent.Site.URL("/third"))
		move("back", "at "+agent.Site.URL("/second"))
		move("back", `heading "First"`)
		move("forward", `heading "Second"`)
		agent.Click("text=Route") // A page from the back/forward cache works as before.

		agent.OK("browser_navigate", args{"url": agent.Site.URL("/third#part")}, "#part")
		agent.OK("browser_navigate", args{"url": agent.Site.URL("/third#part")}, "#part")
		agent.OK("browser_navigate", args{"url": strings.TrimPrefix(agent.Site.URL("/"), "http://")}, `heading "First"`)
	})
}

func TestNavigationFailuresGiveChromesOwnError(t *testing.T) {
	agent := rig.Open(t, "Home")
	closed := httptest.NewServer(nil)
	closed.Close()
	untrusted := httptest.NewUnstartedServer(nil)
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	agent.Site.Handle("/empty", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	agent.Site.Handle("/nothing", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) })
	agent.Site.Handle("/silent", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	visit := func(path string) args { return args{"url": agent.Site.URL(path)} }

	agent.OK("browser_navigate", visit("/missing"), "HTTP 404", "404 page not found")
	agent.Fails("browser_navigate", visit("/nothing"), "NAVIGATION_FAILED", "net::ERR_ABORTED")
	agent.Fails("browser_navigate", visit("/empty"), "NAVIGATION_FAILED", "HTTP 502")
	agent.Fails("browser_navigate", args{"url": closed.URL}, "NAVIGATION_FAILED", "net::ERR_CONNECTION_REFUSED", "Start the server")
	agent.Fails("browser_snapshot", nil, "RESTRICTED_PAGE", "error page")
	agent.Fails("browser_navigate", args{"url": untrusted.URL}, "NAVIGATION_FAILED", "net::ERR_CERT_AUTHORITY_INVALID", "Only the person")
	agent.Fails("browser_screenshot", nil, "RESTRICTED_PAGE", "certificate warning")
	agent.Fails("browser_navigate", args{"url": agent.Site.URL("/silent"), "timeoutMs": 300}, "TIMEOUT", "did not answer within 300ms")
	for _, url := range []string{"file:///etc/hostname", "javascript:hit('ran')", "chrome://settings", "data:text/html,x"} {
		agent.Fails("browser_navigate", args{"url": url}, "BAD_ARGS", "not an http or https address")
	}
	agent.OK("browser_navigate", visit("/"), "Home")
	agent.Site.WasHit()
}

func TestAPageWithAnEndlessRequestIsUsable(t *testing.T) {
	t.Parallel()
	for name, tag := range map[string]string{
		"image": `<img src="/endless">`, "fetch": `<script>fetch("/endless")</script>`, "script": `<script src="/endless"></script>`,
	} {
		t.Run(name, func(t *testing.T) {
			agent := rig.Begin(t)
			agent.Site.Handle("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
			agent.Click(agent.Visit(`<button onclick="hit('used')">Use</button>` + tag).Says("still waiting for").Ref(`button "Use"`))
			agent.Site.WasHit("used")
			agent.Fails("browser_navigate", args{"action": "reload", "waitUntil": "networkidle", "timeoutMs": 1000}, "TIMEOUT")
		})
	}
}

func TestNavigationWaitsForAPageThatRendersItself(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/data", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "From the API") })
	agent.Visit(`<body><script>setTimeout(async () => document.body.append(await (await fetch("/data")).text()), 50)</script>`).Says("From the API")
	agent.Site.Serve("/final", "Final page")
	agent.Visit(`<script>location.replace("{{other}}/final")</script>`).Says("Final page")
}

func TestInitScript(t *testing.T) {
	agent := rig.Open(t, `<script>hit(window.planted ?? "nothing")</script>`)
	planting := args{"action": "reload", "initScript": "window.planted = 'planted'"}
	agent.Fails("browser_navigate", planting, "ADVANCED_MODE_REQUIRED")
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_navigate", planting)
	agent.OK("browser_navigate", args{"action": "reload"})
	agent.Site.WasHit("nothing", "planted", "nothing")
}
