package testrun

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

// serveAccount has /me greet whoever the cookie names, and ask anyone else to sign in.
func serveAccount(site *rig.Site, cookie string) {
	signIn := func(w http.ResponseWriter, r *http.Request, who string) {
		http.SetCookie(w, &http.Cookie{Name: cookie, Value: who, Path: "/", HttpOnly: true})
		http.Redirect(w, r, "/me", http.StatusSeeOther)
	}
	site.Handle("/me", func(w http.ResponseWriter, r *http.Request) {
		if who, err := r.Cookie(cookie); err == nil {
			fmt.Fprintf(w, `<h1>Hello %s</h1><script>document.write("Theme " + localStorage.theme)</script>`, who.Value)
		} else {
			http.Redirect(w, r, "/login", http.StatusSeeOther)
		}
	})
	site.Serve("/login", `<form action="/enter" method="post"><input name="user"><input name="pass" type="password"><button>Enter</button></form>`)
	site.Handle("/enter", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("user")+" "+r.FormValue("pass") == "ed@example.com s3cret-of-ed" {
			signIn(w, r, "editor")
		}
	})
	site.Handle("/once/k9x7q2/admin", func(w http.ResponseWriter, r *http.Request) { signIn(w, r, "admin") })
}

func TestAStorageStateSignsInAnIsolatedBrowserAlone(t *testing.T) {
	agent := rig.Begin(t)
	serveAccount(agent.Site, "isolated")
	saveText(t, filepath.Join(agent.Dir, "state.json"), fmt.Sprintf(`{
		"cookies": [{"name": "isolated", "value": "Ada", "domain": "127.0.0.1", "path": "/", "expires": -1,
				"httpOnly": true, "secure": false, "sameSite": "Lax"},
			{"name": "old", "value": "1", "domain": "127.0.0.1", "path": "/", "expires": 1000}],
		"origins": [{"origin": %q, "localStorage": [{"name": "theme", "value": "sepia"}]}]}`, agent.Site.URL("")))
	theirs := agent.Visit("The person's browser")
	start := args{"action": "start", "url": agent.Site.URL("/me"), "storageState": "state.json", "device": "iPhone 13", "locale": "de-DE",
		"colorScheme": "dark", "timezone": "Asia/Tokyo"}
	agent.Fails("browser_session", args{"action": "start", "storageState": "state.json", "isolated": false}, "BAD_ARGS", "never touch the person's")
	agent.Fails("browser_session", args{"action": "start", "storageState": "none.json"}, "NOT_FOUND")

	agent.OK("browser_session", start, "isolated", "Hello Ada", "Theme sepia", "1 had expired").Omits("sign-in form")
	agent.OK("browser_eval", args{"expression": `[screen.width, navigator.language,
		matchMedia("(prefers-color-scheme: dark)").matches, new Date(0).getHours()]`}, `[390,"de-DE",true,9]`)
	agent.OK("browser_tabs", args{"action": "close"})
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/me")}, "Hello Ada")
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/login")}, "shows a sign-in form")
	endSession(agent, "5 calls", "shows a sign-in form")

	agent.OK("browser_snapshot", nil, strings.TrimSpace(theirs.Match(`(The person's.*)`)))
	agent.Page.Has(`fetch("/me").then(({url}) => [new URL(url).pathname, localStorage.length])`, []any{"/login", 0})
}

func TestActors(t *testing.T) {
	t.Parallel()
	local, shared, live, broken := rig.NewSite(t), rig.NewSite(t), rig.NewSite(t), rig.NewSite(t)
	serveAccount(local, "who")
	serveAccount(shared, "who")
	const accounts = `"accounts": {"editor": {"role": "Editor", "usernameEnv": "ED_USER", "passwordEnv": "ED_PASS"},
			"ghost": {"usernameEnv": "ED_USER", "passwordEnv": "UNSET"}},
		"signIn": [{"tool": "browser_navigate", "args": {"url": "/login"}},
			{"tool": "browser_type", "args": {"target": "[name=user]", "text": "${USERNAME}"}},
			{"tool": "browser_type", "args": {"target": "[name=pass]", "text": "${PASSWORD}", "submit": true}},
			{"tool": "browser_wait_for", "args": {"text": "Hello"}}],
		"oneTimeUrl": ["echo", "Go to", "${BASE_URL}/once/k9x7q2/${ACTOR}"]`
	config := saveText(t, filepath.Join(t.TempDir(), "actors.json"), fmt.Sprintf(`{"environments": {
		"dev": {"class": "local", "origin": %[2]q, %[1]s}, "staging": {"class": "shared", "origin": %[3]q, %[1]s},
		"live": {"class": "production", "origin": %[4]q, %[1]s}, "bare": {"class": "local", "origin": %[5]q, "oneTimeUrl": ["offstage-no-such-driver"]}}}`,
		accounts, local.URL(""), shared.URL(""), live.URL(""), broken.URL("")))
	connect := func(flags ...string) *rig.Agent {
		server := rig.Command(t.TempDir(), append(flags, "--config", config)...)
		server.Env = append(server.Env, "ED_USER=ed@example.com", "ED_PASS=s3cret-of-ed")
		return rig.Connect(t, server)
	}
	secrets := []string{"ed@example.com", "s3cret-of-ed", "k9x7q2"}

	// With no browser to launch, a refusal that came too late would be NO_BROWSER.
	refused := connect("--browser-path", filepath.Join(t.TempDir(), "none"))
	for _, c := range [][3]string{
		{"editor", live.URL("/"), "ENVIRONMENT_NOT_ALLOWLISTED"}, {"ephemeral:admin", live.URL("/"), "ENVIRONMENT_NOT_ALLOWLISTED"},
		{"ephemeral:admin", shared.URL("/"), "ENVIRONMENT_NOT_ALLOWLISTED"}, {"editor", shared.OtherURL("/"), "ENVIRONMENT_NOT_ALLOWLISTED"},
		{"nobody", shared.URL("/"), "ACCOUNT_NOT_CONFIGURED"}, {"ghost", shared.URL("/"), "ACCOUNT_NOT_CONFIGURED"},
		{"ephemeral:admin", broken.URL("/"), "DRIVER_UNAVAILABLE"}, {"ephemeral:--uid=1", local.URL("/"), "BAD_ARGS"},
	} {
		refused.Fails("browser_session", args{"action": "start", "actor": c[0], "url": c[1]}, c[2]).Omits(secrets...)
	}
	refused.OK("browser_session", args{"action": "list"}, "No session is open")

	agent := connect()
	agent.OK("browser_session", args{"action": "start", "actor": "editor", "url": shared.URL("/me")}, "Hello editor", "preprovisioned",
		"staging (shared)", "role Editor").Omits(secrets...)
	agent.OK("browser_network_requests", args{"includePreserved": true}).Omits("/enter")
	wantNowhere(t, endSession(agent, "PASS", "2 calls"), secrets...)

	admin := connect("--actor=ephemeral:admin")
	admin.OK("browser_navigate", args{"url": local.URL("/me")}, "Hello admin").Omits(secrets...)
	admin.OK("browser_network_requests", args{"includePreserved": true}).Omits(secrets...)
}

func TestALaunchedBrowserTakesItsSettings(t *testing.T) {
	t.Parallel()
	site := rig.NewSite(t)
	echo := func(w http.ResponseWriter, r *http.Request) {
		user, password, _ := r.BasicAuth()
		fmt.Fprintf(w, "<p>At %s: token=%s; auth=%s/%s; cookie=%s;", r.Host, r.Header.Get("X-Token"), user, password, r.Header.Get("Cookie"))
	}
	site.Handle("/", echo)
	site.Handle("/away", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, site.OtherURL("/"), http.StatusFound)
	})
	proxy := httptest.NewServer(http.HandlerFunc(echo))
	defer proxy.Close()
	selfSigned := httptest.NewUnstartedServer(http.HandlerFunc(echo))
	selfSigned.Config.ErrorLog = log.New(io.Discard, "", 0)
	selfSigned.StartTLS()
	defer selfSigned.Close()
	state := saveText(t, filepath.Join(t.TempDir(), ".auth/user.json"), `{"cookies": [{"name": "id", "value": "7", "domain": "127.0.0.1"}], "origins": []}`)

	// The person's browser is installed and running, and is left out of it.
	agent := rig.Connect(t, rig.Command(rig.SharedPerson(t).Home, "--storage-state", state, "--proxy", proxy.URL, "--ignore-certificate-errors",
		"--header", site.URL(" X-Token: a, b"), "--basic-auth", site.URL(" ada:pass word"), "--test-origin=staging.example"))
	agent.OK("browser_navigate", args{"url": site.URL("/")}, "private browser", "token=a, b; auth=ada/pass word; cookie=id=7;")
	agent.OK("browser_navigate", args{"url": site.URL("/away")}, "At localhost", "token=; auth=/; cookie=;")
	agent.OK("browser_navigate", args{"url": "http://shop.test/"}, "At shop.test: token=;")
	// 0.0.0.0 is this machine too, but does not bypass the proxy, which has every page.
	site.Handle("/gone", http.NotFound)
	site.Serve("/links", `<a href="`+strings.Replace(site.URL("/gone"), "127.0.0.1", "0.0.0.0", 1)+`">Gone</a>`)
	agent.OK("audit_links", args{"url": site.URL("/links")}, "1 of 1 address")
	// Only through the proxy can a test reach sites that are not local.
	site.Handle("/moved", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "http://shop.example/", http.StatusFound)
	})
	agent.Fails("audit_dead_clicks", args{"url": site.URL("/moved")}, "POLICY_DENIED", "shop.example")
	agent.Fails("audit_forms", args{"url": "http://staging.example/"}, "NOT_FOUND", "no field")
	agent.OK("browser_navigate", args{"url": selfSigned.URL}, "token=; auth=/;")
}

func TestRunTestOverHTTP(t *testing.T) {
	t.Parallel()
	site := rig.NewSite(t)
	var isDown atomic.Bool
	site.Handle("/", func(w http.ResponseWriter, _ *http.Request) {
		if isDown.Load() {
			w.WriteHeader(http.StatusInternalServerError)
		}
		fmt.Fprint(w, "<h1>Shop</h1>")
	})
	printed := rig.ServeHTTP(t, rig.SharedPerson(t), 2)
	type result struct {
		Status, Error string
		Report        string `json:"report_url"`
		Screenshots   []string
	}
	run := func(token, body string, wantStatus int) (got result) {
		t.Helper()
		client := &http.Client{Transport: rig.Bearer(token)}
		response, err := client.Post(strings.Replace(printed[0], "/mcp", "/api/run-test", 1), "application/json", strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		if _ = json.NewDecoder(response.Body).Decode(&got); response.StatusCode != wantStatus {
			t.Fatalf("%s gave %d: %+v", body, response.StatusCode, got)
		}
		return got
	}
	request := fmt.Sprintf(`{"app_url_or_package": %q, "flow_description": "Smoke", "platform": "web"}`, site.URL("/"))
	run("wrong", request, http.StatusUnauthorized)
	for body, says := range map[string]string{
		`{}`:                              "url is missing",
		`{"url": "file:///etc"}`:          "not an http",
		`{"url": "a", "platform": "ios"}`: "web",
		`{"url": "a", "timeout": 0}`:      "timeoutMs is 0",
	} {
		wantIn(t, run(printed[1], body, http.StatusBadRequest).Error, says)
	}

	passed := run(printed[1], request, http.StatusOK)
	if _, err := os.Stat(strings.Join(passed.Screenshots, "")); err != nil || passed.Status != "passed" {
		t.Errorf("got %+v, %v", passed, err)
	}
	wantIn(t, rig.ReadFile(t, passed.Report), "<title>PASS: Smoke")
	isDown.Store(true)
	if down := run(printed[1], request, http.StatusOK); down.Status != "failed" || len(down.Screenshots) != 1 {
		t.Errorf("got %+v", down)
	}
}
