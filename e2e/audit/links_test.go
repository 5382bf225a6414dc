package audit

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

func TestLinksAreToldApart(t *testing.T) {
	m := rig.NewMembersSite(t, rig.Begin(t))
	other := rig.NewSite(t)
	forbid(t, m.Site, "/logout", "/orders/1/delete", "/leave")
	forbid(t, other, "/unsubscribe")
	for from, to := range map[string]string{"/old": "/orders", "/astray": "/gone", "/ping": "/pong", "/pong": "/ping"} {
		m.Site.Handle(from, http.RedirectHandler(to, http.StatusMovedPermanently).ServeHTTP)
	}
	m.Serve("/orders", `<!doctype html><h1 id="open">Orders</h1><a href="/lost">Lost</a>`)
	m.Site.Handle("/headless", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodHead {
			w.WriteHeader(http.StatusNotFound)
		}
	})
	other.Handle("/profile", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(999) })
	// Cookies ignore ports, so the browser would have sent the sign-in here.
	other.Handle("/open", func(_ http.ResponseWriter, r *http.Request) {
		if len(r.Cookies()) > 0 {
			t.Error("another origin was sent cookies")
		}
	})
	var fetches atomic.Int32
	for path, status := range map[string]int{"/app.js": http.StatusOK, "/missing.png": http.StatusNotFound} {
		m.Site.Handle(path, func(w http.ResponseWriter, _ *http.Request) {
			fetches.Add(1)
			w.WriteHeader(status)
		})
	}
	link := func(pairs ...string) string {
		var html strings.Builder
		for i := 0; i < len(pairs); i += 2 {
			fmt.Fprintf(&html, `<a id="%s" href="%s">%[1]s</a> `, pairs[i], pairs[i+1])
		}
		return html.String()
	}
	m.Serve("/", `<!doctype html><script src="/app.js"></script><body style="background: url(/paper.png)"><div id="wrong">`+
		link("gone", "/gone", "far", other.URL("/gone"), "old", "/old", "astray", "/astray", "loop", "/ping", "here", "#nowhere", "there",
			"/orders#closed", "route", "#/fine",
			"empty", "", "bare", "mailto:", "garbled", "http://[shop", "social", other.URL("/profile"))+
		`<img id="photo" src="/missing.png"><img id="large" src="`+rig.BlankImage+`" srcset="`+strings.ReplaceAll(rig.BlankImage, " ", "%20")+
		` 1x, /large.png 2x"></div><div id="right">`+
		link("a", "/orders#open", "b", "/headless", "c", "#right", "d", "#top", "f", "mailto:?subject=Look", "g", other.URL("/open"),
			"h", "/logout", "i", "/orders/1/delete", "j", other.URL("/unsubscribe"))+`<a href="/leave">Sign out</a></div>`)
	m.SignIn()

	reply := m.OK("audit_links", nil, "(link-broken) ×2", "(resource-broken) ×3", `at "#photo"`, "/large.png (HTTP 404)", "/paper.png (HTTP 404)",
		"(redirect-broken)", "/astray (301) → "+m.Site.URL("/gone")+" (HTTP 404)", "(redirect-loop)", "(redirect-permanent)", "(fragment-missing) ×2",
		"(link-empty) ×2", "(link-unparsable)", "8 findings", "Undecided, for a person to judge:\n[moderate] The server turned the check away", "HTTP 999")
	if reply.Picture(); fetches.Load() != 2 {
		t.Errorf("the page's two resources were fetched %d times", fetches.Load())
	}
	m.OK("browser_read", args{"target": reply.Ref(`link "gone"`), "format": "html"}, `id="gone"`)
	m.OK("audit_links", args{"target": "#right"}, "no findings.", "3 of 3 addresses", "may sign out, delete or unsubscribe", "and 1 more")
	m.OK("audit_links", args{"target": "#right", "external": false, "maxLinks": 1}, "1 more address, past maxLinks", "2 addresses on other origins")
	m.OK("audit_links", args{"target": "#right", "depth": 1, "resources": false}, "1 finding", "/lost (HTTP 404) (on /orders)")

	m.Site.Handle("/abmelden", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: m.Cookie, MaxAge: -1})
	})
	m.Site.Serve("/offstage-no-such-page", "An app's shell")
	m.Visit(link("out", "/abmelden"))
	m.OK("audit_links", nil, "was lost while loading "+m.Site.URL("/abmelden"), "even for a made-up path")
}
