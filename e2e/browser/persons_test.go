package browser

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"offstage/e2e/rig"
)

// takePersonsTab has the agent select the tab at a path of its site.
func takePersonsTab(agent *rig.Agent, path string) {
	agent.OK("browser_tabs", args{"action": "select", "tab": rig.HandleOf(agent, agent.Site.URL(path))})
}

func TestNoReloadSendsAFormAgainUnasked(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	var orders atomic.Int32
	agent.Site.Handle("/order", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			orders.Add(1)
		}
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprintf(w, `<h1>%s</h1>`, r.Method)
	})
	agent.Site.Handle("/redirecting", http.RedirectHandler("/order", http.StatusSeeOther).ServeHTTP)
	const form = `<form method="post" action="/order"><button>Buy</button><button formaction="/redirecting">Ask</button></form>`
	reload := args{"action": "reload"}
	wantOrders := func(want int32) {
		t.Helper()
		if got := orders.Load(); got != want {
			t.Fatalf("the site has %d orders, not %d", got, want)
		}
	}

	agent.Visit(form)
	agent.Click("text=Ask")
	agent.OK("browser_navigate", reload, "GET")
	agent.Visit(form)
	agent.Click("text=Buy")
	agent.Fails("browser_navigate", reload, "NOT_ACTIONABLE", "send the form again", "force")
	wantOrders(1)
	agent.OK("browser_navigate", args{"action": "reload", "force": true}, "POST")
	agent.Fails("browser_navigate", args{"action": "reload", "ignoreCache": true}, "NOT_ACTIONABLE")
	agent.Visit(form)
	agent.Call("browser_navigate", args{"action": "back"})
	agent.Fails("browser_navigate", reload, "NOT_ACTIONABLE")
	wantOrders(2)
	person.Page(t).Has("noticed", []string{})

	// The form was sent while no agent held the tab.
	agent.Visit(form)
	tab := agent.OK("browser_tabs", args{"action": "release"}).Match(`\b(t\d+)\b`)
	agent.Page.Eval("document.forms[0].submit()")
	agent.Page.Until(`document.querySelector("h1")`)
	agent.OK("browser_tabs", args{"action": "select", "tab": tab})
	agent.Fails("browser_perf_trace", args{"action": "start", "reload": true, "autoStop": true}, "NOT_ACTIONABLE", "send the form again")
	wantOrders(3)
	person.Page(t).Has(`noticed.filter((type) => type !== "resize")`, []string{})
}

func TestThePersonsInputIsNotThrownAway(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	const html = `<textarea aria-label="Letter"></textarea><input id="title"><input id="filled"><input type="search">
		<input type="checkbox"><div contenteditable style="height: 30px"></div><iframe src="{{other}}/frame"></iframe>
		<script>filled.value = "set by the page"</script>`
	agent.Site.Serve("/frame", `<input style="position: fixed; inset: 0; width: 100%; height: 100%">`)
	agent.Site.Serve("/", html)
	page := person.Opens(t, agent.Site.URL("/"))
	reload, forced := args{"action": "reload"}, args{"action": "reload", "force": true}
	enter := func(selector string) {
		person.ClicksOn(t, page, selector)
		person.Xdotool(t, "type", "Dear Sam")
	}

	height := fmt.Sprint(page.Eval("innerHeight"))
	enter("textarea")
	page.Until(`document.querySelector("textarea").value === "Dear Sam"`)
	takePersonsTab(agent, "/")
	for _, call := range []struct {
		tool string
		args args
	}{
		{"browser_navigate", reload},
		{"browser_navigate", args{"url": agent.Site.URL("/frame")}},
		{"browser_navigate", args{"url": "/frame"}},
		{"browser_tabs", args{"action": "close"}},
		{"browser_perf_trace", args{"action": "start", "reload": true, "autoStop": true}},
	} {
		agent.Fails(call.tool, call.args, "NOT_ACTIONABLE", "unsaved input of the person's", "force")
	}
	agent.Type("#title", "the agent's")
	agent.OK("browser_type", args{"target": "textarea", "select": "am", "text": "ue"})
	agent.Fails("browser_navigate", reload, "NOT_ACTIONABLE")
	page.Has(`document.querySelector("textarea").value`, "Dear Sue")
	agent.OK("browser_navigate", forced)

	// Neither the agent's input nor the page's counts, even once the tab has been let go and taken again.
	agent.Type("textarea", "the agent's")
	agent.Click("[type=checkbox]")
	agent.Type("[contenteditable]", "the agent's")
	agent.OK("browser_tabs", args{"action": "release"})
	takePersonsTab(agent, "/")
	agent.OK("browser_navigate", reload)
	agent.OK("browser_advanced_mode", args{"enable": true})
	agent.Type("textarea", "real keys")
	agent.OK("browser_navigate", reload)
	agent.OK("browser_advanced_mode", args{"enable": false})
	page.Until(`innerHeight === ` + height)

	for selector, hasArrived := range map[string]func(){
		"[type=checkbox]":   func() { page.Until(`document.querySelector(":checked")`) },
		"[contenteditable]": func() { page.Until(`document.body.innerText.includes("Dear Sam")`) },
		"iframe":            func() { page.Frame(agent.Site.OtherURL("/frame")).Until(`document.querySelector("input").value`) },
	} {
		if selector == "[type=checkbox]" {
			person.ClicksOn(t, page, selector)
		} else {
			enter(selector)
		}
		hasArrived()
		agent.Fails("browser_navigate", reload, "NOT_ACTIONABLE")
		agent.OK("browser_navigate", forced)
	}
	enter("[type=search]")
	page.Until(`document.querySelector("[type=search]").value === "Dear Sam"`)
	agent.OK("browser_navigate", reload)

	// Each page has a function that gives the text, and may have a button for the person to press afterwards.
	const shadow = `<div id="field" style="width: 99px"></div><script>
		const root = field.attachShadow({mode: %q}), text = () => root.firstChild.value; root.innerHTML = "<textarea></textarea>"</script>`
	const framed = `<iframe id="field"></iframe><script>const inner = field.contentDocument, text = () => inner.body.innerText; %s</script>`
	for _, kind := range []struct {
		html        string
		isHeldFirst bool
	}{
		{fmt.Sprintf(shadow, "open"), false},
		{fmt.Sprintf(shadow, "closed"), true},
		{fmt.Sprintf(framed, `inner.designMode = "on"`), true},
		{fmt.Sprintf(framed, `inner.write('<body contenteditable style="height: 130px">'); inner.close()`), true},
		{agent.Site.ServeApp("monaco"), true},
		{agent.Site.ServeApp("monaco"), false},
		{`<form onsubmit="return false"><textarea id="field"></textarea><button onclick="self.isPressed = true">Send</button></form>
			<script>const text = () => field.value</script>`, true},
		{`<textarea id="field"></textarea><button onclick="field.replaceWith(field.cloneNode()); self.isPressed = true">Redraw</button>
			<script>const text = () => field.value</script>`, true},
	} {
		agent.Site.Serve("/", kind.html)
		agent.OK("browser_navigate", forced)
		if !kind.isHeldFirst {
			agent.OK("browser_tabs", args{"action": "release"})
		}
		enter("#field, .view-lines")
		page.Until(`text().includes("Dear Sam")`)
		if strings.Contains(kind.html, "<button") {
			person.ClicksOn(t, page, "button")
			page.Until("self.isPressed")
		}
		takePersonsTab(agent, "/")
		agent.Fails("browser_navigate", reload, "NOT_ACTIONABLE", "unsaved input")
	}
}

func TestWhatThePersonDoesInAHeldTabIsTheirs(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--block-origin=localhost")
	agent.Site.Handle("/statement", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Disposition", `attachment; filename="statement.csv"`)
		_, _ = io.WriteString(w, "private")
	})
	agent.Site.Serve("/bank", `<script>hit("bank " + location.search)</script>`)
	agent.Site.Serve("/", `<button onclick="this.blur(); hit('asking'); hit(confirm('Send it?'))">Send</button> <a id="file" href="/statement">Statement</a>
		<a id="bank" href="{{other}}/bank?link">Bank</a> <p>Text</p>`)
	page := person.Opens(t, agent.Site.URL("/"))
	takePersonsTab(agent, "/")

	for _, call := range []struct{ tool, expression string }{
		{"browser_wait_for", `(self.isWaiting = true, self.isDone)`},
		{"browser_eval", `new Promise((resolve) => { self.isWaiting = true; setInterval(() => self.isDone && resolve(), 20) })`},
	} {
		page.Eval("self.isWaiting = self.isDone = false")
		before := len(agent.Site.Hits())
		waited := rig.Later(agent, call.tool, args{"expression": call.expression, "timeoutMs": 30_000})
		page.Until("self.isWaiting")
		person.ClicksOn(t, page, "button")
		rig.Eventually(t, "the question", func() bool { return len(agent.Site.Hits()) > before })
		rig.Eventually(t, "the person's answer", func() bool {
			person.Xdotool(t, "key", "Return")
			return len(agent.Site.Hits()) > before+1
		})
		page.Eval("self.isDone = true")
		waited().Omits("Send it?", "Dialog")
	}
	agent.Site.WasHit("asking", "true", "asking", "true")

	agent.Click("p")
	person.ClicksOn(t, page, "#file")
	rig.Eventually(t, "their download", func() bool {
		_, err := os.Stat(filepath.Join(person.Downloads, "statement.csv"))
		return err == nil
	})
	agent.OK("browser_snapshot", nil).Omits("statement.csv", "Download")

	// The agent's own click is stopped, and so is its timer, although the tab is in front.
	agent.Click("#bank")
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/")})
	agent.OK("browser_eval", args{"expression": `setTimeout(() => bank.click(), 800)`})
	person.PageAt(t, agent.Site.OtherURL("/bank")).Until("true")
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/")})
	person.ClicksOn(t, page, "#bank")
	rig.Eventually(t, "their link to load", func() bool { return len(agent.Site.Hits()) == 5 })
	agent.Fails("browser_snapshot", nil, "POLICY_DENIED").Omits("/bank")

	agent.OK("browser_navigate", args{"url": agent.Site.URL("/")})
	rig.Eventually(t, "the address bar to have the focus", func() bool {
		person.Xdotool(t, "key", "ctrl+l")
		return page.Eval("document.hasFocus()") == false
	})
	person.Xdotool(t, "type", agent.Site.OtherURL("/bank?typed")+"\n")
	rig.Eventually(t, "their address to load", func() bool { return len(agent.Site.Hits()) == 6 })
	agent.Site.WasHit("asking", "true", "asking", "true", "bank ?link", "bank ?typed")
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/")}).Omits("/bank")
	agent.OK("browser_network_requests", args{"includePreserved": true}).Omits("?typed")
}

func TestThePersonsGroupsAndPinsAreLeftAlone(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--agent=Puck")
	worker := person.Worker(t)
	agent.Site.Serve("/page", `<a href="/page?popup" target="_blank">More</a>`)
	open := func(name string) {
		agent.OK("browser_tabs", args{"action": "new", "url": agent.Site.URL("/page?" + name)})
	}
	idOf := func(name string) string {
		return fmt.Sprint(int(worker.Eval(`chrome.tabs.query({url: "*://*/page?` + name + `"}).then(([tab]) => tab.id)`).(float64)))
	}
	const groups = `chrome.tabs.query({url: "*://*/page?*"}).then((tabs) => Promise.all(tabs.map(async ({url, groupId}) =>
		url.split("?")[1] + " in " + (groupId < 0 ? "none" : (await chrome.tabGroups.get(groupId)).title)))).then((all) => all.sort().join())`

	open("grouped")
	worker.Eval(`chrome.tabs.group({tabIds: ` + idOf("grouped") + `}).then((id) => chrome.tabGroups.update(id, {title: "Holiday"}))`)
	agent.Click("text=More", "New tab")
	agent.Fails("browser_tabs", args{"action": "close"}, "NOT_ACTIONABLE", "pinned or grouped")
	open("pinned")
	worker.Eval(`chrome.tabs.update(` + idOf("pinned") + `, {pinned: true})`)
	open("plain")
	worker.Has(groups, "grouped in Holiday,pinned in none,plain in Offstage: Puck,popup in Offstage: Puck")
	// A tab that they have seen stays. Its group does not, or Chrome would save it.
	open("seen")
	agent.OK("browser_tabs", args{"action": "show"})

	rig.Must(t, agent.Session.Close())
	rig.BadgeBecomes(t, person, "")
	rig.Eventually(t, "only their tabs to stay", func() bool { return worker.Eval(groups) == "grouped in Holiday,pinned in none,seen in none" })
}
