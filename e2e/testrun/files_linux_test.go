package testrun

import (
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"offstage/e2e/rig"
)

func TestAFullDiskLosesNoFlowAndNoVerdict(t *testing.T) {
	agent := rig.Open(t, `<button>Pay</button>`, "--element-timeout-ms=300")
	// To a process, a limit on the size of its files is a disk without room.
	leaveRoom := func(bytes uint64) {
		rig.Must(t, unix.Prlimit(agent.Process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	agent.OK("browser_session", args{"action": "start", "label": "Pay"})
	agent.Click("button")
	leaveRoom(0)
	agent.Fails("browser_assert", args{"text": "Paid"}, "ASSERTION_FAILED")
	for range 2 {
		agent.Fails("browser_session", args{"action": "end"}, "PARTLY_DONE", "FAIL", "call end again", `"tool": "browser_click"`)
	}
	leaveRoom(unix.RLIM_INFINITY)
	dir := endSession(agent, "FAIL")
	wantIn(t, rig.ReadFile(t, dir, "pay.flow.json"), "browser_click", "Paid")
	wantIn(t, rig.ReadFile(t, dir, "report.json"), `"verdict": "FAIL"`, `"ending": "ended"`)
	wantIn(t, rig.ReadFile(t, filepath.Dir(dir), "index.html"), "Pay")
	agent.Fails("browser_session", args{"action": "end"}, "NOT_FOUND")
}

func TestReplaysThatWriteFilesRepeatSideBySide(t *testing.T) {
	t.Parallel()
	site, dir := rig.NewSite(t), t.TempDir()
	site.Serve("/", `<html lang="en"><title>Shop</title><main><h1>Shop</h1></main>`)
	for _, name := range []string{"a", "b"} {
		saveText(t, filepath.Join(dir, name+".flow.json"), `{"steps": [{"tool": "browser_navigate", "args": {"url": "/"}},
			{"tool": "browser_screenshot", "args": {"target": "h1", "filePath": "title.png"}},
			{"tool": "audit_site", "args": {"withRules": ["button-name"]}}]}`)
	}
	for range 2 {
		rig.Shell(t, t.TempDir(), dir, 0, "run", ".", "--jobs=2", "--base-url", site.URL(""))
	}
	for pattern, want := range map[string]int{"title.png": 1, ".offstage/reports/*/title.png": 3, ".offstage/reports/*/*site*.json": 4} {
		if found, _ := filepath.Glob(filepath.Join(dir, pattern)); len(found) != want {
			t.Errorf("%s matches %q, not %d files", pattern, found, want)
		}
	}
}
