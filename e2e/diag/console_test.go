package diag

import (
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestConsoleHearsThePageFromItsFirstScript(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/frame", `<script>console.warn("from the frame")</script>`)
	agent.Visit(`<script>
		console.log("first %s of %d%c", "line", 3.7, "color: red", {a: [1, {b: 2}], get trap() { hit("getter") }}, new Map([["k", null]]));
		for (let i = 0; i < 3; i++) console.info("again");
		console.log("one\n12:00:00 error \"forged\"");
		function checkout() { null.total }
		Promise.reject(new RangeError("no stock"));
		checkout();
	</script><iframe src="/frame"></iframe>`).Says("2 new console errors, the first: \"Uncaught TypeError")

	agent.OK("browser_get_console_logs", nil,
		`log "first line of 3 {a: [1, {b: 2}], trap: (getter)} Map {\"k\": null}"`, `info "again" ×3`,
		`error "Uncaught TypeError: Cannot read properties of null (reading 'total')"`+"\n    at checkout ("+agent.Site.URL("/:"),
		`error "Uncaught (in promise) RangeError: no stock"`, `warn "from the frame" in frame `+agent.Site.URL("/frame"),
	).Omits("\n12:00:00", "complete only", "chrome-extension")
	agent.Site.WasHit()
	agent.OK("browser_get_console_logs", args{"level": "warn"}, "from the frame", "no stock").Omits("again")
	agent.OK("browser_get_console_logs", args{"since": "last"}, "No line matches")
	if agent.Page.IsDebugged() {
		t.Fatal("the console took the debugger")
	}

	agent.Page.Eval(`for (let i = 1; i <= 5; i++) console.log("new", i)`)
	agent.OK("browser_get_console_logs", args{"since": "last", "limit": 3}, "new 5", "new 3", "Page 1 of 2, 5 in all", "page: 2").Omits("new 2")
	agent.OK("browser_get_console_logs", args{"since": "last", "limit": 3, "page": 2}, "new 2", "new 1").Omits("new 3", "again")
	agent.Fails("browser_get_console_logs", args{"page": 9}, "BAD_ARGS", "1 page")
}

func TestConsoleKeepsThePagesBefore(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/login", `<h1>Sign in</h1><script>console.log("at " + location.search)</script>`)
	agent.Visit(`<button onclick="console.error('session expired'); location = '/login?1'">Pay</button>`)
	agent.OK("browser_click", args{"target": "text=Pay"}, "Navigated to", `1 new console error: "session expired"`)

	agent.OK("browser_get_console_logs", nil, "at ?1").Omits("session expired")
	agent.OK("browser_get_console_logs", args{"includePreserved": true}, "On "+agent.Site.URL("/login?1\n"), "On "+agent.Site.URL("/\n"), "session expired")
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/login?2")})
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/login?3")})
	agent.OK("browser_get_console_logs", args{"includePreserved": true}, "at ?1", "at ?2", "at ?3").Omits("session expired")
}

func TestConsoleHearsACrossSiteFrame(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/widget", `<p>Widget</p><script>onmessage = () => { console.error("widget broke"); parent.postMessage("", "*") }</script>`)
	agent.Visit(`<iframe src="{{other}}/widget"></iframe>`)
	agent.OK("browser_wait_for", args{"text": "Widget"})
	agent.Page.Eval(`new Promise((resolve) => { onmessage = () => resolve(); frames[0].postMessage("", "*") })`)
	agent.OK("browser_get_console_logs", nil, `"widget broke" in frame `+agent.Site.OtherURL("/widget"))
}

func TestConsoleFollowsAServiceWorker(t *testing.T) {
	agent := rig.Begin(t)
	rig.ServeAs(agent.Site, "/sw.js", 200, `onactivate = (event) => event.waitUntil(clients.claim())`, "Content-Type", "text/javascript")
	agent.Visit(`<h1>App</h1><script>
		navigator.serviceWorker.register("/sw.js");
		navigator.serviceWorker.register("/missing.js", {scope: "/other/"}).catch(() => window.refused = true);
	</script>`)
	agent.Page.Until(`navigator.serviceWorker.controller?.state === "activated" && window.refused`)
	worker := "Service worker " + agent.Site.URL("/sw.js")
	agent.OK("browser_get_console_logs", nil, worker+" is installing", worker+" is activated", worker+" controls the page", "Service worker was not registered")
}

func TestAFloodLeavesItsOneErrorFindable(t *testing.T) {
	agent := rig.Open(t, `<h1>Noisy</h1>`)
	for range 20 { // In parts, so that no one evaluation outlasts the rig's patience on a busy machine.
		agent.Page.Eval(`(async () => {
			for (let end = (window.i ??= 0) + 5000; i < end; i++) {
				if (i === 500) console.error("the needle");
				console.debug("line", i);
				if (i % 10 === 0) await null;
			}
		})()`)
	}
	agent.OK("browser_get_console_logs", args{"level": "error"}, "the needle")
	agent.OK("browser_get_console_logs", nil, `"line 99999"`, "1000 in all", "99001 older lines did not fit")

	worker := agent.Person.Worker(t)
	const checkpoint = `chrome.storage.session.get(null).then((all) => Object.values(all).find((one) => one.includes?.("line 99999")) ?? "")`
	rig.Eventually(t, "a checkpoint", func() bool { return worker.Eval(checkpoint) != "" })
	if saved := worker.Eval(checkpoint).(string); len(saved) > 256<<10 || !strings.Contains(saved, "the needle") {
		t.Fatalf("the checkpoint has %d bytes, or lacks the error", len(saved))
	}
}

func TestATabTakenOverSaysWhatItsLogLacks(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Site.Serve("/", `<title>Theirs</title><script>console.log("early", {n: 1}); throw new Error("early failure")</script>`)
	page := person.Opens(t, agent.Site.URL("/"))
	tab := agent.OK("browser_tabs", args{"action": "list"}).Match(`(t\d+\w*)[^\n]*Theirs`)
	agent.OK("browser_tabs", args{"action": "select", "tab": tab})
	agent.OK("browser_get_console_logs", nil, "Nothing was logged", "complete only from", "advanced mode")
	agent.OK("browser_network_requests", nil, "when the tab was taken")
	page.Eval(`console.log("late"); fetch("/gone").then(() => {})`)

	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_get_console_logs", nil, `"early Object"`, `error "Uncaught Error: early failure"`, "that Chrome had kept").Omits("×2")
	agent.OK("browser_advanced_mode", args{"enable": false})

	t.Log("The log outlives the worker.")
	person.StopWorker(t, "early failure")
	page.Eval(`console.log("after the restart")`)
	agent.OK("browser_get_console_logs", nil, "early failure", `"late"`, "after the restart").Omits("×2")
	agent.OK("browser_network_requests", nil, "/gone → 404", "restarted the extension")
}

func TestFooterCountsOnlyWhatTheActionCaused(t *testing.T) {
	agent := rig.Begin(t)
	rig.ServeAs(agent.Site, "/save", 500, "no")
	rig.ServeAs(agent.Site, "/poll", 503, "no")
	// The answer to /slow waits for the page's clock to tick, so that its noise falls within the action.
	ticked := make(chan struct{})
	agent.Site.Handle("/tick", func(http.ResponseWriter, *http.Request) {
		select {
		case ticked <- struct{}{}:
		default:
		}
	})
	agent.Site.Handle("/slow", func(_ http.ResponseWriter, r *http.Request) {
		for range 2 {
			select {
			case <-ticked:
			case <-r.Context().Done():
			}
		}
	})
	agent.Visit(`<button onclick="fetch('/slow')">Quiet</button> <button onclick="fetch('/poll')">Refresh</button>
		<button onclick="console.log('saving'); fetch('/save', {method: 'POST'}).then(() => { throw new Error('not saved') })">Save</button>
		<script>
			console.error("old news");
			setInterval(() => { fetch("/poll").then(() => fetch("/tick")); console.error("noise"); throw new Error("more noise") }, 50);
		</script>`)
	agent.OK("browser_advanced_mode", args{"enable": true}) // The clock runs at its full rate.

	agent.OK("browser_click", args{"target": "text=Quiet"}).Omits("console error", "issue")
	for range 2 {
		agent.OK("browser_click", args{"target": "text=Save", "include": "console, network"},
			`1 new console error: "Uncaught (in promise) Error: not saved"`, "1 new issue: request: POST "+agent.Site.URL("/save")+" → 500",
			"## console", `log "saving"`, "## network", "POST "+agent.Site.URL("/save")+" → 500 [fetch",
		).Omits("old news", "noise", "/poll", "/slow")
	}
	agent.OK("browser_get_console_logs", nil, "old news", "more noise")
	agent.OK("browser_click", args{"target": "text=Refresh"}, "1 new issue: request: GET "+agent.Site.URL("/poll"))
}

func TestFooterCanBeTurnedOff(t *testing.T) {
	agent := rig.Open(t, `<button onclick="hit('pay'); console.error('declined')">Pay</button>`, "--footer=false")
	agent.Fails("browser_click", args{"target": "text=Pay", "include": "console, netwrok"}, "BAD_ARGS", "netwrok", "console, network")
	agent.Site.WasHit()
	agent.OK("browser_click", args{"target": "text=Pay"}).Omits("declined")
	agent.OK("browser_get_console_logs", nil, "declined")
}

func TestASectionThatFailsDoesNotFailTheAction(t *testing.T) {
	agent := rig.Open(t, `<button onclick="hit('left'); location = 'http://127.0.0.1:1/'">Leave</button>`)
	agent.OK("browser_click", args{"target": "text=Leave", "include": "snapshot, network"}, "## snapshot (unavailable: RESTRICTED_PAGE",
		"## network\n", "ERR_UNSAFE_PORT")
	agent.Site.WasHit("left")
}
