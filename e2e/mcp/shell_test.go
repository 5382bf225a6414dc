package mcp

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestShellCallsKeepTheirTab(t *testing.T) {
	t.Parallel()
	person, site, dir := rig.SharedPerson(t), rig.NewSite(t), t.TempDir()
	t.Cleanup(person.PageAt(t, site.URL("/")).Close)
	site.Serve("/", `<button onclick="hit('clicked ' + event.detail)">Go</button>`)
	call := func(status int, words ...string) string {
		return rig.Shell(t, person.Home, dir, status, append([]string{"call", "--agent", t.Name()}, words...)...)
	}
	rig.WantText(t, call(0, "browser_navigate", "url="+site.URL("/")), `button "Go" [ref=e1]`)
	call(0, "browser_click", "target=e1", "clickCount=2")
	var structured struct{ Result struct{ Outcome string } }
	printed := call(0, "browser_click", `{"target": "text=Go"}`, "--json")
	if err := json.Unmarshal([]byte(printed), &structured); err != nil || structured.Result.Outcome != "done" {
		t.Errorf("the structured reply is %+v (%v)", structured, err)
	}
	site.WasHit("clicked 1", "clicked 2", "clicked 1")
	rig.WantText(t, call(0, "browser_screenshot"), filepath.Join(dir, ".offstage", "screenshot.png"))
	rig.WantText(t, call(1, "browser_click", "targt=e1"), `BAD_ARGS: "targt" is not an argument`)
	rig.WantText(t, rig.Shell(t, person.Home, dir, 1, "call", "--agent=stranger", "browser_snapshot"), "you have no tab yet")
}

func TestRepl(t *testing.T) {
	t.Parallel()
	site := rig.NewSite(t)
	site.Serve("/", `<label>Full name <input onchange="hit(this.value)"></label>`)
	repl := rig.Command(rig.SharedPerson(t).Home, "repl")
	repl.Dir = t.TempDir()
	repl.Stdin = strings.NewReader("\ufeffnavigate url=" + site.URL("/") + "\r\n\r\n# a remark\nhelp type\nclick target='unclosed\n" +
		`type target="text=Full name" text='A "B"' submit=true` + "\n" + `browser_find {"role": "textbox"}` + "\n" +
		`inspect targets=["label", "input"]` + "\nexit\nnavigate action=reload\n")
	output, _ := repl.Output()
	rig.WantText(t, string(output), "delayMs", "a ' is not closed", "Typed 5 characters", "1 match", `2. textbox "Full name"`)
	site.WasHit(`A "B"`)
	if status := repl.ProcessState.ExitCode(); status != 1 {
		t.Errorf("with one bad line it ended with %d", status)
	}
}
