package testrun

import (
	"encoding/xml"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// impatient has a false assertion fail soon. A true one passes at its first look, however slow that is.
const impatient = "--element-timeout-ms=100"

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.4000s", part, text)
		}
	}
}

// wantNowhere searches every file below a folder.
func wantNowhere(t *testing.T, dir string, secrets ...string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range paths {
		for _, secret := range secrets {
			if strings.Contains(rig.ReadFile(t, path), secret) {
				t.Errorf("%s holds %q", path, secret)
			}
		}
	}
	if len(paths) == 0 {
		t.Errorf("%s is empty", dir)
	}
}

// endSession returns the folder of the report.
func endSession(agent *rig.Agent, says ...string) string {
	return agent.OK("browser_session", args{"action": "end"}, says...).Match(`Report: (.*)/report\.html`)
}

// reportOf waits for the report of a session that nobody ended.
func reportOf(t *testing.T, agent *rig.Agent, slug string) (dir string) {
	t.Helper()
	rig.Eventually(t, "the report of "+slug, func() bool {
		found, _ := filepath.Glob(filepath.Join(agent.Dir, ".offstage/reports/*-"+slug+"-*"))
		index, _ := os.ReadFile(filepath.Join(agent.Dir, ".offstage/reports/index.html"))
		dir = strings.Join(found, "")
		return dir != "" && strings.Contains(string(index), filepath.Base(dir))
	})
	return dir
}

func TestAssertionsTellTrueFromFalseFromUnchecked(t *testing.T) {
	agent := rig.Open(t, `<h1>Total: 120</h1><ul><li>Tea<li>Milk<li hidden>Jam</ul><p>a</p><p>b</p>
		<input id="name" value="Ada"><input id="pw" type="password" value="hunter22"><input id="terms" type="checkbox" checked>
		<select><option value="s">Small<option value="l" selected>Large</select><button disabled>Pay</button>`, impatient)
	for _, holds := range []args{
		{"text": "total: 120"}, {"target": "h1"}, {"target": "h1", "text": "120"}, {"target": "ul", "items": []string{"Tea", "Milk"}},
		{"target": "#name", "value": "Ada"}, {"target": "select", "value": "Large"}, {"target": "#pw", "value": "hunter22"},
		{"target": "#terms", "state": "checked"}, {"target": "#terms", "value": "yes"}, {"target": "button", "state": "disabled"},
		{"target": "#none", "state": "hidden"}, {"expression": "document.querySelectorAll('li').length === 3"},
	} {
		agent.OK("browser_assert", holds, "Passed").Omits("hunter22")
	}
	for says, fails := range map[string]args{
		`the text "Paid"`:              {"text": "Paid"},
		`It shows "Total: 120"`:        {"target": "h1", "text": "12"},
		`It has no "Tea" after "Milk"`: {"target": "ul", "items": []string{"Milk", "Tea"}},
		`It has no "Jam"`:              {"target": "ul", "items": []string{"Tea", "Jam"}},
		`It holds "Ada", not ""`:       {"target": "#name", "value": ""},
		"another, which is secret":     {"target": "#pw", "value": "wrong"},
		"to be unchecked":              {"target": "#terms", "state": "unchecked"},
		"Nothing matches":              {"target": "#none", "text": "a"},
		"It is 0":                      {"expression": "document.images.length"},
	} {
		agent.Fails("browser_assert", fails, "ASSERTION_FAILED", says).Omits("hunter22")
	}
	agent.OK("browser_assert", args{"text": "Paid", "soft": true}, "Did not hold")
	agent.Fails("browser_assert", args{"expression": "missing.length", "soft": true}, "SCRIPT_ERROR")
	agent.Fails("browser_assert", args{"target": "p", "text": "a", "soft": true}, "AMBIGUOUS")
	agent.Fails("browser_assert", args{"target": "h1", "value": "a"}, "BAD_ARGS", "not a field")
	agent.Fails("browser_assert", args{"text": " "}, "BAD_ARGS", "could not fail")
}

func TestWhatFailsASession(t *testing.T) {
	agent := rig.Open(t, `<button onclick="console.error('oops'); fetch('/missing?token=abc')">Save</button>`, impatient)
	for _, c := range []struct {
		tool    string
		args    args
		verdict string
	}{
		{"browser_assert", args{"text": "Save"}, "PASS"},
		{"browser_assert", args{"text": "Gone", "soft": true}, "PASS"},
		{"browser_click", args{"target": "e999"}, "PASS"},
		{"browser_read", args{"target": "#none"}, "PASS"},
		{"browser_assert", args{"text": "Gone"}, "FAIL"},
		{"browser_assert", args{"expression": "missing.length", "soft": true}, "FAIL"},
		{"browser_assert", args{"txet": "Save"}, "FAIL"},
		{"browser_click", args{"target": "#none"}, "FAIL"},
		{"browser_wait_for", args{"text": "Gone"}, "FAIL"},
		{"browser_compare", args{"a": "missing.png"}, "FAIL"},
		{"browser_batch", args{"steps": []args{{"tool": "browser_assert", "args": args{"text": "Gone"}}}}, "FAIL"},
		{"browser_batch", args{"steps": []args{{"tool": "browser_snapshot"}, {"tool": "browser_assert", "args": args{"txet": "Save"}}}}, "FAIL"},
		{"browser_batch", args{"steps": []args{{"tool": "browser_assert", "args": args{"text": "Save"}}, {"tool": "browser_click"}}}, "PASS"},
	} {
		agent.OK("browser_session", args{"action": "start"})
		agent.Call(c.tool, c.args)
		endSession(agent, c.verdict+": ", "1 call", "No browser problems")
	}

	agent.OK("browser_session", args{"action": "start"})
	endSession(agent, "BLOCKED", "Nothing was done")
	agent.OK("browser_session", args{"action": "start"})
	agent.Click("button")
	endSession(agent, "PASS", "checked nothing", "2 browser problems", `console: "oops"`, "/missing?token=REDACTED → 404")
	agent.Fails("browser_session", args{"action": "end"}, "NOT_FOUND")

	agent.Site.Handle("/gone", http.NotFound)
	agent.OK("browser_session", args{"action": "start", "url": agent.Site.URL("/gone")})
	endSession(agent, "BLOCKED", "answered 4xx or 5xx")
	agent.OK("browser_session", args{"action": "start", "url": agent.Site.URL("/gone")})
	agent.OK("browser_assert", args{"text": "not found"})
	endSession(agent, "PASS")
}

func TestAnAuditsFindingsAndVerdictAreTheSessions(t *testing.T) {
	agent := rig.Open(t, `<button style="padding: 20px"></button>`, "--fail-on=critical")
	agent.OK("browser_session", args{"action": "start", "label": "Audit"})
	agent.OK("audit_accessibility", args{"withRules": "button-name", "annotate": true})
	dir := endSession(agent, "FAIL", "at audit_accessibility", "no form for steps of audit_accessibility")
	steps, _, _ := strings.Cut(rig.ReadFile(t, dir, "report.html"), "Raw log")
	wantIn(t, steps, "[critical] Buttons must have discernible text", `src="data:image/jpeg`)
	wantIn(t, rig.ReadFile(t, dir, "audit.flow.json"), `"tool": "audit_accessibility"`)
}

func TestAReportIsSafeToShare(t *testing.T) {
	const markup, password = `<img src=x onerror="hit('ran')">`, "tr0ub4dor&3"
	agent := rig.Begin(t, impatient)
	agent.Site.Serve("/", `<label>Password <input type="password" oninput="this.value.length > 10 && console.error('echo ' + this.value)"></label>
		<p>`+strings.ReplaceAll(markup, "<", "&lt;")+`</p><style>input { caret-color: transparent }</style>`)
	agent.OK("browser_session", args{"action": "start", "label": "Sign in " + markup, "url": agent.Site.URL("/")})
	agent.OK("browser_session", args{"action": "step", "label": "Type " + password})
	agent.Type("input", password)
	agent.OK("browser_session", args{"action": "step", "label": "Check"})
	for range 4 {
		agent.Fails("browser_assert", args{"target": "p", "text": "Welcome"}, "ASSERTION_FAILED")
	}
	dir := endSession(agent, "FAIL", `Failed in step "Check"`, "Only the first 3 failures", "FLOW_PASSWORD", `"echo REDACTED"`)
	wantNowhere(t, dir, "tr0ub4dor")

	var junit struct {
		Cases []struct {
			Name    string    `xml:"name,attr"`
			Failure *struct{} `xml:"failure"`
		} `xml:"testsuite>testcase"`
	}
	err := xml.Unmarshal([]byte(rig.ReadFile(t, dir, "junit.xml")), &junit)
	if err != nil || len(junit.Cases) != 3 || junit.Cases[1].Failure != nil || junit.Cases[2].Failure == nil {
		t.Errorf("junit.xml has %+v, %v", junit, err)
	}

	agent.Site.Handle("/report", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, filepath.Join(dir, "report.html")) })
	agent.Site.Handle("/all", func(w http.ResponseWriter, _ *http.Request) { w.Write([]byte(rig.ReadFile(t, dir, "../index.html"))) })
	for _, path := range []string{"/all", "/report"} {
		agent.OK("browser_navigate", args{"url": agent.Site.URL(path)}, "FAIL", "Sign in <img src=x")
		agent.Page.Eval(rig.ReadFile(t, rig.Module("axe-core/axe.min.js")) + "; 0")
		agent.OK("browser_advanced_mode", args{"enable": true})
		agent.Page.Has(`axe.run().then(({violations}) => violations.map(({id}) => id))`, []string{})
	}
	agent.Page.Has(`[...document.images].map((image) => image.naturalWidth > 0)`, []bool{true})
	agent.Page.Has(`document.querySelectorAll("a[href^='#picture']").length`, 2)
	agent.Site.WasHit()

	agent.OK("browser_session", args{"action": "start"})
	filmed := []args{{"tool": "browser_type", "args": args{"target": "input", "text": password}}, {"tool": "browser_assert", "args": args{"text": "Welcome"}}}
	agent.OK("browser_capture", args{"url": agent.Site.URL("/"), "steps": filmed})
	wantNowhere(t, endSession(agent, "at browser_capture: The steps ended after 1", "a replay may pass"), "tr0ub4dor")
}

func TestSeveralSessionsKeepApart(t *testing.T) {
	agent := rig.Begin(t, impatient, "--max-sessions=2")
	agent.Site.Serve("/", `<a href="/" target="_blank">More</a>`)
	start := func(label string) string {
		return agent.OK("browser_session", args{"action": "start", "label": label, "url": agent.Site.URL("/")}).Match(`in tab (\w+)`)
	}
	first, second := start("First"), start("Second")
	agent.Fails("browser_session", args{"action": "start"}, "LIMIT_EXCEEDED", "2 sessions")
	agent.Fails("browser_click", args{"target": "a"}, "AMBIGUOUS", first+` "First"`, second+` "Second"`)
	agent.Fails("browser_session", args{"action": "end"}, "AMBIGUOUS")

	popup := agent.OK("browser_click", args{"target": "a", "tab": second}).Match(`New tab (\w+)`)
	agent.Fails("browser_assert", args{"text": "Less", "tab": popup}, "ASSERTION_FAILED")
	agent.OK("browser_session", args{"action": "end", "tab": second}, "FAIL")
	agent.OK("browser_assert", args{"text": "More"})
	endSession(agent, `PASS: "First"`, "2 calls")
}

func TestASessionThatNobodyEndsIsStillReported(t *testing.T) {
	t.Run("idle", func(t *testing.T) {
		agent := rig.Open(t, "Page", "--session-idle-ms=200")
		agent.OK("browser_session", args{"action": "start", "label": "Idle"})
		wantIn(t, rig.ReadFile(t, reportOf(t, agent, "idle"), "report.json"), `"verdict": "BLOCKED"`, `"ending": "timed out"`)
		agent.Fails("browser_snapshot", nil, "TIMEOUT", `"Idle" was ended`)
		agent.OK("browser_snapshot", nil)
	})
	t.Run("left", func(t *testing.T) {
		agent := rig.Open(t, "Page")
		agent.OK("browser_session", args{"action": "start", "label": "Left"})
		agent.OK("browser_assert", args{"text": "Page"})
		_ = agent.Session.Close()
		wantIn(t, rig.ReadFile(t, reportOf(t, agent, "left"), "junit.xml"), `errors="1"`, "abandoned")
	})
	t.Run("killed", func(t *testing.T) {
		agent := rig.Open(t, "Page")
		agent.OK("browser_session", args{"action": "start", "label": "Killed"})
		agent.OK("browser_assert", args{"text": "Page"})
		another := func() { agent.Person.Agent(t, "--output-dir", filepath.Join(agent.Dir, ".offstage")) }
		another()
		if early, _ := filepath.Glob(filepath.Join(agent.Dir, ".offstage/reports/*/report.json")); len(early) > 0 {
			t.Fatal("a session was reported while its server lived")
		}
		_ = agent.Process.Process.Kill()
		_ = agent.Session.Close()
		another()
		wantIn(t, rig.ReadFile(t, reportOf(t, agent, "killed"), "report.json"), `"verdict": "BLOCKED"`, `"ending": "interrupted"`, `"checks": 1`)
	})
}
