package page

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// Cookies know no ports, so each test that minds them has a host of its own. Chromium resolves *.localhost to loopback.
func visitAs(t *testing.T, agent *rig.Agent, host, html string) (origin string, page *rig.Page) {
	origin = strings.Replace(agent.Site.URL(""), "127.0.0.1", host, 1)
	agent.Site.Serve("/", html)
	page = agent.Person.PageAt(t, origin)
	t.Cleanup(page.Close)
	agent.OK("browser_navigate", args{"url": origin + "/"})
	return origin, page
}

func TestCookiesAreTheTabsOwnAndHidden(t *testing.T) {
	agent := rig.Begin(t)
	rig.ServeAs(agent.Site, "/sign-in", 200, "", "Set-Cookie", "sid=s3cr3t; HttpOnly; Path=/; Domain=jar.localhost")
	agent.Site.Handle("/echo", func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write([]byte(r.Header.Get("Cookie"))) })
	visitAs(t, agent, "other.jar.localhost", `<script>document.cookie = "neighbour=1"</script>`)
	_, page := visitAs(t, agent, "shop.jar.localhost", `<script>document.cookie = "theme=deep; path=/deep"; location.hash = "50%"</script>`)
	page.Eval(`fetch("/sign-in").then(() => {})`)
	const sent = `fetch("/echo").then((r) => r.text()).then((text) => text.split("; ").sort())`

	agent.OK("browser_storage", args{"area": "cookies"}, "2 cookies",
		`"sid" [6 characters, .jar.localhost/, until the browser closes, httpOnly`, "/deep").Omits("s3cr3t", "neighbour")
	agent.OK("browser_storage", args{"area": "cookies", "key": "sid", "revealValues": true}, `"sid" = "s3cr3t"`).Omits("theme")
	agent.OK("browser_storage", args{"area": "cookies", "action": "set", "key": "sid", "value": "changed"}, "httpOnly").Omits("changed")
	agent.OK("browser_storage", args{"area": "cookies", "action": "set", "key": "theme", "value": "dark",
		"cookie": args{"maxAgeMs": 60000, "sameSite": "strict"}}, "sameSite Strict")
	page.Has(sent, []string{"sid=changed", "theme=dark"})
	page.Has("document.cookie", "theme=dark")

	agent.OK("browser_storage", args{"area": "cookies", "action": "delete", "key": "theme", "cookie": args{"path": "/deep"}}, "Deleted 1 cookie")
	agent.OK("browser_storage", args{"area": "cookies", "action": "delete", "key": "sid"})
	page.Has(sent, []string{"theme=dark"})
	agent.Fails("browser_storage", args{"area": "cookies", "action": "delete", "key": "neighbour"}, "NOT_FOUND")
	agent.Fails("browser_storage", args{"area": "cookies", "action": "set", "key": "bad", "value": "a;b"}, "BAD_ARGS", "semicolon")
	agent.Fails("browser_storage", args{"area": "cookies", "action": "delete"}, "BAD_ARGS", "needs a key")
}

func TestLocalAndSessionStorage(t *testing.T) {
	agent := rig.Open(t, `<script>localStorage.setItem("length", "t0ken"); sessionStorage.step = "2"</script>`)
	agent.OK("browser_storage", args{"area": "local"}, "1 key in localStorage", `"length" [5 characters]`).Omits("t0ken", "step")
	agent.OK("browser_storage", args{"area": "session", "revealValues": true}, `"step" = "2"`)
	agent.OK("browser_storage", args{"area": "local", "action": "set", "key": "flags", "value": args{"beta": true}})
	agent.OK("browser_storage", args{"area": "session", "action": "delete", "key": "step"})
	agent.Page.Has("[JSON.parse(localStorage.flags).beta, sessionStorage.length]", []any{true, 0})
	agent.Fails("browser_storage", args{"area": "session", "key": "step"}, "NOT_FOUND")
	agent.Page.Eval(`void localStorage.setItem("ballast", "x".repeat((5 << 20) - 1000))`)
	agent.Fails("browser_storage", args{"area": "local", "action": "set", "key": "big", "value": strings.Repeat("x", 2000)}, "LIMIT_EXCEEDED")
}

func TestASavedSignInIsPrivateAndNeverUploaded(t *testing.T) {
	agent := rig.Begin(t)
	origin, page := visitAs(t, agent, "state.localhost", `<input type="file">`)
	agent.Fails("browser_storage", args{"area": "state"}, "NOT_FOUND", "no sign-in to save")
	page.Eval(`document.cookie = "sid=s3cr3t"; localStorage.token = "t0ken"`)

	path := agent.OK("browser_storage", args{"area": "state", "action": "save", "filePath": "ada.json"}).Omits("s3cr3t", "t0ken").Match(` to (.*)`)
	var got, want any
	_ = json.Unmarshal([]byte(rig.ReadFile(t, path)), &got)
	_ = json.Unmarshal([]byte(`{
		"cookies": [{"name": "sid", "value": "s3cr3t", "domain": "state.localhost", "path": "/", "expires": -1,
			"httpOnly": false, "secure": false, "sameSite": "Lax"}],
		"origins": [{"origin": "`+origin+`", "localStorage": [{"name": "token", "value": "t0ken"}]}]}`), &want)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || want == nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("the file (%v, %v) holds %v", info, err, got)
	}

	renamed := filepath.Join(agent.Dir, "holiday.png")
	if err := os.Rename(path, renamed); err != nil {
		t.Fatal(err)
	}
	agent.Fails("browser_upload_file", args{"target": "input", "paths": []string{renamed}}, "POLICY_DENIED", "saved sign-in")
	page.Has(`document.querySelector("input").files.length`, 0)
}

func TestDownloadsListsOnlyTheAgents(t *testing.T) {
	agent := rig.Open(t, `<a href="/report.csv">Report</a>`)
	rig.ServeAs(agent.Site, "/report.csv", 200, "a,b\n", "Content-Disposition", "attachment")
	agent.OK("browser_storage", args{"area": "downloads"}, "0 downloads")
	agent.OK("browser_click", args{"target": "text=Report"}, "Downloaded")
	path := agent.OK("browser_storage", args{"area": "downloads"}, "1 download ", "done, 4 B, from "+agent.Site.URL("/report.csv")).Match(`"(.*)" \[`)
	if got := rig.ReadFile(t, path); got != "a,b\n" {
		t.Fatalf("the download holds %q", got)
	}
	other := agent.Person.Agent(t)
	other.Visit("<h1>Other</h1>")
	other.OK("browser_storage", args{"area": "downloads"}, "0 downloads")
}
