package mcp

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"offstage/e2e/rig"
)

// shellOf runs commands of a series that is this test's own, and closes it at the end.
func shellOf(t *testing.T, home string) (dir string, run func(status int, words ...string) string) {
	dir = t.TempDir()
	run = func(status int, words ...string) string {
		t.Helper()
		return rig.Shell(t, home, dir, status, append(words, "--agent", t.Name())...)
	}
	t.Cleanup(func() { run(0, "close") })
	return dir, run
}

func residentsOf(t *testing.T) []int {
	return rig.ProcessesWith("resident\x00--\x00" + t.Name() + "\x00")
}

func TestSuccessiveCommandsAreOneConnection(t *testing.T) {
	t.Parallel()
	person, site := rig.SharedPerson(t), rig.NewSite(t)
	rig.ServeAs(site, "/api", 200, "real")
	site.Serve("/", `<h1>Shop</h1><input aria-label="Name"><input type="password" oninput="shown.textContent = value"><p id="shown"></p>
		<button onclick="fetch('/api').then((r) => r.text()).then((text) => hit(said.textContent = text))">Ask</button><p id="said">`)
	dir, run := shellOf(t, person.Home)
	rig.WantText(t, run(0, "open", site.URL("/")), `textbox "Name" [ref=e1]`)
	run(0, "call", "browser_session", "action=start", "label=Shell")
	run(0, "fill", "e1", "Ada", "[type=password]", "dummy-pass-52")
	if changes := run(0, "click", "text=Ask"); !strings.Contains(changes, `"real"`) || strings.Contains(changes, "Shop") {
		t.Errorf("the click's reply is not its change alone:\n%s", changes)
	}
	rig.WantText(t, run(0, "read", "#shown"), "REDACTED")
	rig.WantText(t, run(0, "call", "browser_session", "action=end"), "Shell", "report")

	run(0, "open", site.URL("/"))
	run(0, "call", "browser_advanced_mode", "enable=true")
	run(0, "call", "browser_mock", `mocks=[{"urlPattern": "**/api", "body": "mocked"}]`)
	rig.WantText(t, run(1, "click", "text=Ask", "--read-only"), "POLICY_DENIED")
	run(0, "browser_click", "text=Ask")
	site.WasHit("real", "mocked")

	// A command in another folder has its files there.
	other := filepath.Join(dir, "other")
	rig.Must(t, os.Mkdir(other, 0o700))
	rig.WantText(t, rig.Shell(t, person.Home, other, 0, "snapshot", "--file-path=page.txt", "--agent", t.Name()), filepath.Join(other, ".offstage", "page.txt"))

	// Rules for sites hold from the command that gives them.
	rig.WantText(t, run(1, "call", "browser_navigate", "url="+site.OtherURL("/"), "--block-origin=localhost"), "begins a new series", "POLICY_DENIED")

	page := person.PageAt(t, site.URL("/"))
	run(0, "close")
	rig.Eventually(t, "the tab and the resident to go", func() bool { return !page.IsOpen() && residentsOf(t) == nil })
}

func TestSeveralCommandsAtOnceFindOneResidentAndSurviveItsDeath(t *testing.T) {
	t.Parallel()
	person, site := rig.SharedPerson(t), rig.NewSite(t)
	site.Serve("/", `<button onclick="hit('click')">Go</button>`)
	_, run := shellOf(t, person.Home)
	var commands sync.WaitGroup
	for range 4 {
		commands.Go(func() {
			if printed, err := rig.Command(person.Home, "tabs", "status", "--agent", t.Name()).CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, printed)
			}
		})
	}
	commands.Wait()
	rig.Eventually(t, "one resident", func() bool { return len(residentsOf(t)) == 1 })
	run(0, "open", site.URL("/"))
	resident, err := os.FindProcess(residentsOf(t)[0])
	rig.Must(t, err)
	rig.Must(t, resident.Kill())
	rig.Eventually(t, "it to end", func() bool { return residentsOf(t) == nil })
	run(0, "click", "e1")
	site.WasHit("click")
}

// Only a verb keeps a private browser. A call alone has one to itself, as it had in the first release.
func TestAVerbKeepsAPrivateBrowser(t *testing.T) {
	t.Parallel()
	home, site := t.TempDir(), rig.NewSite(t)
	site.Serve("/", `<p>Private page`)
	dir, run := shellOf(t, home)
	browser := "--browser-path=" + rig.LoopbackBrowser(t)
	rig.WantText(t, run(0, "open", site.URL("/"), browser), "Private page")
	rig.WantText(t, run(0, "call", "browser_read"), "Private page")
	rig.WriteFile(t, dir, "job.js", []byte("return (await browser.read()).body"))
	rig.WantText(t, run(0, "script", "job.js"), "Private page")
	run(0, "close")
	rig.WantText(t, run(1, "call", "browser_read", browser), "you have no tab yet")
	if left := residentsOf(t); left != nil {
		t.Errorf("%v still run", left)
	}
}

func TestTheSkillNamesOnlyWhatExists(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	skill := rig.Shell(t, home, home, 0, "skill")
	if !strings.HasPrefix(skill, "---\nname: offstage\n") {
		t.Fatalf("it begins %.40q", skill)
	}
	used := regexp.MustCompile("(?m)^(?:\\| `|"+regexp.QuoteMeta(rig.Binary)+" )([a-z]+)(?: (browser_\\w+))?").FindAllStringSubmatch(skill, -1)
	if len(used) < 25 {
		t.Fatalf("it shows %d commands", len(used))
	}
	help, tools := rig.Shell(t, home, home, 0, "--help"), rig.Shell(t, home, home, 0, "tools")
	for _, match := range used {
		rig.WantText(t, help, "\n  "+match[1]+" ")
		rig.WantText(t, tools, match[2])
	}
	rig.Shell(t, home, home, 0, "skill", "--install")
	for _, folder := range []string{".claude", ".agents"} {
		rig.WantText(t, rig.ReadFile(t, home, folder, "skills", "offstage", "SKILL.md"), skill)
	}
}
