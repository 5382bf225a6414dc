package releases

import (
	"encoding/json"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

var recordTo = flag.String("record", "", "the folder into which TestRecord records the binary")

// What a recording is made of. The files of recorded releases hold these values, so they must not change.
const (
	browserName  = "Work"
	blockedSite  = "localhost"
	flowPassword = "correct-horse-7"
	failingLabel = "Old failure"
	reportFolder = `Report: (.*)/report\.html`

	auditedPage = `<html lang="en"><title>Shop</title><main><input id="city"><input class="street"><button></button></main>`
	signInPage  = `<title>Sign in</title><label>User <input id="user"></label>
		<label>Password <input id="password" type="password"></label>
		<button onclick="if (confirm('Sure?')) enter()">Enter</button><p id="greeting"></p><script>
			function enter() {
				hit([user.value, password.value, navigator.language, innerWidth].join(" "));
				greeting.textContent = "Welcome";
			}
		</script>`
)

var auditRules = []string{"label", "button-name"}

// TestRecord is the work of scripts/record-release.sh. It uses the binary as a user would, and keeps what that leaves.
func TestRecord(t *testing.T) {
	if *recordTo == "" {
		t.Skip("scripts/record-release.sh runs this")
	}
	r := release(*recordTo)
	for name, record := range map[string]func(*testing.T, release){
		"surface": recordSurface, "config": recordConfig, "home": recordHome,
		"audit": recordAudit, "flow": recordFlow, "sessions": recordSessions,
	} {
		t.Run(name, func(t *testing.T) { record(t, r) })
	}

	local := regexp.MustCompile(regexp.QuoteMeta(os.TempDir()) + `/|(127\.0\.0\.1|localhost):\d{5}`)
	rig.Must(t, filepath.WalkDir(string(r), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && local.MatchString(rig.ReadFile(t, path)) {
			t.Errorf("%s holds a path or a port of this machine", path)
		}
		return err
	}))
}

func (r release) path(name string) string { return filepath.Join(string(r), name) }

// keep copies a file or folder that an agent's server wrote into the release.
func (r release) keep(t *testing.T, agent *rig.Agent, from, name string) {
	t.Helper()
	copyFiles(t, from, r.path(name), agent.Dir, storedProject, agent.Site.URL(""), storedSite)
}

// recordSurface keeps what three readings share, since a reply leaves out a field that happens to be zero.
func recordSurface(t *testing.T, r release) {
	s := readSurface(t)
	for range 2 {
		again := readSurface(t)
		maps.DeleteFunc(s, func(line string, _ bool) bool { return !again[line] })
	}
	write(t, r.path("surface.txt"), strings.Join(s.lines(), "\n")+"\n")
}

// recordConfig copies a file, since only users write config.json. The script then tests the release itself with it.
func recordConfig(t *testing.T, r release) {
	config := rig.ReadFile(t, "testdata/config.json")
	keys := strings.ToLower(config)
	home := t.TempDir()
	for _, match := range flagInHelp.FindAllStringSubmatch(rig.Shell(t, home, home, 0, "--help"), -1) {
		if key := strings.ReplaceAll(match[2], "-", ""); key != "help" && !strings.Contains(keys, `"`+key+`":`) {
			t.Errorf("testdata/config.json has no key for %s. Add one", match[2])
		}
	}
	write(t, r.path("config.json"), config)
}

func recordHome(t *testing.T, r release) {
	installed := rig.NewPerson(t)
	installed.Agent(t).Visit("Page")
	for _, name := range []string{"offstage/installed.json", "profile/NativeMessagingHosts"} {
		copyFiles(t, filepath.Join(installed.Home, name), r.path("installed/"+name), installed.Home, storedHome)
	}

	// With the first profile known, the paired one becomes the second, whose handles have a suffix.
	paired := rig.NewPairedPerson(t)
	home := string(paired.Dir())
	copyFiles(t, filepath.Join(string(installed.Dir()), "profiles"), filepath.Join(home, "profiles"))
	agent := paired.Agent(t)
	for range 3 {
		agent.OK("browser_tabs", args{"action": "new"})
	}
	popup := paired.Popup(t)
	popup.Submit("rename", browserName)
	popup.Shows("Saved.")
	popup.Submit("addSite", blockedSite)
	popup.Shows("Unblock")
	popup.Press("Pause all")
	worker := paired.Worker(t)
	worker.Until(`(await chrome.storage.local.get("controls")).controls.paused`)
	storage, err := json.Marshal(worker.Eval("chrome.storage.local.get(null)"))
	rig.Must(t, err)

	port, _, _ := strings.Cut(paired.PairingCode, "-")
	write(t, r.path("storage.local.json"), strings.ReplaceAll(string(storage), `"port":`+port, storedPort)+"\n")
	for _, name := range []string{"pairing.json", "profiles"} {
		copyFiles(t, filepath.Join(home, name), r.path(name), `"port":`+port, storedPort)
	}
}

func recordAudit(t *testing.T, r release) {
	agent := rig.SharedPerson(t).Agent(t)
	agent.Visit(auditedPage)
	agent.OK("audit_accessibility", args{"withRules": auditRules, "filePath": ".offstage/audit.json"})
	r.keep(t, agent, filepath.Join(agent.Dir, ".offstage/audit.json"), "audit.json")
}

func recordFlow(t *testing.T, r release) {
	agent := rig.SharedPerson(t).Agent(t, "--browser-path", rig.LoopbackBrowser(t))
	agent.Site.Serve("/", signInPage)
	agent.OK("browser_session", args{
		"action": "start", "label": "Sign in", "url": agent.Site.URL("/"), "locale": "de-DE", "viewport": "700x500",
	})
	agent.OK("browser_session", args{"action": "step", "label": "Fill the form"})
	agent.Type("#user", "ada")
	agent.Type("#password", flowPassword)
	agent.OK("browser_session", args{"action": "step", "label": "Send it"})
	agent.OK("browser_handle_dialog", args{"action": "accept"})
	agent.Click("button")
	agent.OK("browser_assert", args{"target": "#greeting", "text": "Welcome"})
	folder := agent.OK("browser_session", args{"action": "end"}, "PASS").Match(reportFolder)
	r.keep(t, agent, filepath.Join(folder, "sign-in.flow.json"), "sign-in.flow.json")
}

// runFailingSession leaves a session open that has steps, a check that held, one that failed, and a browser problem.
func runFailingSession(agent *rig.Agent) {
	agent.Site.Serve("/", `<title>Shop</title><button onclick="console.error('Out of tea')">Buy</button>`)
	agent.OK("browser_session", args{"action": "start", "label": failingLabel, "url": agent.Site.URL("/")})
	agent.OK("browser_session", args{"action": "step", "label": "Buy tea"})
	agent.Click("button")
	agent.OK("browser_assert", args{"text": "Buy"})
	agent.Fails("browser_assert", args{"text": "Thank you"}, "ASSERTION_FAILED")
}

func recordSessions(t *testing.T, r release) {
	ended := rig.SharedPerson(t).Agent(t)
	runFailingSession(ended)
	folder := ended.OK("browser_session", args{"action": "end"}).Match(reportFolder)
	r.keep(t, ended, filepath.Join(folder, "report.json"), "report.json")

	killed := rig.SharedPerson(t).Agent(t)
	runFailingSession(killed)
	rig.Must(t, killed.Process.Process.Kill())
	_ = killed.Session.Close()
	journals, _ := filepath.Glob(filepath.Join(killed.Dir, ".offstage/reports/*/journal.jsonl"))
	if len(journals) != 1 {
		t.Fatalf("the killed server left the journals %q", journals)
	}
	folder = filepath.Dir(journals[0])
	r.keep(t, killed, folder, "interrupted")
	// What the release itself makes of its journal is the measure of reading it whole.
	recoverJournal(t, filepath.Join(killed.Dir, ".offstage"), folder)
	r.keep(t, killed, filepath.Join(folder, "report.json"), "interrupted.report.json")
}
