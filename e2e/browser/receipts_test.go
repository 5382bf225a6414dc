package browser

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"offstage"
	"offstage/e2e/rig"
)

func TestAReplyNamesTheWritesThatItsActionCaused(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Hidden, rig.Advanced}, func(_ *testing.T, agent *rig.Agent) {
		site := agent.Site
		rig.ServeAs(site, "/api/orders", http.StatusCreated, "", "Access-Control-Allow-Origin", "*")
		rig.ServeAs(site, "/api/poll", http.StatusOK, "")
		rig.ServeAs(site, "/api/broken", http.StatusConflict, "")
		rig.ServeAs(site, "/app/worker.js", http.StatusOK, `onactivate = (event) => event.waitUntil(clients.claim());
			onfetch = (event) => event.respondWith(fetch(event.request))`, "Content-Type", "text/javascript")
		site.Handle("/checkout", http.RedirectHandler("/app/", http.StatusSeeOther).ServeHTTP)
		site.Serve("/app/", `<button onclick="fetch('/api/orders', {method: 'PUT'})">Through the worker</button>
			<script>navigator.serviceWorker.register("worker.js")</script>`)
		site.Serve("/advert", `<script>setInterval(() => fetch("/api/poll?advert", {method: "POST"}), 40)</script>`)
		agent.Visit(`<iframe src="{{other}}/advert"></iframe>
			<button onclick="post('/api/orders')">Buy</button> <button onclick="fetch('/api/orders')">Look</button>
			<button onclick="post('/api/broken?token=dummy-token'); post('{{other}}/api/orders'); post('{{other}}/api/orders')">Several</button>
			<button onclick="navigator.sendBeacon('/api/poll?seen'); post('/api/orders')">Tracked</button>
			<form method="post" action="/checkout"><button>Pay</button></form><script>
			const post = (url) => fetch(url, {method: "POST"});
			setInterval(() => post("/api/poll"), 40);</script>`)

		agent.Click("text=Buy", "Sent: POST /api/orders 201").Omits("poll", "issue")
		agent.Click("text=Look").Omits("Sent")
		agent.Click("text=Several", "POST /api/broken?token=REDACTED 409", "POST "+site.OtherURL("/api/orders")+" 201 ×2").Omits("dummy")
		agent.Click("text=Tracked", "Sent: POST /api/orders 201; 1 beacon").Omits("seen")
		agent.Fails("browser_eval", args{"expression": `post("/api/orders").then(() => missing)`}, "SCRIPT_ERROR", "Sent: POST /api/orders 201")
		agent.Click("text=Pay", "Sent: POST /checkout 303")
		agent.Page.Until("navigator.serviceWorker.controller")
		agent.Click("text=Through the worker", "Sent: PUT /api/orders 201").Omits("; PUT", "×")
	})
}

// In advanced mode a frame of a new site may run before the hook comes. In a tab that was taken over it always has.
func TestAnOlderTimerInAnotherSitesFrameHasNoReceipt(t *testing.T) {
	rig.InModes(t, []rig.Mode{rig.Hidden}, func(_ *testing.T, agent *rig.Agent) {
		site := agent.Site
		rig.ServeAs(site, "/api/orders", http.StatusCreated, "")
		rig.ServeAs(site, "/api/poll", http.StatusOK, "")
		site.Serve("/widget", `<button onclick="order()">Inside</button><script>
			const order = () => fetch("/api/orders", {method: "POST"}).then(() => parent.postMessage("ordered", "*"));
			onmessage = order;
			setInterval(() => fetch("/api/poll", {method: "POST"}).then(() => parent.postMessage("polled", "*")), 40)</script>`)
		agent.Visit(`<iframe src="{{other}}/widget"></iframe><button onclick="setTimeout(() => {}, 300)">Dead</button>
			<script>var polls = 0;
			onmessage = ({data}) => polls += data === "polled";
			const relay = () => new Promise((resolve) => {
				// The frame hears of a call a moment after the page does.
				const due = polls + 4;
				addEventListener("message", ({data}) => {
					if (data === "ordered") resolve();
					else if (polls === due) frames[0].postMessage("order", "*");
				});
			})</script>`)
		rig.TakeOverLoaded(agent)
		agent.OK("browser_advanced_mode", args{"enable": true})
		inside := agent.OK("browser_snapshot", nil).Ref(`button "Inside"`)
		agent.Page.Until("(window.from ??= polls) + 3 <= polls")

		const ordered = "/api/orders 201"
		agent.Click("text=Dead").Omits("poll")
		agent.OK("browser_eval", args{"expression": "relay()"}, ordered).Omits("poll")
		agent.OK("browser_eval", args{"expression": "order()", "target": inside}, ordered)
		agent.Click(inside, ordered)
	})
}

func TestAWriteThatComesByAnotherWayHasAReceipt(t *testing.T) {
	agent := rig.Begin(t)
	rig.ServeAs(agent.Site, "/orders", http.StatusCreated, "")
	agent.Site.Handle("/open", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	rig.ServeAs(agent.Site, "/worker.js", http.StatusOK, `const serve = (port) => {
			port.onmessage = ({data: method}) => fetch("/orders", {method}).then(() => port.postMessage(0));
			port.postMessage("ready");
		};
		self.postMessage ? serve(self) : onconnect = ({ports}) => serve(ports[0])`, "Content-Type", "text/javascript")
	agent.Visit(`<script>
		var ready = 0;
		const post = () => fetch("/orders", {method: "POST"});
		const asking = (port, method) => {
			// Nothing waits for a worker, so a request of the page's own stays open until it has answered.
			const waiting = new AbortController();
			port.onmessage = ({data}) => data ? ready++ : waiting.abort();
			return () => { port.postMessage(method); fetch("/open", waiting).catch(() => {}) };
		};
		const ways = {
			Worker: asking(new Worker("/worker.js"), "PUT"),
			Shared: asking(new SharedWorker("/worker.js").port, "PATCH"),
			Canvas: () => Object.assign(document.createElement("canvas"), {width: 500, height: 500}).toBlob(post),
			Reader: () => Object.assign(new FileReader(), {onload: post}).readAsDataURL(new Blob([new Uint8Array(2e6)])),
			async Key() {
				const key = await crypto.subtle.importKey("raw", new Uint8Array(8), "PBKDF2", false, ["deriveBits"]);
				await crypto.subtle.deriveBits({name: "PBKDF2", salt: new Uint8Array(8), iterations: 100000, hash: "SHA-256"}, key, 256);
				post();
			},
			Cache: () => caches.open("pages").then((cache) => cache.match("/")).then(post),
			async Bulk() { for (let id = 0; id < 1000; id++) await fetch("/orders?id=" + id, {method: "DELETE"}) },
		};
		fetch("/orders");
		for (const name in ways) document.write("<button onclick=ways." + name + "()>" + name + "</button>");</script>`)
	agent.Page.Until("ready === 2")
	for _, way := range []string{"Canvas", "Reader", "Key", "Cache"} {
		agent.Click("text="+way, "Sent: POST /orders 201")
	}
	agent.Click("text=Worker", "Sent: PUT /orders")
	agent.Click("text=Shared", "Sent: PATCH /orders")
	agent.Click("text=Bulk", "Sent: DELETE /orders?id=0 201", "still making requests")
}

func TestAFormThatPostsToANewTabHasAReceipt(t *testing.T) {
	t.Parallel()
	agent := rig.NewPerson(t).Agent(t)
	agent.Site.Handle("/invoices", http.RedirectHandler("/invoice", http.StatusSeeOther).ServeHTTP)
	agent.Site.Serve("/invoice", "Your invoice")
	rig.ServeAs(agent.Site, "/labels", http.StatusCreated, "Your label")
	agent.Visit(`<form method="post" action="/invoices" target="_blank"><button>Invoice</button></form>
		<form method="post" action="/labels" target="label"><button>Label</button></form>`)
	agent.Click("text=Invoice", "was blocked").Omits("Sent")

	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.Click("text=Invoice", "Sent: POST /invoices 303")
	agent.Click("text=Label", "Sent: POST /labels 201")
	agent.Click("text=Label", "Sent: POST /labels 201").Omits("×")

	activity := agent.Person.Opens(t, activityURL)
	activity.Until(`document.body.innerText.split("POST /labels 201").length === 3`)
	activity.Has(`document.body.innerText.split("POST /invoices 303").length`, 2)
}

const activityURL = offstage.ExtensionOrigin + "/extension/activity.html"

func TestTheActivityPageListsWhatAgentsDid(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	buyer, reader := person.Agent(t, "--agent=shopping agent"), person.Agent(t, "--agent=research agent")
	rig.ServeAs(buyer.Site, "/api/orders", http.StatusCreated, "")
	rig.ServeAs(buyer.Site, "/invoice", http.StatusOK, "Paid", "Content-Disposition", `attachment; filename="invoice.txt"`)
	reader.Site.Serve("/guide", `<title>Seating guide</title><button>&lt;img src=x onerror=alert(1)&gt;</button>`)
	reader.OK("browser_navigate", args{"url": reader.Site.OtherURL("/guide?token=dummy-token")})
	reader.OK("browser_read", nil)
	reader.Click("button")
	buyer.Visit(`<title>Box office</title><input aria-label="Name"><input aria-label="CVV"><input type="file" aria-label="Voucher">
		<button onclick="fetch('/api/orders', {method: 'POST'})">Buy</button><a href="/invoice">Invoice</a>`)
	buyer.Type("[aria-label=Name]", "Row F, two seats")
	buyer.Type("[aria-label=CVV]", "937")
	buyer.Press("7")
	rig.WriteFile(t, buyer.Dir, "voucher.txt", []byte("10%"))
	buyer.OK("browser_upload_file", args{"target": "[type=file]", "paths": []string{"voucher.txt"}})
	buyer.Click("text=Buy")
	buyer.Click("text=Invoice", "Downloaded")
	person.Worker(t).Until(`JSON.stringify(await chrome.storage.local.get(null)).includes("Clicked link")`)
	rig.Must(t, buyer.Session.Close())
	rig.Must(t, reader.Session.Close())
	person.QuitBrowser()
	person.StartBrowser(t)

	person.Popup(t).Eval(`setTimeout(() => document.querySelector("a").click(), 100)`)
	page := rig.Popup{Page: person.PageAt(t, activityURL)}
	for _, text := range []string{
		"· shopping agent", "· research agent", "read", "/guide", "<img src=x onerror=alert(1)>", `"Row F, two seats"`, `"CVV": ••••`,
		"voucher.txt", `Clicked button "Buy"`, "POST /api/orders 201", "invoice.txt",
	} {
		page.Shows(text)
	}
	page.Has(`[/dummy|"9377?"|Pressed "?7/.test(visits.innerText), visits.querySelectorAll("img").length]`, []any{false, 0})
	checkLooks(t, page.Page, "activity", "0")

	// The rest is done with the keyboard.
	page.Until("document.hasFocus()")
	person.Xdotool(t, "key", "Tab", "Tab", "Tab", "type", "sent orders")
	page.Shows("1 of ")
	page.Has(`visits.querySelectorAll("li").length`, 1)
	person.Xdotool(t, "key", "shift+Tab", "shift+Tab", "Return")
	var exported struct {
		Entries []struct{ Agent, Kind, Text string }
	}
	rig.Eventually(t, "the export", func() bool {
		data, _ := os.ReadFile(filepath.Join(person.Downloads, "offstage-activity.json"))
		return json.Unmarshal(data, &exported) == nil
	})
	if got := fmt.Sprint(exported.Entries); got != "[{shopping agent sent POST /api/orders 201}]" {
		t.Errorf("the export holds %s", got)
	}
	page.Eval(`document.getElementById("clear").focus()`)
	person.Xdotool(t, "key", "Return")
	page.Until(`document.activeElement.textContent === "Keep"`)
	person.Xdotool(t, "key", "Tab", "Return")
	page.Shows("Nothing yet")
	person.Worker(t).Has(`chrome.storage.local.get(null).then((all) => Object.keys(all).filter((key) => key.startsWith("activity")))`, []string{})
}

func TestTheActivityLogIsCappedInSizeAndAge(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	worker := person.Worker(t)
	const count = `chrome.storage.local.get(null).then((all) => Object.values(all).flatMap((chunk) => chunk.deeds ?? []).length)`
	// Fifty full chunks, the second of them 31 days old.
	worker.Eval(`chrome.storage.local.set(Object.fromEntries(Array.from({length: 50}, (_, n) => ["activity:" + n, {version: 1, deeds:
		Array(100).fill({at: Date.now() - (n === 1 ? 31 : 1) * 864e5, agent: "a", site: "a.test", path: "/", kind: "sent", text: ""})}])))`)
	person.Agent(t).Visit("One more")
	worker.Until("await " + count + " === 4901")
	worker.Eval(`chrome.alarms.create("activity", {when: Date.now()})`)
	worker.Until("await " + count + " === 4801")
}
