package e2e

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

// members is a site behind a sign-in. Tests share a browser and cookies ignore ports, so each has its own cookie.
type members struct {
	*rig.Agent
	cookie string
}

func signedIn(t testing.TB, agent *rig.Agent) members {
	m := members{agent, "member" + strings.Map(func(r rune) rune { return 'a' + r%26 }, t.Name())}
	m.Site.Serve("/login", sound+"Sign in")
	m.Site.Handle("/enter", func(w http.ResponseWriter, r *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: m.cookie, Value: "1", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		http.Redirect(w, r, "/", http.StatusFound)
	})
	return m
}

func (m members) enter() { m.OK("browser_navigate", args{"url": m.Site.URL("/enter")}) }

func (m members) serve(path, body string) {
	m.Site.Handle(path, func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie(m.cookie); err != nil {
			http.Redirect(w, r, "/login", http.StatusFound)
			return
		}
		fmt.Fprint(w, body)
	})
}

// page has a header whose logo lacks its alt text.
func (m members) page(path, html string) {
	m.serve(path, `<!doctype html>`+sound+`<style>a { display: block; padding: 9px }</style><header><img class="logo" src="`+dot+`"></header>`+html)
}

// forbid fails the test if a path is ever requested.
func forbid(t testing.TB, site *rig.Site, paths ...string) {
	for _, path := range paths {
		site.Handle(path, func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s %s was requested", r.Method, r.URL) })
	}
}

func TestASiteIsCrawledBehindItsSignIn(t *testing.T) {
	m := signedIn(t, rig.Begin(t))
	forbid(t, m.Site, "/logout", "/session/end", "/admin/users", "/elsewhere", "/too-deep")
	m.page("/", `<nav><a href="/orders">Orders</a></nav><a href="/crash">Crash</a><a href="/orders#late">Late</a><a href="/logout">Leave</a>
		<a href="/session/end">Sign out</a><a href="/bye">Bye</a><a href="/admin/users">Users</a><a href="/export">Export</a><a href="`+m.Site.OtherURL("/elsewhere")+`">Away</a>`)
	m.page("/orders", `<a href="/orders/1">One</a><img class="logo" src="`+dot+`" alt="Fine">`)
	m.page("/orders/1", `<select id="size" aria-label=""><option>S</select><div id="<b>" role="button" aria-checked="true">&lt;script&gt;</div><a href="/too-deep">On</a>`)
	m.Site.Handle("/crash", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	m.Site.Handle("/bye", http.RedirectHandler("/logout", http.StatusFound).ServeHTTP)
	m.Site.Handle("/export", func(w http.ResponseWriter, r *http.Request) {
		if w.Header().Set("Content-Disposition", "attachment"); r.Method != http.MethodHead {
			t.Error("the export was downloaded")
		}
	})
	m.enter()

	reply := m.OK("audit_site", args{"excludePathPatterns": "^/admin/"}, "Audited 3 pages of 6 tried", "/crash: net::ERR_EMPTY_RESPONSE", "/logout", "1 more page, past maxDepth")
	report := savedReport(t, reply)
	if logo, size := report.Of("image-alt"), report.Of("select-name"); len(logo) != 1 || len(logo[0].Pages) != 3 || size[0].Pages[0] != m.Site.URL("/orders/1") {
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
	m := signedIn(t, rig.Begin(t))
	m.page("/", "")
	m.page("/a", "")
	m.Fails("audit_site", args{"strategy": "sitemap", "url": m.Site.URL("/enter")}, "NOT_FOUND", "/sitemap.xml cannot be read: HTTP 404")

	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	fmt.Fprintf(packer, `<urlset><url><loc>%s</loc></url><url><loc>%s</loc></url></urlset>`, m.Site.URL("/a"), m.Site.URL("/switch"))
	_ = packer.Close()
	m.serve("/pages.xml.gz", packed.String())
	m.serve("/huge.xml", strings.Repeat(" ", 10<<20+1))
	m.serve("/index.xml", fmt.Sprintf(`<sitemapindex><sitemap><loc>%s</loc></sitemap><sitemap><loc>%s</loc></sitemap></sitemapindex>`, m.Site.URL("/huge.xml"), m.Site.URL("/pages.xml.gz")))
	m.serve("/robots.txt", "Sitemap: "+m.Site.URL("/index.xml"))
	m.Site.Handle("/switch", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			http.SetCookie(w, &http.Cookie{Name: m.cookie, MaxAge: -1})
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, sound)
	})
	m.OK("audit_site", args{"strategy": "sitemap"}, "of 2 tried", "huge.xml cannot be read: it is over the limit of 10 MiB",
		fmt.Sprintf("WARNING: the cookie %q was lost while loading %s.", m.cookie, m.Site.URL("/switch")))
	m.OK("audit_site", args{"urls": "/a"}, "no page was audited", "/a: it led to a sign-in page")
}

func TestACrawlReportsProgressAndCanBeCancelled(t *testing.T) {
	agent := rig.Open(t, sound+`<a href="/endless">Endless</a>`)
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
	const faint = sound + `<p style="color: #aaa">Faint</p>`
	audit := func(html string, wantStatus int, says string, words ...string) {
		t.Helper()
		agent.Site.Serve("/", html)
		steps := fmt.Sprintf(`steps=[{"tool": "browser_navigate", "args": {"url": %q}}, {"tool": "audit_accessibility", "args": {%s}}]`, agent.Site.URL("/"), words[0])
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
	agent.Site.Serve("/login", sound)
	agent.Site.Handle("/admin", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/login", http.StatusFound) })
	audit(sound, 1, "/admin led to a sign-in page", fmt.Sprintf(`"url": %q`, agent.Site.URL("/admin")), "--fail-on=critical")
}

// BenchmarkCrawl audits 200 pages behind a sign-in, and fails if the person's tab loses the focus or memory grows
// with the pages. Run it with -benchtime 1x.
func BenchmarkCrawl(b *testing.B) {
	const pages = 200
	m := signedIn(b, rig.NewPerson(b).Agent(b))
	// A sample is taken as every tenth page reports in.
	samples := make(chan [2]float64, pages)
	m.Site.Handle("/sample", func(http.ResponseWriter, *http.Request) {
		samples <- [2]float64{rig.Megabytes(b, m.Process.Process.Pid), m.Person.Megabytes(b)}
	})
	var index strings.Builder
	for n := 1; n < pages; n++ {
		fmt.Fprintf(&index, `<a href="/page/%d">Page %[1]d</a>`, n)
		m.page(fmt.Sprint("/page/", n), strings.ReplaceAll(shop(20), `"/p/`, `"/page/`)+map[bool]string{true: `<img alt="" src="/sample">`}[n%10 == 0])
	}
	m.page("/", index.String())
	m.enter()
	for b.Loop() {
		report := savedReport(b, m.OK("audit_site", args{"maxPages": pages}, fmt.Sprintf("Audited %d pages", pages)))
		if logo := report.Of("image-alt"); len(logo) != 1 || len(logo[0].Pages) != pages {
			b.Fatalf("the header's logo is not one finding on every page: %v", logo)
		}
	}
	m.Person.Page(b).Has(`[document.hasFocus(), noticed.filter((type) => type !== "resize")]`, []any{true, []string{}})

	var taken [][2]float64
	for len(samples) > 0 {
		taken = append(taken, <-samples)
	}
	b.Logf("megabytes of the server and the browser: %.0f", taken)
	for i, name := range []string{"server", "browser"} {
		peak := func(part [][2]float64) (most float64) {
			for _, sample := range part {
				most = max(most, sample[i])
			}
			return most
		}
		early, late := peak(taken[:len(taken)/2]), peak(taken[len(taken)/2:])
		b.ReportMetric(early, name+"-first-half-MB")
		b.ReportMetric(late, name+"-second-half-MB")
		if late > 1.2*early {
			b.Errorf("the %s grew from %.0f to %.0f MB", name, early, late)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*pages), "ms/page")
}
