package browser

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

func TestNoRequestReachesAForbiddenOrigin(t *testing.T) {
	t.Parallel()
	// The rules also cover the workers and new tabs of the tab's host, which every test's site shares.
	person := rig.NewPerson(t)
	for name, flag := range map[string]func(allowed, forbidden *rig.Site) string{
		"a blocked origin":   func(_, forbidden *rig.Site) string { return "--block-origin=" + forbidden.OtherURL("") },
		"a blocked domain":   func(_, _ *rig.Site) string { return "--block-origin=localhost" },
		"another is allowed": func(allowed, _ *rig.Site) string { return "--allow-origin=" + allowed.URL("") },
	} {
		t.Run(name, func(t *testing.T) {
			site, forbidden := rig.NewSite(t), rig.NewSite(t)
			agent := person.Agent(t, flag(site, forbidden))
			var requests atomic.Int32
			forbidden.Handle("/x", func(http.ResponseWriter, *http.Request) { requests.Add(1) })
			url := forbidden.OtherURL("/x")
			site.Handle("/redirect", http.RedirectHandler(url, http.StatusFound).ServeHTTP)
			site.Serve("/", fmt.Sprintf(`<iframe src="%[1]s"></iframe><img src="%[1]s"><a href="%[1]s" target="_blank">Popup</a>
				<a href="/redirect" target="_blank">Roundabout</a> <a href="%[1]s">Link</a>
				<form method="post" action="%[1]s" target="_blank"><button>Post</button></form>
				<button onclick="window.open('%[1]s', 'w', 'width=300')">Window</button>`, url))
			home := args{"url": site.URL("/")}

			agent.Fails("browser_navigate", args{"url": url}, "POLICY_DENIED", "--allow-origin")
			agent.Fails("browser_navigate", args{"url": site.URL("/redirect")}, "POLICY_DENIED")
			agent.OK("browser_navigate", home, "not read")
			for _, address := range []string{url, strings.Replace(url, "localhost", "localhost.", 1)} {
				agent.OK("browser_eval",
					args{"expression": fmt.Sprintf(`fetch(%q, {mode: "no-cors"}).then(() => "sent", () => "stopped")`, address)}, "stopped")
			}
			agent.OK("browser_advanced_mode", args{"enable": true})
			for _, opener := range []string{"Popup", "Post", "Window"} {
				agent.Click("text="+opener, "was not opened")
			}
			roundabout := agent.Click("text=Roundabout").Match(`New tab (\w+)`)
			rig.Eventually(t, "the redirect to be stopped", func() bool {
				return strings.Contains(agent.Call("browser_tabs", args{"action": "list"}).Text, roundabout+` "(a site that you may not see)"`)
			})
			agent.Click("text=Link")
			agent.OK("browser_navigate", home, `link "Link"`)
			if count := requests.Load(); count != 0 {
				t.Errorf("%d requests reached the forbidden origin", count)
			}

			// The rules are the agent's tabs' alone.
			agent.Person.Page(t).Eval(fmt.Sprintf(`fetch(%q, {mode: "no-cors"}).then(() => {})`, url))
			if requests.Load() != 1 {
				t.Error("the person's own request was stopped")
			}
		})
	}
}

func TestForbiddenTabsAreNotListed(t *testing.T) {
	owner := rig.Open(t, `<title>Forbidden title</title>`)
	agent := owner.Person.Agent(t, "--block-origin="+owner.Site.URL(""))
	agent.OK("browser_tabs", args{"action": "list"}, "The person's page").Omits("Forbidden title", owner.Site.URL(""))
	agent.Fails("browser_tabs", args{"action": "select", "tab": rig.HandleOf(owner, owner.Site.URL("/")), "force": true}, "POLICY_DENIED")
}

func TestReadOnlyAndNoEval(t *testing.T) {
	t.Parallel()
	const script = "hit('script')"
	carryScript := []args{
		{"tool": "browser_eval", "args": args{"expression": script}},
		{"tool": "browser_wait_for", "args": args{"expression": script}},
		{"tool": "browser_navigate", "args": args{"action": "reload", "initScript": script}},
		{"tool": "browser_mock", "args": args{"mocks": []args{{"urlPattern": "**/app.js", "body": script}}}},
	}
	change := []args{
		{"tool": "browser_click", "args": args{"target": "button"}},
		{"tool": "browser_press_key", "args": args{"key": "Enter", "target": "button"}},
		{"tool": "audit_accessibility", "args": args{"checks": []string{"keyboard"}}},
		{"tool": "browser_storage", "args": args{"area": "local", "action": "set", "key": "a", "value": "b"}},
	}
	for flag, refused := range map[string][]args{"--no-eval": carryScript, "--read-only": append(change, carryScript...)} {
		t.Run(flag, func(t *testing.T) {
			agent := rig.Open(t, `<button onclick="hit('click')">Go</button>`, flag)
			for _, step := range refused {
				if name := step["tool"].(string); strings.Contains(rig.ToolNames(t, agent), name+" ") {
					agent.Fails(name, step["args"].(args), "POLICY_DENIED", flag)
				}
				agent.Fails("browser_batch", args{"steps": []args{step}}, "POLICY_DENIED", flag)
			}
			agent.Site.WasHit()
			agent.Page.Has("localStorage.length", 0)
			if names := rig.ToolNames(t, agent); strings.Contains(names, "browser_eval") || strings.Contains(names, "browser_click") != (flag == "--no-eval") {
				t.Errorf("the tools are %s", names)
			}
			agent.OK("browser_wait_for", args{"text": "Go"})
			agent.OK("browser_storage", args{"area": "local"})
		})
	}
}

func TestAllowingAFolderNeedsNoRestart(t *testing.T) {
	t.Parallel()
	home, elsewhere := t.TempDir(), t.TempDir()
	agent := rig.Connect(t, rig.Command(home))
	agent.Site = rig.NewSite(t)
	agent.Visit("Page")
	if err := os.Symlink(elsewhere, filepath.Join(agent.Dir, "link")); err != nil {
		t.Fatal(err)
	}
	save := args{"filePath": "link/page.txt"}
	agent.Fails("browser_snapshot", save, "POLICY_DENIED", "which leads to", "allowDir", "config.json")

	if err := os.MkdirAll(filepath.Join(home, "offstage"), 0o700); err != nil {
		t.Fatal(err)
	}
	rig.WriteFile(t, filepath.Join(home, "offstage"), "config.json", fmt.Appendf(nil, `{"allowDir": [%q]}`, elsewhere))
	agent.OK("browser_snapshot", save)
	if _, err := os.Stat(filepath.Join(elsewhere, "page.txt")); err != nil {
		t.Error(err)
	}
}
