package diag

import (
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestRequestsTellWhatBecameOfThem(t *testing.T) {
	agent := rig.Begin(t)
	site := agent.Site
	rig.ServeAs(site, "/ok", 200, "fine")
	rig.ServeAs(site, "/moved", 302, "", "Location", "/ok?moved")
	rig.ServeAs(site, "/private", 200, "", "Cross-Origin-Resource-Policy", "same-origin")
	site.Handle("/hang", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	site.Handle("/drop", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	agent.Visit(`<h1>Shop</h1><script src="/missing.js"></script>`)
	agent.Page.Eval(`(async () => {
		const stop = new AbortController();
		const cancelled = fetch("/hang?cancelled", stop);
		fetch("/hang?pending");
		await Promise.allSettled([fetch("/moved").then((r) => r.text()), fetch("/drop"), fetch("` + site.OtherURL("/private") + `", {mode: "no-cors"})]);
		stop.abort();
		await cancelled.catch(() => {});
	})()`)
	rig.Eventually(t, "the cancellation", func() bool {
		return strings.Contains(agent.OK("browser_network_requests", nil).Text, "→ cancelled")
	})

	agent.OK("browser_network_requests", nil,
		"GET "+site.URL("/")+" → 200 [document", "/missing.js → 404 [script", "/moved → 302", "/ok?moved → 200 [fetch, 4 B", "/hang?pending → pending [fetch]",
		"/hang?cancelled → cancelled [", "/drop → failed (net::ERR_", "/private → blocked (net::ERR_BLOCKED_BY_RESPONSE")
	agent.OK("browser_network_requests", args{"resourceTypes": []string{"script"}}, "/missing.js").Omits("/ok")
	agent.OK("browser_network_requests", args{"filter": "→ 404"}, "/missing.js").Omits("/ok")
	agent.OK("browser_get_network_request", args{"url": "/ok"}, "Content-Length: \"4\"", "User-Agent", "No response body", "browser_advanced_mode")
	agent.Fails("browser_get_network_request", args{"url": "/ok", "filePath": "ok.txt"}, "ADVANCED_MODE_REQUIRED")
	agent.Fails("browser_get_network_request", args{"requestId": 999}, "NOT_FOUND")
	if agent.Page.IsDebugged() {
		t.Fatal("the list took the debugger")
	}

	agent.OK("browser_navigate", args{"url": site.URL("/moved")})
	agent.OK("browser_network_requests", nil, "/moved → 302 [document", "/ok?moved → 200 [document").Omits("/missing.js")
	agent.OK("browser_network_requests", args{"includePreserved": true}, "/missing.js")
}

func TestEachOfLikeRequestsHasItsOwnBody(t *testing.T) {
	agent := rig.Open(t, `<h1>App</h1>`)
	agent.Site.Handle("/graphql", func(w http.ResponseWriter, r *http.Request) {
		asked, _ := io.ReadAll(r.Body)
		_, _ = io.WriteString(w, "answer to "+string(asked))
	})
	rig.ServeAs(agent.Site, "/blob", 200, "\x00\xff\x01", "Content-Type", "application/octet-stream")
	agent.Page.Eval(`fetch("/graphql?before").then((r) => r.text())`)
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.Page.Eval(`Promise.all([..."abcdef"].map((q) => fetch("/graphql", {method: "POST", body: "query " + q}).then((r) => r.text())))
		.then(() => fetch("/blob")).then((r) => r.arrayBuffer()).then(() => {})`)

	agent.OK("browser_get_network_request", args{"url": "/graphql"}, "newest of 7", `Response body: "answer to query f"`)
	for line := range strings.Lines(agent.OK("browser_network_requests", args{"filter": "POST"}).Text) {
		id, _, _ := strings.Cut(line[1:], " ")
		detail := agent.OK("browser_get_network_request", args{"requestId": id})
		detail.Says(`Response body: "answer to ` + detail.Match(`Request body: "(query .)"`))
	}
	agent.OK("browser_get_network_request", args{"url": "?before"}, "made before advanced mode")
	agent.OK("browser_get_network_request", args{"url": "/blob"}, "3 B of binary data")
	path := agent.OK("browser_get_network_request", args{"url": "/blob", "filePath": "blob.bin"}).Match(`\) to (.*)`)
	if got := rig.ReadFile(t, path); got != "\x00\xff\x01" {
		t.Fatalf("the saved body is %q", got)
	}
}

func TestAPlantedSecretIsInNoReplyOrFile(t *testing.T) {
	const secret = "PLANTED0123456789secret"
	agent := rig.Begin(t)
	rig.ServeAs(agent.Site, "/api", 401, `{"user": "ada", "access_token": "`+secret+`"}`, "Set-Cookie", "sid="+secret+"; HttpOnly", "X-Api-Key", secret)
	agent.Site.Serve("/", `<title>App</title><button onclick="send()">Send</button><script>
		const secret = "`+secret[:7]+`" + "`+secret[7:]+`";
		async function send() {
			const form = new FormData();
			form.append("password", secret);
			for (const body of [JSON.stringify({user: "ada", password: secret}), new URLSearchParams({client_secret: secret}), form]) {
				await (await fetch("/api?page=2&api_key=" + secret, {method: "POST", body, headers: {Authorization: "Bearer " + secret}})).text();
			}
			console.error("refused", {token: secret}, location.href);
		}
	</script>`)
	replies := []rig.Reply{
		agent.OK("browser_navigate", args{"url": agent.Site.URL("/?token=" + secret)}),
		agent.OK("browser_advanced_mode", args{"enable": true}),
		agent.OK("browser_click", args{"target": "text=Send", "include": "console, network"}, "page=2&api_key=REDACTED", "refused"),
		agent.OK("browser_get_console_logs", args{"includePreserved": true}),
		agent.OK("browser_issues", nil, "→ 401 ×3"),
		agent.OK("browser_network_requests", nil),
		agent.OK("browser_tabs", args{"action": "list"}),
		agent.OK("browser_get_network_request", args{"url": "/api"}, "Bearer REDACTED", "sid=REDACTED; HttpOnly", "password=REDACTED", `"user": "ada"`),
	}
	for _, reply := range replies {
		reply.Omits(secret)
	}
	body := rig.ReadFile(t, agent.OK("browser_get_network_request", args{"url": "/api", "filePath": "body.json"}).Match(`\) to (.*)`))
	archive := rig.ReadFile(t, agent.OK("browser_network_requests", args{"filePath": "all.har", "filter": "/api"}, "3 requests, 3 with").Match(`to (.*)`))
	if strings.Contains(body+archive, secret) || !strings.Contains(body, "ada") {
		t.Fatalf("the files are\n%s\n%s", body, archive)
	}
	rig.ServeAs(agent.Site, "/latin1", 200, "{\"user\": \"Jos\xe9\", \"token\": \""+secret+"\"}", "Content-Type", "application/json")
	agent.OK("browser_eval", args{"expression": `fetch("/latin1").then((r) => r.text()).then(() => {})`})
	body = rig.ReadFile(t, agent.OK("browser_get_network_request", args{"url": "/latin1", "filePath": "body.json"}).Match(`\) to (.*)`))
	if body != "{\"user\": \"Jos\xe9\", \"token\": \"REDACTED\"}" {
		t.Fatalf("a body in Latin-1 is saved as %q", body)
	}
	agent.OK("browser_eval", args{"expression": `document.body.insertAdjacentHTML("beforeend", "<input type=password>"),
		document.querySelector("input").onchange =
		({target: {value}}) => fetch("/nowhere?q=" + encodeURIComponent(value), {method: "POST", body: JSON.stringify({v: value})})`})
	agent.OK("browser_type", args{"target": "input", "text": "open sesame", "submit": true}, "?q=REDACTED").Omits("sesame")
	agent.OK("browser_get_network_request", args{"url": "/nowhere"}, `{"v":"REDACTED"}`).Omits("sesame")
	agent.OK("browser_get_network_request", args{"url": "/nowhere", "revealValues": true}, `{"v":"open sesame"}`)
	var har struct {
		Log struct {
			Version string
			Entries []struct {
				Request  struct{ PostData struct{ Text string } }
				Response struct{ Status int }
			}
		}
	}
	if err := json.Unmarshal([]byte(archive), &har); err != nil || har.Log.Version != "1.2" || har.Log.Entries[0].Response.Status != 401 ||
		har.Log.Entries[0].Request.PostData.Text != `{"user":"ada","password":"REDACTED"}` {
		t.Fatalf("%v in the archive\n%s", err, archive)
	}

	agent.OK("browser_get_network_request", args{"url": "/api", "revealValues": true}, "Bearer "+secret, "api_key="+secret, `"access_token": "`+secret)
	revealed := agent.OK("browser_network_requests", args{"filePath": "revealed.har", "revealValues": true}).Match(`to (.*)`)
	if !strings.Contains(rig.ReadFile(t, revealed), "sid="+secret) {
		t.Fatal("revealValues did not reach the archive")
	}
}

func TestIssuesFindWhatFailsSilently(t *testing.T) {
	agent := rig.Begin(t)
	site := agent.Site
	rig.ServeAs(site, "/closed", 200, "{}")
	rig.ServeAs(site, "/picky", 200, "{}", "Access-Control-Allow-Origin", "https://shop.example")
	rig.ServeAs(site, "/cookie", 200, "", "Set-Cookie", "cart=crumbs; SameSite=None")
	agent.Visit(`<meta http-equiv="Content-Security-Policy" content="img-src 'none'"><img src="/logo.png"><h1>Shop</h1><script>
		document.createRange().expand("word");
		navigator.vibrate(10);
		window.done = Promise.allSettled([
			fetch("{{other}}/closed"), fetch("{{other}}/picky"), fetch("{{other}}/closed?preflight", {method: "PUT"}), fetch("/gone"), fetch("/cookie"),
		]);
	</script>`).Says("new issues, the first: ")
	agent.Page.Eval("done.then(() => {})")

	agent.OK("browser_issues", nil,
		"csp: img-src blocked "+site.URL("/logo.png"), `deprecation: "Range.expand() is deprecated`, "request: GET "+site.URL("/gone")+" → 404",
		"cors: GET "+site.OtherURL("/closed")+" was refused: its 200 response has no Access-Control-Allow-Origin",
		`allows the origin "https://shop.example"`, "/closed?preflight was refused, probably by its preflight", "Not checked: cookies, mixed content")
	agent.OK("browser_get_console_logs", nil, "Nothing was logged")

	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_navigate", args{"action": "reload"})
	agent.Page.Eval("done.then(() => {})")
	agent.OK("browser_issues", nil, `cookie: "cart" was not accepted`, "ExcludeSameSiteNoneInsecure", "/closed was refused: MissingAllowOriginHeader",
		"PreflightMissingAllowOriginHeader", `intervention: "Blocked call to navigator.vibrate`).Omits("Not checked", "crumbs", "×2", "ERR_FAILED")
}

func TestMixedContentIsAnIssueInAdvancedMode(t *testing.T) {
	t.Parallel()
	secure := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write([]byte(`<!doctype html><h1>Secure</h1><script src="http://plain.example/app.js"></script>`))
	}))
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	t.Cleanup(secure.Close)
	// Chrome counts loopback as secure, so the script needs another name for it.
	agent := rig.NewPerson(t, "--ignore-certificate-errors", "--host-resolver-rules=MAP plain.example 127.0.0.1:1").Agent(t)
	agent.OK("browser_navigate", args{"url": secure.URL})
	agent.OK("browser_issues", nil, "Not checked: cookies, mixed content")
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_issues", nil, "mixed content: http://plain.example/app.js was blocked")
}
