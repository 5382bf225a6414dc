package diag

import (
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestTheLogHasTheErrorsThatDevToolsShows(t *testing.T) {
	agent := rig.Open(t, `<button id="stats" onclick="stats()">Stats</button><button id="quiet" onclick="quiet()">Quiet</button><p id="box">Box</p>
	<script>
		async function stats() { await new Response("").json() }
		const isPrevented = (error) => error?.message.startsWith("prevented");
		addEventListener("error", (event) => isPrevented(event.error) && event.preventDefault());
		addEventListener("unhandledrejection", (event) => {
			if (isPrevented(event.reason)) event.preventDefault();
			if (event.promise === window.late) setTimeout(() => late.catch(() => {}));
		});
		addEventListener("rejectionhandled", () => window.isHandled = true);
		function quiet() {
			setTimeout(() => { throw new Error("prevented throw") });
			Promise.reject(new Error("prevented rejection"));
			window.late = Promise.reject(new Error("handled late"));
			dispatchEvent(new ErrorEvent("error", {message: "made up", lineno: 1}));
			new ResizeObserver(() => { if (box.offsetWidth > 500) box.style.width = "100px" }).observe(box);
			new Response("{").json().catch((error) => window.caught = error instanceof SyntaxError);
		}
	</script>`)
	agent.Click("#quiet").Omits("prevented")
	agent.Page.Until("window.isHandled && window.caught")
	agent.OK("browser_get_console_logs", nil, "Nothing was logged")

	agent.Click("#stats", "Uncaught (in promise) SyntaxError", "Unexpected end of JSON input")
	agent.OK("browser_get_console_logs", nil, "at stats (").Omits("×2")
}

func TestAForeignScriptsErrorsAreSaidToBeHiddenAndThenAdded(t *testing.T) {
	agent := rig.Begin(t)
	serveScript(agent.Site, "/widget.js", `Promise.reject(new Error("widget rejected")); throw new Error("widget threw")`)
	agent.Visit(`<h1>Shop</h1><script src="{{other}}/widget.js"></script>`)
	agent.OK("browser_get_console_logs", nil, `error "Script error."`, "In advanced mode this call adds them")
	agent.OK("browser_advanced_mode", args{"enable": true})
	for range 2 {
		agent.OK("browser_get_console_logs", nil, "Uncaught Error: widget threw", "Uncaught (in promise) Error: widget rejected").Omits("Script error", "×2")
	}
}

func TestRequestsThroughAServiceWorkerAreLoggedAndMocked(t *testing.T) {
	agent := rig.Begin(t)
	serveScript(agent.Site, "/sw.js", `onactivate = (event) => event.waitUntil(clients.claim());
		onfetch = (event) => event.respondWith(event.request.url.endsWith("/kept") ? new Response("kept", {status: 203}) : fetch(event.request))`)
	rig.ServeAs(agent.Site, "/api/stock", http.StatusOK, "stock")
	rig.ServeAs(agent.Site, "/api/order", http.StatusCreated, "real")
	agent.Visit(`<button onclick="order()">Order</button><p id="out"></p><script>
		const ask = (path, method) => fetch(path, {method}).then((response) => response.text());
		async function order() { out.textContent = [await ask("/kept", "PUT"), await ask("/api/stock"), await ask("/api/order", "POST")] }
		navigator.serviceWorker.register("/sw.js");
	</script>`)
	agent.Page.Until("!!navigator.serviceWorker.controller")
	agent.Click("button", "kept,stock,real")
	listed := agent.OK("browser_network_requests", nil, "PUT "+agent.Site.URL("/kept → 203"), "GET "+agent.Site.URL("/api/stock → 200"),
		"POST "+agent.Site.URL("/api/order → 201"), "from service worker", "The page has a service worker")
	if strings.Count(listed.Text, "/api/order") > 1 {
		t.Fatal("the order is listed twice")
	}

	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.OK("browser_mock", args{"mocks": []args{{"urlPattern": "**/{kept,api/*}", "body": "mock"}}, "blockUnmatched": true}, "past its service worker")
	agent.Click("button", "mock,mock,mock")
	agent.OK("browser_mock", args{"clear": true}, "Matched 3 requests", "neither mocked nor counted").Omits("No unmatched request reached")
	agent.Click("button", "kept,stock,real")
}
