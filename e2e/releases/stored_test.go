package releases

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

func TestAnOldConfigIsInEffect(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		home, site := t.TempDir(), rig.NewSite(t)
		// An unknown key stops the server, so its start shows that it knows every one.
		r.restore(t, "config.json", filepath.Join(home, "offstage/config.json"),
			storedHome+"/chromium", rig.LoopbackBrowser(t), storedSite, site.URL(""))
		write(t, filepath.Join(home, "shared/note.txt"), "Note")
		server := rig.Command(home)
		server.Env = append(server.Env, "EDITOR_USER=edith", "EDITOR_PASSWORD="+flowPassword)
		agent := rig.Connect(t, server)
		agent.Site = site

		tools := rig.ToolNames(t, agent)
		rig.WantText(t, tools, "browser_click", "audit_seo", "dev_server")
		if strings.Contains(tools, "browser_inspect") {
			t.Error("a group of tools that the file leaves out is offered")
		}
		site.Handle("/echo", func(w http.ResponseWriter, r *http.Request) {
			user, password, _ := r.BasicAuth()
			fmt.Fprintf(w, "Sent %s %s %s", r.Header.Get("X-Token"), user, password)
		})
		agent.OK("browser_navigate", args{"url": site.URL("/echo")}, "Sent abc ada secret")
		agent.Fails("browser_navigate", args{"url": site.OtherURL("/echo")}, "POLICY_DENIED")
		agent.Fails("browser_navigate", args{"url": rig.NewSite(t).URL("/")}, "POLICY_DENIED")
		agent.Fails("browser_wait_for", args{"expression": "1"}, "POLICY_DENIED")

		agent.Visit(auditedPage + `<input type="file" onchange="hit(this.files[0].name)">`)
		agent.OK("browser_upload_file", args{"target": "[type=file]", "paths": []string{filepath.Join(home, "shared/note.txt")}})
		agent.OK("audit_accessibility", args{"withRules": auditRules}, "FAIL")

		site.Serve("/login", `<input id="user"><input id="password" type="password">
			<button onclick="hit(user.value + ' ' + password.value)">Enter</button>`)
		site.Serve("/once/admin", `<script>hit("once")</script>`)
		for _, actor := range []string{"editor", "ephemeral:admin"} {
			agent.OK("browser_session", args{"action": "start", "url": site.URL("/"), "actor": actor})
			agent.Fails("browser_session", args{"action": "start", "url": site.URL("/")}, "LIMIT_EXCEEDED")
			agent.OK("browser_session", args{"action": "end"}, filepath.Join(home, "results"))
		}
		site.WasHit("note.txt", "edith "+flowPassword, "once")
	})
}

func TestAnOldInstallIsUpdatedAndRemoved(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		home := t.TempDir()
		r.restore(t, "installed", home, storedHome, home)
		old := decode[args](t, rig.ReadFile(t, home, "offstage/installed.json"))
		delete(old, "version")
		delete(old, "release")

		// The old profile is not named again, so only the receipt can tell of it. The new one sorts after it.
		other := filepath.Join(home, "second")
		rig.Must(t, os.Mkdir(other, 0o700))
		rig.Shell(t, home, home, 0, "install", "--user-data-dir", other)
		wantKept(t, "installed.json", old, decode[any](t, rig.ReadFile(t, home, "offstage/installed.json")))

		rig.Shell(t, home, home, 0, "uninstall")
		if _, err := os.Stat(filepath.Join(home, "profile/NativeMessagingHosts")); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("uninstall left the old registration or its folder (%v)", err)
		}
	})
}

func TestAnOldPairingProfileAndControlsAreInEffect(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		person := rig.NewPairedPerson(t)
		port := fmt.Sprint(`"port":`, rig.FreePort(t))
		for _, name := range []string{"pairing.json", "profiles"} {
			r.restore(t, name, filepath.Join(string(person.Dir()), name), storedPort, port)
		}
		storage := r.read(t, "storage.local.json", storedPort, port)
		person.Worker(t).Eval("chrome.storage.local.clear().then(() => chrome.storage.local.set(" + storage + ")).then(() => 0)")
		person.QuitBrowser()
		person.StartBrowser(t)

		// Any answer from the browser proves the port and the secret at both ends, and the name that picks it.
		agent := person.Agent(t, "--browser="+browserName)
		agent.Site.Serve("/", `<script>hit(location.hostname)</script>`)
		agent.Fails("browser_navigate", args{"url": agent.Site.URL("/")}, "POLICY_DENIED", "paused")
		popup := person.Popup(t)
		popup.Press("Resume")
		popup.Shows("Pause all")

		// The number goes on from the stored one, and the suffix is that of the second profile.
		last := decode[struct{ Profile struct{ LastHandle int } }](t, storage).Profile.LastHandle
		agent.OK("browser_navigate", args{"url": agent.Site.URL("/")}, fmt.Sprintf("Tab t%db:", last+1))
		agent.Fails("browser_navigate", args{"url": agent.Site.OtherURL("/")}, "POLICY_DENIED", "blocked "+blockedSite)
		agent.Site.WasHit("127.0.0.1")
	})
}

func TestAnOldAuditIsABaseline(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		agent := rig.SharedPerson(t).Agent(t, "--fail-on=minor")
		r.restore(t, "audit.json", filepath.Join(agent.Dir, "known.json"), storedSite, agent.Site.URL(""))
		audit := args{"withRules": auditRules, "baseline": "known.json"}
		agent.Visit(auditedPage)
		agent.OK("audit_accessibility", audit, "PASS", "0 new, 3 known, 0 no longer found")
		// A second empty button changes the first one's selector, so only its stored identity can still excuse it.
		agent.Visit(auditedPage + `<footer><button></button></footer>`)
		agent.OK("audit_accessibility", audit, "FAIL", "1 new, 3 known, 0 no longer found")
	})
}

func TestAnOldFlowReplays(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		site, dir := rig.NewSite(t), t.TempDir()
		r.restore(t, "sign-in.flow.json", filepath.Join(dir, "sign-in.flow.json"), storedSite, site.URL(""))
		replay := func(page string, wantStatus int) {
			t.Helper()
			site.Serve("/", page)
			run := rig.Command(t.TempDir(), "run", "sign-in.flow.json", "--browser-path", rig.LoopbackBrowser(t))
			run.Dir, run.Env = dir, append(run.Env, "FLOW_PASSWORD="+flowPassword)
			output, _ := run.CombinedOutput()
			if status := run.ProcessState.ExitCode(); status != wantStatus {
				t.Fatalf("the replay ended with %d, not %d:\n%s", status, wantStatus, output)
			}
		}
		entered := "ada " + flowPassword + " de-DE 700"
		replay(signInPage, 0)
		site.WasHit(entered)
		reports, _ := filepath.Glob(filepath.Join(dir, ".offstage/reports/*/report.json"))
		rig.WantText(t, rig.ReadFile(t, reports...), `"Sign in"`, `"Fill the form"`, `"Send it"`)

		// Its last step is still a check.
		replay(strings.Replace(signInPage, "Welcome", "Go away", 1), 1)
		site.WasHit(entered, entered)
	})
}

func TestAnOldReportStaysInTheIndex(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		agent := rig.SharedPerson(t).Agent(t)
		reports := filepath.Join(agent.Dir, ".offstage/reports")
		r.restore(t, "report.json", filepath.Join(reports, "old/report.json"))
		agent.Visit("Page")
		agent.OK("browser_session", args{"action": "start", "label": "New"})
		agent.OK("browser_session", args{"action": "end"})

		stored := r.read(t, "report.json")
		summary := decode[struct{ Summary args }](t, stored).Summary
		agent.Visit(rig.ReadFile(t, reports, "index.html"))
		row := agent.Page.Eval(`document.querySelector('a[href*="old/"]')?.closest("tr").innerText ?? "no row"`).(string)
		year := summary["began"].(string)[:len("2006")]
		want := fmt.Sprintf(`(?s)FAIL.*%s.*%s.*\s%v\s+%v\s*$`, failingLabel, year, summary["failures"], summary["problems"])
		if !regexp.MustCompile(want).MatchString(row) {
			t.Errorf("the index has %q for the old report, which does not match %s", row, want)
		}
		if rig.ReadFile(t, reports, "old/report.json") != stored {
			t.Error("the old report was changed")
		}
	})
}

func TestAnOldJournalIsReportedWhole(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r release) {
		output := t.TempDir()
		folder := filepath.Join(output, "reports/old")
		r.restore(t, "interrupted", folder)
		recoverJournal(t, output, folder)

		want := decode[args](t, r.read(t, "interrupted.report.json"))
		delete(want, "version")
		wantKept(t, "report.json", want, decode[any](t, rig.ReadFile(t, folder, "report.json")))
		rig.WantText(t, rig.ReadFile(t, folder, "report.html"), failingLabel, "Buy tea", "Out of tea", "data:image/")
	})
}

// recoverJournal starts a server, which reports the sessions that dead ones left in its output folder.
func recoverJournal(t *testing.T, output, folder string) {
	t.Helper()
	rig.Connect(t, rig.Command(t.TempDir(), "--output-dir", output))
	rig.Eventually(t, "the journal to become a report", func() bool {
		_, err := os.Stat(filepath.Join(folder, "journal.jsonl"))
		return errors.Is(err, fs.ErrNotExist)
	})
}
