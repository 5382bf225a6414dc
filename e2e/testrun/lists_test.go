package testrun

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// chores is a list whose every button tells the site what it did. Its confirmation and its status name no row, so
// only the site knows whether the right one went.
const chores = `<style>.icon::before { content: "\f4ca" }</style>
	<label>Filter <input onkeyup="typed.textContent = 'Looking for ' + value"></label><p id="typed"></p>
	<ul></ul><div id="cards"></div><p role="status"></p><script>
	const rows = ["Feed cat", "Pay rent"];
	const buttons = ['<button class="edit" onclick="did(this)">Edit</button>',
		'<button class="drop" onclick="drop(this)"><i class="icon"></i> Delete</button>'];
	const label = (row) => "<span>" + row + "</span>";
	const did = (button) => hit(button.textContent.trim() + " " + button.closest("[data-row]").dataset.row);
	function drop(button) {
		if (!confirm("Delete it?")) return;
		did(button);
		button.closest("li").remove();
		document.querySelector("[role=status]").textContent = "Deleted";
	}
	const item = (row) => '<li data-row="' + row + '">' + label(row) + buttons.join("");
	const card = (row) => '<div class="card" data-row="' + row + '">' + label(row) + '<div><button onclick="did(this)">Pin</button></div></div>';
	document.querySelector("ul").innerHTML = rows.map(item).join("");
	cards.innerHTML = rows.map(card).join("");
	</script>`

func TestAFlowOnAListSurvivesHarmlessChangeAndCatchesBreaks(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Serve("/", chores)
	agent.OK("browser_session", args{"action": "start", "label": "Chores", "url": agent.Site.URL("/"), "failOnErrors": true})
	agent.Type("input", "re")
	agent.OK("browser_assert", args{"text": "Looking for re"})
	agent.Click(".card + .card button")
	agent.OK("browser_handle_dialog", args{"action": "accept"})
	agent.Click("li + li .drop")
	agent.OK("browser_assert", args{"target": "role=status", "text": "Deleted", "exact": true})
	agent.OK("browser_assert", args{"target": `li:has-text("feed cat") >> role=button[name="Edit"]`, "count": 1, "url": "/"})
	dir := endSession(agent, "PASS")
	flow, test := rig.ReadFile(t, dir, "chores.flow.json"), rig.ReadFile(t, dir, "chores.spec.js")
	wantIn(t, flow, `li:has-exact-text(\"Pay rent\") >> role=button[name=\"Delete\"]`)
	t.Log(flow)

	pinned, both := []string{"Pin Pay rent"}, []string{"Pin Pay rent", "Delete Pay rent"}
	variants := map[string]struct {
		edits []string
		// failure is what offstage run says, and empty for a pass.
		failure string
		hits    []string
	}{
		"new-first-row":   {[]string{`["Feed`, `["Pay rent early", "Feed`}, "", both},
		"swapped-buttons": {[]string{`buttons.join`, `buttons.toReversed().join`}, "", both},
		"renamed-class":   {[]string{`class="drop"`, `class="danger"`, `class="card"`, `class="tile"`}, "", both},
		"wrapping-label":  {[]string{`"<span>" + row + "</span>"`, `"<label style='display: block; width: 0'><b>" + row + "</b></label>"`}, "", both},
		"row-gone":        {[]string{`"Pay rent"]`, `"Pay rent early"]`}, "NOT_FOUND", nil},
		"other-button":    {[]string{`</i> Delete<`, `</i> Delete all<`}, "nothing has the whole name", pinned},
		"no-dialog":       {[]string{`!confirm("Delete it?")`, `false`}, `"Delete it?", but none came`, both},
		"other-dialog":    {[]string{`Delete it?`, `Delete everything?`}, `"Delete everything?" came`, both},
		"other-status":    {[]string{`"Deleted"`, `"Not Deleted"`}, `It shows "Not Deleted"`, both},
		"uncaught-error":  {[]string{`"Deleted";`, `"Deleted"; undefined.count;`}, "did not catch an error", both},
	}
	sites, flows, tests := map[string]*rig.Site{}, t.TempDir(), map[string]string{}
	for name, variant := range variants {
		sites[name] = rig.NewSite(t)
		sites[name].Serve("/", strings.NewReplacer(variant.edits...).Replace(chores))
		moved := strings.NewReplacer(agent.Site.URL(""), sites[name].URL(""), `"Chores"`, fmt.Sprintf("%q", name))
		saveText(t, filepath.Join(flows, name+".flow.json"), moved.Replace(flow))
		tests[name+".spec.js"] = moved.Replace(test)
	}
	output, _ := runFlows(t, flows, "--jobs=2", "--element-timeout-ms=1500")
	underPlaywright := playwrightVerdicts(t, tests)
	for name, variant := range variants {
		verdict := map[bool]string{true: "PASS", false: "FAIL"}[variant.failure == ""]
		wantIn(t, output, fmt.Sprintf("%s: %q", verdict, name), variant.failure)
		if underPlaywright[name+".spec.js"] != map[string]string{"PASS": "passed", "FAIL": "failed"}[verdict] {
			t.Errorf("%s is not a %s under Playwright", name, verdict)
		}
		if got, want := sites[name].Hits(), slices.Concat(variant.hits, variant.hits); !slices.Equal(got, want) {
			t.Errorf("in %s the two runners did %q, not %q", name, got, want)
		}
	}
}

func TestARepeatedControlIsSavedByItsRow(t *testing.T) {
	agent := rig.Open(t, `<table><tr><td>1<td>Ada<td>Admin<td><a id="a1" href="#">Edit</a><tr><td>2<td>Ada<td>Guest<td><a id="a2" href="#">Edit</a></table>
		<ol><li>The "only" one <button id="b1">Archive</button></ol>
		<ul><li>Tea <input id="c1" type="checkbox"><li>Jam <input id="c2" type="checkbox"></ul>
		<ul><li>Same <button id="d1">Drop</button><li>Same <button id="d2">Drop</button></ul>
		<ul><li><a id="e1" href="#">A title</a> by Kim</ul>`)
	agent.OK("browser_session", args{"action": "start", "label": "Rows"})
	for _, id := range []string{"#a2", "#b1", "#c2", "#d2", "#e1"} {
		agent.Click(id)
	}
	flow := strings.NewReplacer(`\\\"`, `\"`, `\"`, `"`).Replace(rig.ReadFile(t, endSession(agent, "PASS", "by its position"), "rows.flow.json"))
	wantIn(t, flow, `tr:has-exact-text("Ada"):has-exact-text("Guest") >> role=link[name="Edit"]`,
		`li:has-exact-text("The \"only\" one") >> role=button[name="Archive"]`, `li:has-exact-text("Jam") >> input[type="checkbox"]`,
		`li:has-exact-text("Same"):nth-child(2) >> role=button[name="Drop"]`, `"role=link[name="A title"]"`)
}

func TestAnOldFlowStillFindsAPartOfAName(t *testing.T) {
	t.Parallel()
	site, dir := rig.NewSite(t), t.TempDir()
	site.Serve("/", `<button onclick="hit('saved')">Save draft</button>`)
	saveText(t, filepath.Join(dir, "old.flow.json"), `{"version": 1, "steps": [{"tool": "browser_navigate", "args": {"url": "/"}},
		{"tool": "browser_handle_dialog", "args": {"action": "accept"}}, {"tool": "browser_click", "args": {"target": "role=button[name=Save]"}}]}`)
	if _, passed := runFlows(t, dir, "--base-url", site.URL("")); !passed {
		t.Error("it failed")
	}
	site.WasHit("saved")
}
