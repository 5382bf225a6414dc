package mcp

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
)

func code(text string) rig.Args { return rig.Args{"code": text} }

func TestAScriptLoopsAndDecides(t *testing.T) {
	agent := rig.Open(t, `<button onclick="hit('add'); count.textContent++">Add</button><p id="count">0</p>`)
	agent.OK("browser_script", rig.Args{"args": rig.Args{"to": 3}, "code": `
		const shown = async () => Number((await browser.read({ target: "#count", format: "text" })).body);
		while ((await shown()) < args.to) await browser.click({ target: "button" });
		const missing = await browser.click({ target: "e999" }).catch(({ code }) => code);
		console.log("done at", { count: await shown() });
		return { missing, doubled: (await browser.eval({ expression: "[count.textContent * 2]" })).value?.at(-1), set: new Set([1n]) };`},
		`{"missing":"STALE_REF","doubled":6,"set":["1"]}`, "It made 10 calls: 5 read, 4 click, 1 eval. Of those, 1 failed.", `Logged: "done at {\"count\":3}"`)
	agent.Site.WasHit("add", "add", "add")
	agent.NeverAttached()
}

func TestAScriptHasNoPowerButTheTools(t *testing.T) {
	agent := rig.Begin(t)
	agent.OK("browser_script", code(`
		const names = ["fetch", "XMLHttpRequest", "require", "process", "std", "os", "setTimeout", "WebAssembly", "scriptArgs", "print"];
		const imported = await Promise.allSettled(["os", "std", "qjs:os", "/etc/hostname"].map((name) => import(name)));
		return [names.filter((name) => name in globalThis), imported.filter(({ status }) => status === "fulfilled"), "script" in browser];`),
		"[[],[],false]")
	agent.Fails("browser_script", code(`await browser.batch({ steps: [{ tool: "browser_script", args: { code: "" } }] })`), "BAD_ARGS")
}

func TestAFailedScriptSaysWhereAndHowFarItGot(t *testing.T) {
	agent := rig.Open(t, `<button onclick="hit('pay')">Pay</button>`, "--element-timeout-ms=100")
	agent.Fails("browser_script", code("await browser.click({ target: 'button' });\nconsole.log('paid');\nawait browser.click({ target: '#gone' });"),
		"NOT_FOUND", "line 3:", "#gone", "click at line 1 (done), click at line 3 (NOT_FOUND)", `Logged: "paid"`)
	agent.Site.WasHit("pay")
	agent.Fails("browser_script", code("\nnull.x"), "SCRIPT_ERROR", "line 2: TypeError")
	agent.Fails("browser_script", code("let a;\n\nlet = = 1"), "SCRIPT_ERROR", "line 3: SyntaxError")
	agent.Fails("browser_script", code("browser.click({ target: '#gone' }); return 1"), "NOT_FOUND", "was not awaited")
	agent.Fails("browser_script", code("await new Promise(() => {})"), "SCRIPT_ERROR", "nothing will settle")
	agent.Fails("browser_script", rig.Args{"code": "", "args": "[1]"}, "BAD_ARGS", "must be a JSON object")
}

func TestAScriptPastALimitEndsAlone(t *testing.T) {
	agent := rig.Open(t, "Page")
	for _, endless := range []string{
		"for (;;) {}", "for (;;) await 0", "for (;;) try { for (;;) {} } catch {}", "await sleep(1e9)", `/(a+)+b/.test("a".repeat(99))`,
	} {
		agent.Fails("browser_script", rig.Args{"code": endless, "timeoutMs": 100}, "TIMEOUT", "stopped after 100ms")
	}
	for greedy, says := range map[string]string{
		"const kept = []; for (;;) kept.push(new Uint8Array(1 << 24))": "more than 128 MiB",
		"for (let text = 'x'; ; ) text = [text, text].join()":          "more than 128 MiB",
		"const deeper = () => deeper() + 1; deeper()":                  "nested about 2000 deep",
		"for (;;) await browser.find({}).catch(() => {})":              "10000 calls",
		strings.Repeat(";", 256<<10+1):                                 "over 256 KiB",
	} {
		agent.Fails("browser_script", code(greedy), "LIMIT_EXCEEDED", says)
	}
	agent.OK("browser_script", code("return (await browser.read()).body"), `"Page"`)
}

func TestAScriptKeepsEveryGuard(t *testing.T) {
	const page = `<button onclick="hit('click')">Go</button><input type="password" oninput="shown.textContent = value"><p id="shown">`
	const attempts = `
		const codeOf = (call) => call.then(() => "done", ({ code }) => code);
		return Promise.all([
			browser.read(), browser.click({ target: "button" }), browser.eval({ expression: "hit('eval')" }),
			browser.each([0], (_, tab) => tab.navigate({ url: args.other })).then(([{ error }]) => error && Promise.reject(error)),
		].map(codeOf));`
	for flag, want := range map[string][]string{
		"--read-only":              {`["done","POLICY_DENIED","POLICY_DENIED","done"]`},
		"--no-eval":                {`["done","done","POLICY_DENIED","done"]`, "click"},
		"--block-origin=localhost": {`["done","done","done","POLICY_DENIED"]`, "click", "eval"},
	} {
		t.Run(flag, func(t *testing.T) {
			agent := rig.Open(t, page, flag)
			agent.Site.Serve("/other", "Other")
			agent.OK("browser_script", rig.Args{"code": attempts, "args": rig.Args{"other": agent.Site.OtherURL("/other")}}, want[0])
			agent.Site.WasHit(want[1:]...)
		})
	}
	t.Run("secrets", func(t *testing.T) {
		agent := rig.Open(t, page)
		agent.OK("browser_script", code(`
			await browser.type({ target: "input", text: "dummy-pass-81" });
			console.log("dummy-pass-81");
			return [...(await browser.read({ target: "#shown" })).body].join(" ");`), "R E D A C T E D").Omits("dummy-pass-81")
		agent.Page.Has("shown.textContent", "dummy-pass-81")
	})
}

func TestEachWorksInSeveralSignedInTabsAndClosesThem(t *testing.T) {
	site := rig.NewMembersSite(t, rig.Begin(t))
	site.ServePage("/", "Home")
	site.SignIn()
	// No page answers until three have been asked for, which one tab could never do.
	var together sync.WaitGroup
	together.Add(3)
	for n := range 7 {
		site.Site.Handle(fmt.Sprint("/item/", n), func(w http.ResponseWriter, r *http.Request) {
			if n < 3 {
				together.Done()
				together.Wait()
			}
			_, err := r.Cookie(site.Cookie)
			fmt.Fprintf(w, "<p>Item %d %v", n, err == nil)
		})
	}
	site.OK("browser_script", rig.Args{"args": rig.Args{"url": site.Site.URL("/item/")}, "code": `
		return browser.each([0, 1, 2, 3, 4, 5, 6], async (n, tab) => {
			await tab.navigate({ url: args.url + n });
			if (n === 4) throw new RangeError("unlucky");
			return (await tab.read()).body;
		}, { tabs: 3 });`},
		`["Item 0 true","Item 1 true","Item 2 true","Item 3 true",{"error":{"code":"SCRIPT_ERROR","message":"RangeError: unlucky","line":4}},`+
			`"Item 5 true","Item 6 true"]`, "1 of 7 items failed").Omits("debugger")
	if site.Person.PageAt(t, site.Site.URL("/item")).IsOpen() {
		t.Error("a scratch tab is still open")
	}
	site.OK("browser_read", nil, "Home")
}

// stoppedMidway begins a script that waits in a scratch tab, and checks that stop closes the tab before the script's next step.
func stoppedMidway(t *testing.T, agent *rig.Agent, begin func(rig.Args), stop func()) {
	agent.Site.Serve("/scratch", `<button onclick="hit('late')">Go</button>`)
	begin(rig.Args{"args": rig.Args{"url": agent.Site.URL("/scratch")}, "code": `
		await browser.each([0], async (_, tab) => {
			await tab.navigate({ url: args.url });
			await sleep(60_000).catch(() => {});
			await tab.click({ target: "button" });
		});`})
	scratch := agent.Person.PageAt(t, agent.Site.URL("/scratch"))
	rig.Eventually(t, "the scratch tab to load", scratch.IsOpen)
	stop()
	rig.Eventually(t, "the scratch tab to close", func() bool { return !scratch.IsOpen() })
	agent.Site.WasHit()
}

func TestCancellingStopsAScriptThatSendsProgress(t *testing.T) {
	agent := rig.Open(t, "Page")
	ctx, cancel := context.WithCancel(t.Context())
	stoppedMidway(t, agent, func(given rig.Args) {
		params := &mcp.CallToolParams{Name: "browser_script", Arguments: given, Meta: mcp.Meta{"progressToken": "script"}}
		go agent.Session.CallTool(ctx, params) //nolint:errcheck // It is cancelled.
	}, func() {
		rig.Eventually(t, "progress", func() bool { return agent.Progress.Load() > 0 })
		cancel()
	})
	agent.OK("browser_read", nil, "Page")
}

func TestPauseAllStopsAScript(t *testing.T) {
	t.Parallel()
	agent := rig.NewPerson(t).Agent(t)
	agent.Visit("Page")
	var answer func() rig.Reply
	stoppedMidway(t, agent, func(given rig.Args) { answer = rig.Later(agent, "browser_script", given) }, func() {
		agent.Person.Popup(t).Press("Pause all")
		answer().Says("POLICY_DENIED", "paused")
	})
}

func TestAScriptRunsFromAShell(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/", `<table><tr><th>Name<th>Note<tr><td>Ada<td>=1+1</table>`)
	dir, home := t.TempDir(), agent.Person.Home
	rig.WriteFile(t, dir, "rows.js", []byte("\ufeff#!/usr/bin/env -S offstage script\r\nconsole.log('begun');\r\n"+
		"return (await browser.each([args.url], async (url, tab) => (await tab.navigate({ url }), await tab.read({ format: 'table' })).rows))[0];\r\n"))
	cmd := rig.Command(home, "script", "rows.js", "url="+agent.Site.URL("/"))
	cmd.Dir = dir
	if printed, err := cmd.Output(); err != nil || string(printed) != `[{"Name":"Ada","Note":"=1+1"}]`+"\n" {
		t.Fatalf("it printed %q: %v", printed, err)
	}
	rig.WantText(t, rig.Shell(t, home, dir, 0, "script", "rows.js", "url="+agent.Site.URL("/"), "--save=rows.csv"), "rows.csv", `Logged: "begun"`)
	rig.WantText(t, rig.ReadFile(t, dir, ".offstage", "rows.csv"), "Name,Note\nAda,'=1+1")
	rig.WantText(t, rig.Shell(t, home, dir, 1, "script", "rows.js", "url=nowhere:x"), "1 of 1 item failed")
	rig.WriteFile(t, dir, "throws.js", []byte("\nthrow new Error('no')"))
	rig.WantText(t, rig.Shell(t, home, dir, 1, "script", "throws.js"), "line 2: Error: no")
	rig.WantText(t, rig.Shell(t, home, dir, 1, "script", "missing.js"), "missing.js")
}

func TestTheManualsRecipesWork(t *testing.T) {
	agent := rig.Begin(t)
	recipes := regexp.MustCompile("(?s)```js\n(.*?)```").FindAllStringSubmatch(rig.ReadFile(t, rig.Root(), "docs", "scripts.md"), -1)
	if len(recipes) != 3 {
		t.Fatalf("the manual has %d recipes, and this test runs 3", len(recipes))
	}
	rig.ServeOrders(agent.Site, 3, 2, 0)
	agent.Site.Serve("/invite", `<form onsubmit="hit(email.value); said.textContent = 'Invited'; return false">
		<input id="name"><input id="email" type="email"><button>Invite</button></form><p id="said">`)
	run := func(recipe int, given rig.Args, says string) {
		agent.OK("browser_script", rig.Args{"code": recipes[recipe][1], "args": given}, says)
	}
	run(0, rig.Args{"url": agent.Site.URL("/orders/1")}, fmt.Sprintln(rig.OrdersTotal(6)))
	run(1, rig.Args{"url": agent.Site.URL("/orders/2")}, `[{"order":"A-3","status":"Packed"},{"order":"A-4","status":"Shipped"}]`)
	people := []rig.Args{{"name": "A", "email": "a@example.com"}, {"name": "B", "email": "none"}, {"name": "C", "email": "c@example.com"}}
	run(2, rig.Args{"url": agent.Site.URL("/invite"), "people": people}, `{"refused":["none"]}`)
	agent.Site.WasHit("a@example.com", "c@example.com")
}
