package testrun

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
	"offstage/internal/testrun/flow"
)

const sights = `<div role="alert" style="position: absolute; width: 1px; height: 1px; clip: rect(0 0 0 0); overflow: hidden"></div>
	<p id="clear" style="opacity: 0">Unsaved</p><div style="height: 0; overflow: hidden"><p id="folded">Folded</p></div>
	<p id="away" style="position: absolute; left: -999px">Away</p><p id="drawer" style="position: fixed; left: 100%">Drawer</p>
	<div style="height: 20px; overflow: auto"><p id="scrolled" style="margin-top: 90px">Item 10</p></div>
	<label><input type="checkbox" style="opacity: 0"> Gift</label><button>Save</button><button disabled>Save all</button>
	<ul><li>Tea<li>Jam<li hidden>Old</ul><p id="far" style="margin-top: 3000px">Total: <b>12</b></p>
	<style>h2::before { content: "Step " attr(title) ": " }</style><h2 title="2">Pay</h2>
	<style>u::before { content: "settings"; font-family: Material Icons }</style><u></u><ol style="list-style-type: 'Tip: '"><li>Stir</ol>
	<div id="sealed"></div>
	<select><option value="x">Express</select><textarea>a&#10;b</textarea><div role="switch" aria-checked="true">Wrap</div><div role="status">12</div>
	<script>sealed.attachShadow({ mode: "closed" }).innerHTML = "<i>Sealed</i>"</script>`

func TestAssertionsAreJudgedAlikeByBothRunners(t *testing.T) {
	agent := rig.Open(t, sights, "--element-timeout-ms=100")
	holding := []args{
		{"target": "role=alert", "state": "hidden"}, {"target": "#scrolled"}, {"target": "#far"}, {"target": "input"},
		{"target": "ul li", "count": 2}, {"target": "ul li", "count": 3, "state": "attached"}, {"target": "#none", "count": 0},
		{"target": "button", "count": 1, "state": "disabled"}, {"target": "role=button[name=save]", "count": 1},
		{"target": "role=button[name=all]"}, {"target": `ul:has-text("tea") >> text=Jam`},
		{"url": "127.0.0.1"}, {"url": `/\d\/$/`}, {"text": "item 10"}, {"text": "Total: 12", "exact": true},
		{"target": "ul", "items": []any{"Tea", "Jam"}, "exact": true},
		{"text": "Step 2: Pay"}, {"target": "h2", "text": "Pay", "exact": true}, {"text": "Sealed"}, {"text": "Tip: Stir"},
		{"target": "select", "value": "express"}, {"target": "select", "value": "x"}, {"target": "textarea", "value": "a\nb"},
		{"target": "role=switch", "state": "checked"},
	}
	failing := []args{
		{"target": "role=alert"}, {"target": "#clear"}, {"target": "#folded"}, {"target": "#away"}, {"target": "#drawer"},
		{"target": "ul li", "count": 3}, {"url": "/orders"}, {"text": "Item 1"}, {"text": "Unsaved"}, {"text": "total: 12", "exact": true},
		{"target": "#far", "text": "12", "exact": true}, {"target": "ul", "items": []any{"Tea"}, "exact": true},
		{"target": "ul", "items": []any{"Jam", "Tea"}}, {"target": "textarea", "value": "a b"}, {"target": "select", "value": "Post"},
		{"target": "i", "state": "hidden"}, {"text": "settings"},
	}
	exported := flow.Flow{Label: "Sights", Steps: []flow.Step{flow.Call("browser_navigate", args{"url": agent.Site.URL("/")})}}
	for _, assertion := range holding {
		agent.OK("browser_assert", assertion, "Passed")
		exported.Steps = append(exported.Steps, flow.Call("browser_assert", assertion))
	}
	for _, assertion := range failing {
		agent.Fails("browser_assert", assertion, "ASSERTION_FAILED")
		exported.Steps = append(exported.Steps, flow.Heading(fmt.Sprint(assertion)), flow.Call("browser_assert", assertion))
	}
	// A soft assertion fails only if it cannot be checked.
	for _, soft := range []struct {
		assertion args
		failure   string
	}{
		{args{"text": "Tea"}, ""}, {args{"text": "Unsaved"}, ""}, {args{"target": "#far", "text": "13"}, ""}, {args{"target": "ul li", "count": 3}, ""},
		{args{"expression": "document.images.length"}, ""},
		{args{"expression": "missing.length"}, "SCRIPT_ERROR"}, {args{"target": "li", "text": "Tea"}, "AMBIGUOUS"},
		{args{"target": "input", "state": "checked"}, ""}, {args{"target": "#far", "value": "12"}, "BAD_ARGS"},
		{args{"target": "role=status", "value": "12"}, "BAD_ARGS"}, {args{"target": "textarea", "state": "checked"}, "BAD_ARGS"},
		// The first condition that is not met decides.
		{args{"url": "/orders", "target": "li", "text": "Tea"}, ""}, {args{"expression": "missing.length", "url": "/orders"}, "SCRIPT_ERROR"},
	} {
		soft.assertion["soft"] = true
		if soft.failure == "" {
			agent.OK("browser_assert", soft.assertion)
		} else {
			agent.Fails("browser_assert", soft.assertion, soft.failure)
		}
		exported.Steps = append(exported.Steps, flow.Heading(cmp.Or(soft.failure, "SOFT")), flow.Call("browser_assert", soft.assertion))
	}
	source, _, err := exported.Playwright()
	rig.Must(t, err)
	// The steps of the test wait side by side. A false assertion must fail by its matcher, and a false soft one be recorded.
	test := strings.ReplaceAll(string(source), "await test.step(", "judge(") + `
		const outcomes = [];
		function judge(label, step) {
			const cause = { SCRIPT_ERROR: /missing is not defined/, AMBIGUOUS: /ambiguous/, BAD_ARGS: /must be a/ }[label] ?? /received/;
			outcomes.push(label === "SOFT" ? step() : expect(step(), label).rejects.toThrow(cause));
		}
		test.afterEach(async () => {
			await Promise.all(outcomes);
			expect(test.info().annotations.filter(({ type }) => type === "soft failure")).toHaveLength(6);
		});`

	agent.Page.Eval(`document.body.insertAdjacentHTML("afterbegin", "<p role=alert>Card declined</p>")`)
	agent.OK("browser_assert", args{"target": "role=alert", "text": "Card declined"})
	agent.Fails("browser_assert", args{"target": "li", "count": 1, "state": "hidden"}, "BAD_ARGS", "count goes with")
	agent.Fails("browser_assert", args{"target": "li", "exact": true}, "BAD_ARGS", "exact goes with")

	if verdict := playwrightVerdicts(t, map[string]string{"sights.spec.js": test})["sights.spec.js"]; verdict != "passed" {
		t.Errorf("Playwright judges otherwise: %v", verdict)
	}
}

func TestAnExportedTestGivesTheVerdictOfStepsThatPlaywrightLacks(t *testing.T) {
	agent := rig.Begin(t)
	const page = `<html lang="en"><title>Shop</title><main><h1>Shop</h1><button onclick="hit('buy')">Buy</button>`
	agent.Site.Serve("/shop", page)
	broken := rig.NewSite(t)
	broken.Serve("/shop", page+`<button></button>`)
	agent.OK("browser_session", args{"action": "start", "label": "Audited", "url": agent.Site.URL("/shop")})
	agent.Click("text=Buy")
	agent.OK("audit_accessibility", nil)
	dir := endSession(agent, "PASS", "steps of audit_accessibility, so its test calls offstage run")
	tests := map[string]string{"audited.spec.js": rig.ReadFile(t, dir, "audited.spec.js")}

	path := "PATH=" + filepath.Dir(rig.Binary) + string(filepath.ListSeparator) + os.Getenv("PATH")
	browser := "OFFSTAGE_BROWSER_PATH=" + rig.LoopbackBrowser(t)
	for want, site := range map[string]string{"passed": agent.Site.URL(""), "failed": broken.URL("")} {
		if got := playwrightVerdicts(t, tests, path, browser, "OFFSTAGE_FAIL_ON=serious", "BASE_URL="+site)["audited.spec.js"]; got != want {
			t.Errorf("it %s, and should have %s", got, want)
		}
	}
	if sound, unsound := agent.Site.Hits(), broken.Hits(); len(sound) != 2 || len(unsound) != 1 {
		t.Errorf("the runs did %q and %q", sound, unsound)
	}
}

func TestASessionKnowsTheEditorsThatPlaywrightCannotFill(t *testing.T) {
	agent := rig.Begin(t)
	for _, c := range []struct {
		app, tool string
		given     args
		isLeft    bool
	}{
		{"monaco-textarea", "browser_type", args{"target": "role=textbox", "text": "if a:\n  b"}, true},
		{"codemirror", "browser_type", args{"target": "role=textbox", "text": "if a:\n  b"}, true},
		{"xterm", "browser_type", args{"target": "role=textbox", "text": "ls"}, true},
		{"ace", "browser_assert", args{"target": "role=textbox", "value": "other", "soft": true}, true},
		{"prosemirror", "browser_type", args{"target": ":has(> .ProseMirror)", "text": "Hello"}, true},
		{"prosemirror", "browser_type", args{"target": "role=textbox", "text": "Hello"}, false},
	} {
		agent.Site.Serve("/", agent.Site.ServeApp(c.app))
		agent.OK("browser_session", args{"action": "start", "label": c.app, "url": agent.Site.URL("/")})
		agent.OK("browser_wait_for", args{"target": "role=textbox"})
		agent.OK(c.tool, c.given)
		if ended := agent.OK("browser_session", args{"action": "end"}); strings.Contains(ended.Text, "no form for steps of "+c.tool) != c.isLeft {
			t.Errorf("in %s, %v should be left to Offstage: %v", c.app, c.given, c.isLeft)
		}
	}
}
