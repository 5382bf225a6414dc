package page

import (
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestAnAddressIsReadSignedInWithoutLeavingThePage(t *testing.T) {
	site := rig.NewMembersSite(t, rig.Begin(t))
	site.Site.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'none'; require-trusted-types-for 'script'")
		_, _ = w.Write([]byte("<p>Home"))
	})
	site.SignIn()
	site.Page.Eval("window.isSameDocument = true")
	site.Serve("/api", "\ufeff"+`{"orders": [{"id": 7}], "access_token": "dummy-token-value"}`)
	site.Serve("/notes", "one\n  two")
	rig.ServeAs(site.Site, "/a/page", http.StatusOK, `<!doctype html><meta charset="windows-1252"><nav>Menu</nav><main><h1>Caf`+"\xe9"+`</h1>
		<a href="b">Next</a><img src="/hit"><script>hit("ran")</script>
		<p hidden>Hidden<table><tr><th>Name<tr><td>Ada</table></main>`, "Content-Type", "text/html")
	site.Serve("/file", pdfOf("", "", "BT /F1 12 Tf 20 100 Td (Invoice 42) Tj ET"))
	site.Serve("/picture", "\x89PNG\r\n\x1a\n")
	site.Serve("/huge", strings.Repeat("x", 10<<20+1))
	read := func(url string) args { return args{"url": url} }

	site.OK("browser_read", read("/api"), `"id"`, "REDACTED").Omits("dummy-token-value")
	site.OK("browser_script", args{"code": `return (await browser.read({ url: "/api" })).json.orders[0].id + 1`}, "8\n")
	site.OK("browser_read", read("notes"), "one\n  two")
	site.OK("browser_read", read("/a/page"), "# Café", "/a/b)", "no script has run").Omits("Menu", "Hidden")
	site.OK("browser_read", args{"url": "/a/page", "format": "table"}, "| Name |", "| Ada |")
	site.OK("browser_read", read("/file"), "Invoice 42")
	site.OK("browser_read", read(site.Site.OtherURL("/api")), "Sign in", "without the sign-in")
	site.Fails("browser_read", read("/picture"), "BAD_ARGS", "image/png")
	site.Fails("browser_read", read("/huge"), "LIMIT_EXCEEDED", "10 MiB")
	site.Fails("browser_read", read("/gone"), "NAVIGATION_FAILED", "404")
	site.Fails("browser_read", read("file:///etc/hostname"), "BAD_ARGS", "http or https")
	site.Page.Has("isSameDocument", true)
	site.Site.WasHit()
	site.NeverAttached()
}

func TestReadingAnAddressFollowsNoRedirectToABlockedOrigin(t *testing.T) {
	t.Parallel()
	agent := rig.NewPerson(t).Agent(t, "--block-origin=localhost")
	agent.Visit("Home")
	agent.Site.Handle("/away", http.RedirectHandler(agent.Site.OtherURL("/hit"), http.StatusFound).ServeHTTP)
	agent.Fails("browser_read", args{"url": "/away"}, "POLICY_DENIED", "localhost")
	agent.Fails("browser_read", args{"url": agent.Site.OtherURL("/hit")}, "POLICY_DENIED")
	agent.Site.WasHit()
}
