package audit

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
)

// forbid fails the test if a path is ever requested.
func forbid(t testing.TB, site *rig.Site, paths ...string) {
	for _, path := range paths {
		site.Handle(path, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s %s was requested", r.Method, r.URL) })
	}
}

func TestASiteIsCrawledBehindItsSignIn(t *testing.T) {
	m := rig.NewMembersSite(t, rig.Begin(t))
	forbid(t, m.Site, "/logout", "/session/end", "/admin/users", "/elsewhere", "/too-deep")
	m.ServePage("/", `<nav><a href="/orders">Orders</a></nav><a href="/crash">Crash</a><a href="/orders#late">Late</a><a href="/logout">Leave</a>
		<a href="/session/end">Sign out</a><a href="/bye">Bye</a><a href="/admin/users">Users</a><a href="/export">Export</a><a href="`+
		m.Site.OtherURL("/elsewhere")+`">Away</a>`)
	m.ServePage("/orders", `<a href="/orders/1">One</a><img class="logo" src="`+rig.BlankImage+`" alt="Fine">`)
	m.ServePage("/orders/1", `<select id="size" aria-label=""><option>S</select><div id="<b>" role="button"
		aria-checked="true">&lt;script&gt;</div><a href="/too-deep">On</a>`)
	m.Site.Handle("/crash", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	m.Site.Handle("/bye", http.RedirectHandler("/logout", http.StatusFound).ServeHTTP)
	m.Site.Handle("/export", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Content-Disposition", "attachment"); r.Method != http.MethodHead {
			t.Error("the export was downloaded")
		}
	})
	m.SignIn()

	reply := m.OK("audit_site", args{"excludePathPatterns": "^/admin/"}, "Audited 3 pages of 6 tried", "/crash: net::ERR_EMPTY_RESPONSE",
		"/logout", "1 more page, past maxDepth")
	report := rig.SavedReport(t, reply)
	logo, size := report.Of("image-alt"), report.Of("select-name")
	if len(logo) != 1 || len(logo[0].Pages) != 3 || size[0].Pages[0] != m.Site.URL("/orders/1") {
		t.Errorf("got %v and %v", logo, size)
	}
	html, err := os.ReadFile(reply.Match(`Saved (\S+\.html)`))
	if err != nil || !bytes.Contains(html, []byte("&lt;script&gt;")) || bytes.Contains(html, []byte("<script")) {
		t.Errorf("%v\n%s", err, html)
	}
	m.Person.Page(t).Has(`[document.hasFocus(), noticed.filter((type) => type !== "resize")]`, []any{true, []string{}})
	m.OK("browser_network_requests", nil).Omits("HEAD")

	m.OK("audit_site", args{"strategy": "nav", "includeSelectors": "nav"}, "Audited 1 page of 2", `/orders: nothing matches "nav"`)
	m.Fails("audit_site", args{"urls": []string{"/", m.Site.OtherURL("/")}}, "BAD_ARGS", "one site at a time")
	m.Fails("audit_site", args{"excludeSelectors": "p >"}, "BAD_ARGS", "p >")
}

func TestACrawlBySitemapNamesWhereItLostACookie(t *testing.T) {
	m := rig.NewMembersSite(t, rig.Begin(t))
	m.ServePage("/", "")
	m.ServePage("/a", "")
	m.Fails("audit_site", args{"strategy": "sitemap", "url": m.Site.URL("/enter")}, "NOT_FOUND", "/sitemap.xml cannot be read: HTTP 404")

	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprintf(packer, `<urlset><url><loc>%s</loc></url><url><loc>%s</loc></url></urlset>`, m.Site.URL("/a"), m.Site.URL("/switch"))
	_ = packer.Close()
	m.Serve("/pages.xml.gz", packed.String())
	m.Serve("/huge.xml", strings.Repeat(" ", 10<<20+1))
	m.Serve("/index.xml", fmt.Sprintf(`<sitemapindex><sitemap><loc>%s</loc></sitemap><sitemap><loc>%s</loc></sitemap></sitemapindex>`,
		m.Site.URL("/huge.xml"), m.Site.URL("/pages.xml.gz")))
	m.Serve("/robots.txt", "Sitemap: "+m.Site.URL("/index.xml"))
	m.Site.Handle("/switch", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			http.SetCookie(w, &http.Cookie{Name: m.Cookie, MaxAge: -1})
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, rig.AccessibleHead)
	})
	m.OK("audit_site", args{"strategy": "sitemap"}, "of 2 tried", "huge.xml cannot be read: it is over the limit of 10 MiB",
		fmt.Sprintf("WARNING: the cookie %q was lost while loading %s.", m.Cookie, m.Site.URL("/switch")))
	m.OK("audit_site", args{"urls": "/a"}, "no page was audited", "/a: it led to a sign-in page")
}

func TestACrawlReportsProgressAndCanBeCancelled(t *testing.T) {
	agent := rig.Open(t, rig.AccessibleHead+`<a href="/endless">Endless</a>`)
	var open atomic.Int32
	agent.Site.Handle("/endless", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Content-Type", "text/html"); r.Method == http.MethodGet {
			open.Add(1)
			<-r.Context().Done()
			open.Add(-1)
		}
	})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	go func() {
		_, _ = agent.Session.CallTool(ctx, &mcp.CallToolParams{Name: "audit_site", Meta: mcp.Meta{"progressToken": 1}})
	}()
	rig.Eventually(t, "the first page's progress, and the second's request", func() bool { return agent.Progress.Load() > 0 && open.Load() == 1 })
	cancel()
	rig.Eventually(t, "the scratch tab to close", func() bool { return open.Load() == 0 })
	agent.OK("browser_snapshot", nil, "Endless")
}

func TestAnAuditFailsAShellOnlyAsAsked(t *testing.T) {
	agent := rig.Begin(t)
	const faint = rig.AccessibleHead + `<p style="color: #aaa">Faint</p>`
	audit := func(html string, wantStatus int, says string, words ...string) {
		t.Helper()
		agent.Site.Serve("/", html)
		steps := fmt.Sprintf(`steps=[{"tool": "browser_navigate", "args": {"url": %q}}, {"tool": "audit_accessibility", "args": {%s}}]`,
			agent.Site.URL("/"), words[0])
		cmd := rig.Command(agent.Person.Home, append([]string{"call", "browser_batch", steps, "--agent", t.Name()}, words[1:]...)...)
		cmd.Dir = agent.Dir
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != wantStatus || !bytes.Contains(output, []byte(says)) {
			t.Fatalf("%v: status %d\n%s", words, cmd.ProcessState.ExitCode(), output)
		}
	}
	audit(faint, 0, "[serious]", `"filePath": ".offstage/before.json"`)
	audit(faint, 1, "FAIL: a finding is serious", "", "--fail-on=serious")
	if err := os.Rename(filepath.Join(agent.Dir, ".offstage/before.json"), filepath.Join(agent.Dir, "before.json")); err != nil {
		t.Fatal(err)
	}
	const known = `"baseline": "before.json"`
	audit(faint+"<p>Another paragraph", 0, "PASS: no new finding", known, "--fail-on=minor")
	audit(faint+"<input>", 1, "1 new", known, "--fail-on=minor")
	agent.Site.Handle("/broken", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	audit(faint+`<iframe title="Broken" src="/broken"></iframe>`, 1, "BLOCKED", "", "--fail-on=critical")
	agent.Site.Serve("/login", rig.AccessibleHead)
	agent.Site.Handle("/admin", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusFound) })
	audit(rig.AccessibleHead, 1, "/admin led to a sign-in page", fmt.Sprintf(`"url": %q`, agent.Site.URL("/admin")), "--fail-on=critical")
}
