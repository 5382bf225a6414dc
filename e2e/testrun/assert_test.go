package testrun

import (
	"cmp"
	"fmt"
	"slices"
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
	<ul><li>Tea<li>Jam<li hidden>Old</ul><p id="far" style="margin-top: 3000px">Total: <b>12</b></p>`

func TestAssertionsAreJudgedAlikeByBothRunners(t *testing.T) {
	agent := rig.Open(t, sights, "--element-timeout-ms=100")
	holding := []args{
		{"target": "role=alert", "state": "hidden"}, {"target": "#scrolled"}, {"target": "#far"}, {"target": "input"},
		{"target": "li", "count": 2}, {"target": "li", "count": 3, "state": "attached"}, {"target": "#none", "count": 0},
		{"target": "button", "count": 1, "state": "disabled"}, {"target": "role=button[name=save]", "count": 1},
		{"target": "role=button[name=all]"}, {"target": `ul:has-text("tea") >> text=Jam`},
		{"url": "127.0.0.1"}, {"url": `/\d\/$/`}, {"text": "item 10"}, {"text": "Total: 12", "exact": true},
		{"target": "ul", "items": []any{"Tea", "Jam"}, "exact": true},
	}
	failing := []args{
		{"target": "role=alert"}, {"target": "#clear"}, {"target": "#folded"}, {"target": "#away"}, {"target": "#drawer"},
		{"target": "li", "count": 3}, {"url": "/orders"}, {"text": "Item 1"}, {"text": "Unsaved"}, {"text": "total: 12", "exact": true},
		{"target": "#far", "text": "12", "exact": true}, {"target": "ul", "items": []any{"Tea"}, "exact": true},
		{"target": "ul", "items": []any{"Jam", "Tea"}},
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
		{args{"text": "Tea"}, ""}, {args{"text": "Unsaved"}, ""}, {args{"target": "#far", "text": "13"}, ""}, {args{"target": "li", "count": 3}, ""},
		{args{"expression": "document.images.length"}, ""},
		{args{"expression": "missing.length"}, "SCRIPT_ERROR"}, {args{"target": "li", "text": "Tea"}, "AMBIGUOUS"},
		{args{"target": "input", "state": "checked"}, ""}, {args{"target": "#far", "value": "12"}, "BAD_ARGS"},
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
			const cause = { SCRIPT_ERROR: /missing is not defined/, AMBIGUOUS: /ambiguous/, BAD_ARGS: /must be a field/ }[label] ?? /received/;
			outcomes.push(label === "SOFT" ? step() : expect(step(), label).rejects.toThrow(cause));
		}
		test.afterEach(async () => {
			await Promise.all(outcomes);
			expect(test.info().annotations.filter(({ type }) => type === "soft failure")).toHaveLength(5);
		});`

	agent.Page.Eval(`document.body.insertAdjacentHTML("afterbegin", "<p role=alert>Card declined</p>")`)
	agent.OK("browser_assert", args{"target": "role=alert", "text": "Card declined"})
	agent.Fails("browser_assert", args{"target": "li", "count": 1, "state": "hidden"}, "BAD_ARGS", "count goes with")
	agent.Fails("browser_assert", args{"target": "li", "exact": true}, "BAD_ARGS", "exact goes with")

	// Playwright cannot judge a comparison. It makes the steps that follow, and does not call that a pass.
	agent.Site.Serve("/shop", `<button onclick="hit('buy')">Buy</button>`)
	agent.OK("browser_session", args{"action": "start", "label": "Looks", "url": agent.Site.URL("/shop")})
	agent.Call("browser_compare", args{"a": "missing.png"}).Says("BLOCKED")
	agent.Click("button")
	looks := rig.ReadFile(t, endSession(agent, "FAIL", "browser_compare. It ends as skipped at best"), "looks.spec.js")

	verdicts := playwrightVerdicts(t, map[string]string{"sights.spec.js": test, "looks.spec.js": looks})
	if verdicts["sights.spec.js"] != "passed" || verdicts["looks.spec.js"] != "skipped" {
		t.Errorf("Playwright judges otherwise: %v", verdicts)
	}
	if hits := agent.Site.Hits(); !slices.Equal(hits, []string{"buy", "buy"}) {
		t.Errorf("the two runners did %q", hits)
	}
}
