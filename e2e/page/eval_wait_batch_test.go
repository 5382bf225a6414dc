package page

import (
	"context"
	"io"
	"net/http"
	"testing"

	"offstage/e2e/rig"
)

func TestEval(t *testing.T) {
	agent := rig.Open(t, `<button id="buy" onclick="hit('buy')">Buy</button><iframe src="{{other}}/missing"></iframe><script>const own = 7</script>`)
	for source, want := range map[string]string{
		"own * 6":                           "42",
		"{a: [1, null], b: 'x\\ny'}":        `{"a":[1,null],"b":"x\ny"}`,
		"undefined":                         "undefined",
		"() => document.title.length;":      "0",
		"async function () { return own }":  "7",
		"window.open":                       `"[function open]"`,
		"const a = 2; a + 1":                "3",
		"const a = await own; return a + 1": "8",
		"new Promise((resolve) => setTimeout(resolve, 10, 'later'))": `"later"`,
		"const a = {}; a.self = a; [a, a]":                           `[{"self":"[circular]"},{"self":"[circular]"}]`,
		"[new Map([[1, 2]]), new Set([3]), 4n, NaN, new Date(0)]":    `[[[1,2]],[3],"4n","NaN","1970-01-01T00:00:00.000Z"]`,
	} {
		if got := agent.OK("browser_eval", args{"expression": source}).Text; got != want {
			t.Errorf("%s gave %s, not %s", source, got, want)
		}
	}
	agent.Click(agent.OK("browser_eval", args{"expression": "({found: buy})"}).Ref("<button#buy> Buy"))
	agent.Site.WasHit("buy")
	agent.OK("browser_eval", args{"expression": "element.id", "target": "text=Buy"}, `"buy"`)
	agent.OK("browser_eval", args{"expression": "(it) => it.ownerDocument.location.hostname", "target": "text=404"}, `"localhost"`)
	agent.OK("browser_eval", args{"expression": "Array(1e6).fill('word')"}, "is cut")

	agent.Fails("browser_eval", args{"expression": "hit('before'); null.field"}, "SCRIPT_ERROR", "TypeError")
	agent.Fails("browser_eval", args{"expression": "hit('twice'); JSON.parse('{')"}, "SCRIPT_ERROR", "SyntaxError")
	agent.Fails("browser_eval", args{"expression": "Promise.reject('no')"}, "SCRIPT_ERROR", "no")
	agent.Fails("browser_eval", args{"expression": "1 +"}, "SCRIPT_ERROR", "SyntaxError")
	agent.Fails("browser_eval", args{"expression": "new Promise(() => {})", "timeoutMs": 100}, "TIMEOUT", "still pending")
	agent.Site.WasHit("buy", "before", "twice")
	agent.OK("browser_eval", args{"expression": "new Promise(requestAnimationFrame).then(() => 'drawn')"}, `"drawn"`)
	agent.NeverAttached()
}

func TestAnEndlessScript(t *testing.T) {
	t.Parallel()
	agent := rig.NewPerson(t).Agent(t) // A stuck renderer would be shared with other tests' tabs.
	agent.Visit("Spinning")
	agent.Fails("browser_eval", args{"expression": "for (;;) {}", "timeoutMs": 200}, "TIMEOUT", "Close the tab")
	agent.OK("browser_tabs", args{"action": "close"})
	agent.Visit("Calm").Says("Calm")
}

func TestEvalUnderStrictCSPInFrames(t *testing.T) {
	agent := rig.Begin(t, "--debugger=always")
	agent.Site.Handle("/strict", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "script-src 'none'")
		_, _ = io.WriteString(w, "<p>On "+r.URL.RawQuery)
	})
	agent.Visit(`<iframe src="/strict?same"></iframe><iframe src="{{other}}/strict?other"></iframe>`)
	for range 2 {
		for _, site := range []string{"same", "other"} {
			agent.OK("browser_eval", args{"expression": "location.search", "target": "text=On " + site}, `"?`+site+`"`)
		}
	}
}

func TestWaitFor(t *testing.T) {
	agent := rig.Open(t, `<p id="status">Working</p><button id="next" disabled>Next</button><p id="spinner">Spinner</p>`)
	release, finish := context.WithCancel(t.Context())
	defer finish()
	agent.Site.Handle("/work", func(http.ResponseWriter, *http.Request) { <-release.Done() })
	spinner := agent.OK("browser_find", args{"text": "Spinner"}).Ref(`"Spinner"`)
	agent.Page.Eval(`void fetch("/work").then(() => {
		document.getElementById("status").textContent = "All  done";
		next.disabled = false; spinner.remove(); window.finished = true; history.pushState(0, "", "/done?step=2");
	})`)
	conditions := []args{
		{"text": "all done"}, {"textGone": "Working"}, {"target": "#next", "state": "enabled"}, {"target": spinner, "state": "detached"},
		{"target": "#spinner", "state": "hidden"}, {"url": `/step=\d$/`}, {"expression": "finished"}, {"until": "networkIdle"},
	}
	for _, condition := range conditions {
		condition["timeoutMs"] = 50
		agent.Fails("browser_wait_for", condition, "TIMEOUT", "waited 50ms for")
		delete(condition, "timeoutMs")
	}
	finish()
	agent.OK("browser_wait_for", conditions[0], `+ "All done"`)
	for _, condition := range conditions {
		agent.OK("browser_wait_for", condition, "Waited")
	}
	agent.Fails("browser_wait_for", nil, "BAD_ARGS", "something to wait for")
	agent.Fails("browser_wait_for", args{"expression": "1 +"}, "SCRIPT_ERROR", "SyntaxError")
	agent.NeverAttached()
}

func TestBatch(t *testing.T) {
	agent := rig.Begin(t, "--element-timeout-ms=200")
	agent.Site.Serve("/", `<input><button onclick="hit(document.querySelector('input').value)">Send</button>`)
	send := args{"tool": "browser_click", "args": `{"target": "text=Send"}`}
	typing := func(text string) args {
		return args{"tool": "browser_type", "args": args{"selector": "input", "text": text}}
	}

	agent.OK("browser_batch", args{"steps": []args{
		{"tool": "browser_navigate", "args": args{"url": agent.Site.URL("/")}}, typing("one"), send,
	}}, "1. browser_navigate: Tab", "3. browser_click: Clicked")
	agent.Fails("browser_batch", args{"steps": []args{
		typing("two"), send, {"tool": "browser_click", "args": args{"target": "text=Nobody"}}, send,
	}}, "NOT_FOUND", "step 3 of 4 failed", "2. browser_click: Clicked")
	agent.Fails("browser_batch", args{"steps": []args{send, {"tool": "browser_type", "args": args{"txet": "x"}}}}, "BAD_ARGS", "step 2", "no step ran", "txet")
	agent.Fails("browser_batch", args{"steps": []args{{"tool": "browser_batch", "args": args{"steps": []args{send}}}}}, "BAD_ARGS", "steps of its own")
	agent.Fails("browser_click", args{"target": "text=Send", "include": "snapshot, gossip"}, "BAD_ARGS", "gossip", "nothing was done")
	agent.Site.WasHit("one", "two")
	agent.OK("browser_type", args{"target": "input", "text": "x", "include": "snapshot"}, "## snapshot", `button "Send"`)
}
