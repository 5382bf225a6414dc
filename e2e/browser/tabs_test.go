package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"offstage/e2e/rig"
)

func TestAPersonsTabIsTouchedOnlyAfterSelect(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Fails("browser_snapshot", nil, "NOT_FOUND", "you have no tab yet")
	own := agent.Visit("The agent's page").Match(`Tab (\w+)`)

	// The hooks are registered by origin, so they start in this tab too, and must leave no trace.
	agent.Site.Serve("/theirs", `<button onclick="hit('theirs')">Private</button>`)
	theirs := person.Opens(t, agent.Site.URL("/theirs"))
	const isUntouched = `[setTimeout, fetch, confirm].every((builtIn) => builtIn.toString().includes(builtIn.name))`
	theirs.Until(isUntouched)
	agent.Page = person.PageAt(t, agent.Site.URL("/theirs"))
	handle := rig.HandleOf(agent, agent.Site.URL("/theirs"))
	for tool, given := range map[string]args{
		"browser_snapshot": {}, "browser_screenshot": {}, "browser_click": {"target": "button"}, "browser_tabs": {"action": "close"},
	} {
		given["tab"] = handle
		agent.Fails(tool, given, "POLICY_DENIED", "browser_tabs select")
	}
	agent.OK("browser_snapshot", nil, "The agent's page") // Never whichever tab is in front.

	agent.OK("browser_tabs", args{"action": "select", "tab": handle})
	agent.Click("text=Private")
	agent.Site.WasHit("theirs")
	theirs.Has(isUntouched, false)
	agent.OK("browser_tabs", args{"action": "status"}, "Connected: chromium", "[current] [the person's, held by you] [in front]", own)
	agent.OK("browser_tabs", args{"action": "release"})
	theirs.Until(isUntouched)
	agent.Fails("browser_snapshot", args{"tab": handle}, "POLICY_DENIED")

	agent.OK("browser_tabs", args{"action": "show", "tab": own})
	theirs.Until("document.hidden")
	agent.OK("browser_tabs", args{"action": "close", "tab": own})
	agent.Fails("browser_snapshot", args{"tab": own}, "TAB_GONE")
	agent.Fails("browser_snapshot", args{"tab": "first"}, "BAD_ARGS", "such as t3")
}

func TestTabsThatChromePutToSleep(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent, careful := person.Agent(t), person.Agent(t, "--debugger=never")
	url := func(name string) string { return agent.Site.URL("/?" + name) }
	agent.Site.Serve("/", `<h1>Asleep</h1><button onclick="this.after('Pressed')">Press</button><input><script>hit(location.search)</script>`)
	person.Opens(t, url("discarded"))
	frozen := person.Opens(t, url("frozen"))
	person.Page(t).Activate()
	discardedTab, frozenTab := rig.HandleOf(agent, url("discarded")), rig.HandleOf(agent, url("frozen"))

	person.Worker(t).Eval(fmt.Sprintf(`chrome.tabs.query({url: %q}).then(([tab]) => chrome.tabs.group({tabIds: tab.id}))`, url("discarded")))
	const places = `chrome.tabs.query({}).then((tabs) => tabs.map(({url, groupId}) => [url, groupId]))`
	placesBefore := person.Worker(t).Eval(places)
	person.Worker(t).Eval(fmt.Sprintf(`chrome.tabs.query({url: %q}).then(([tab]) => chrome.tabs.discard(tab.id)).then(() => {})`, url("discarded")))
	agent.OK("browser_tabs", args{"action": "list"}, url("discarded")+" [discarded]")
	agent.OK("browser_tabs", args{"action": "select", "tab": discardedTab})
	agent.OK("browser_snapshot", nil, `heading "Asleep"`, "so it was reloaded")
	agent.Site.WasHit("?discarded", "?frozen", "?discarded")
	agent.Page = person.PageAt(t, url("discarded"))
	agent.Page.Has("[innerWidth, innerHeight]", person.Page(t).Eval("[innerWidth, innerHeight]"))
	agent.Click("button", `+ "Pressed"`)
	agent.Type("input", "a")
	agent.NeverAttached()
	person.Worker(t).Has(places, placesBefore)
	person.Page(t).Has("document.hasFocus()", true)

	frozen.Session(func(call func(string, args, any)) { call("Page.setWebLifecycleState", args{"state": "frozen"}, nil) })
	person.Worker(t).Until(`(await chrome.tabs.query({frozen: true})).length`)
	careful.OK("browser_tabs", args{"action": "select", "tab": frozenTab})
	careful.Fails("browser_snapshot", nil, "RESTRICTED_PAGE", "frozen")
	agent.OK("browser_tabs", args{"action": "select", "tab": frozenTab, "force": true})
	agent.OK("browser_snapshot", nil, `heading "Asleep"`, "to wake a tab that Chrome had frozen")
	agent.Click("button", `+ "Pressed"`)

	// A tab may also fall asleep between two calls, when the next comes with its request.
	visitAndFreeze := func(who *rig.Agent) (ref string) {
		ref = who.Visit(`<button onclick="hit('pressed'); this.after('Pressed')">Press</button>`).Ref(`button "Press"`)
		who.Page.Session(func(call func(string, args, any)) { call("Page.setWebLifecycleState", args{"state": "frozen"}, nil) })
		person.Worker(t).Until(fmt.Sprintf(`(await chrome.tabs.query({frozen: true, url: %q})).length`, who.Site.URL("/")))
		return ref
	}
	sleeper, unwaking := person.Agent(t), person.Agent(t, "--debugger=never")
	unwaking.Fails("browser_click", args{"target": visitAndFreeze(unwaking)}, "RESTRICTED_PAGE", "frozen")
	sleeper.Click(visitAndFreeze(sleeper), `+ "Pressed"`, "to wake a tab that Chrome had frozen")
	sleeper.Site.WasHit("pressed")
	person.Worker(t).Eval(fmt.Sprintf(`chrome.tabs.query({url: %q}).then(([tab]) => chrome.tabs.discard(tab.id)).then(() => {})`, sleeper.Site.URL("/")))
	sleeper.OK("browser_snapshot", nil, `button "Press"`, "so it was reloaded").Omits("Pressed")
}

func TestEachRefusalOfTheDebuggerHasItsCause(t *testing.T) {
	t.Parallel()
	other := t.TempDir()
	for name, text := range map[string]string{
		"manifest.json": `{"manifest_version": 3, "name": "Other", "version": "1",
			"content_scripts": [{"matches": ["*://*/with-menu"], "js": ["add.js"]}],
			"web_accessible_resources": [{"matches": ["<all_urls>"], "resources": ["menu.html"]}]}`,
		"add.js": `document.body.append(Object.assign(document.createElement("iframe"),
			{src: chrome.runtime.getURL("menu.html"), onload() { document.title = "Added" }}))`,
		"menu.html": "Saved passwords",
	} {
		if err := os.WriteFile(filepath.Join(other, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	person := rig.NewPerson(t, "--load-extension="+other)
	agent := person.Agent(t)
	const html = `<button onclick="hit('clicked')">Works</button>`

	person.Opens(t, "chrome://version/")
	person.Page(t).Activate()
	agent.OK("browser_tabs", args{"action": "select", "tab": rig.HandleOf(agent, "chrome://version/")})
	agent.Fails("browser_screenshot", nil, "RESTRICTED_PAGE", "chrome://version")
	agent.OK("browser_tabs", args{"action": "release"})

	agent.Site.Serve("/with-menu", html)
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/with-menu")})
	agent.Page.Until(`document.title === "Added"`)
	agent.Fails("browser_screenshot", nil, "DEBUGGER_UNAVAILABLE", "another extension")
	agent.Click("text=Works")
	agent.OK("browser_snapshot", nil, "not read").Omits("Saved passwords")

	agent.Visit(html)
	agent.OK("browser_screenshot", nil)
	person.PressCancel(t)
	rig.Eventually(t, "the debugger to detach", func() bool { return !agent.Page.IsDebugged() })
	agent.Fails("browser_screenshot", nil, "DEBUGGER_UNAVAILABLE", "the person pressed Cancel")
	agent.Fails("browser_advanced_mode", args{"enable": true}, "DEBUGGER_UNAVAILABLE", "the person pressed Cancel")
	agent.Click("text=Works")
	agent.Site.WasHit("clicked", "clicked")
	agent.NeverAttached()
}
