package setup

import (
	"bufio"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"offstage/e2e/rig"
)

func TestInstallWritesClientsEntriesAndUninstallTakesThemOut(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	const theirs = "{\n  // Mine\n  \"mcpServers\": {\n    \"docs\": { \"command\": \"docs\" }\n  }\n}\n"
	for folder, text := range map[string]string{".cursor": theirs, ".gemini": "{ broken", ".codex": ""} {
		rig.Must(t, os.Mkdir(filepath.Join(home, folder), 0o700))
		if name := map[string]string{".cursor": "mcp.json", ".gemini": "settings.json"}[folder]; name != "" {
			rig.WriteFile(t, filepath.Join(home, folder), name, []byte(text))
		}
	}
	const storeID = "abcdefghijklmnopabcdefghijklmnop"
	profile, binary := filepath.Join(home, "profile"), filepath.Join(home, "offstage", "bin", "offstage")
	rig.WantText(t, rig.Shell(t, home, home, 1, "install", "--client=vim"), `"vim" is not a client`)
	rig.WantText(t, rig.Shell(t, home, home, 1, "install", "--client=all", "--user-data-dir", profile, "--extension-id", storeID),
		"Added Offstage to cursor", "Added Offstage to codex", "settings.json was left as it is: it is not JSON")
	rig.WantText(t, rig.ReadFile(t, home, ".cursor", "mcp.json"), binary, "// Mine", `"docs"`)
	rig.WantText(t, rig.ReadFile(t, home, ".codex", "config.toml"), binary)
	rig.WantText(t, rig.ReadFile(t, profile, "NativeMessagingHosts", "dev.offstage.relay.json"), "chrome-extension://"+storeID+"/")

	rig.WantText(t, rig.Shell(t, home, home, 0, "uninstall", "--client=codex"), "Took Offstage out of codex")
	rig.WriteFile(t, filepath.Join(home, ".gemini"), "settings.json", []byte("{}"))
	rig.WantText(t, rig.Shell(t, home, home, 0, "uninstall"), "Took Offstage out of cursor")
	if left := rig.ReadFile(t, home, ".cursor", "mcp.json") + rig.ReadFile(t, home, ".codex", "config.toml"); left != theirs {
		t.Errorf("the files hold %q", left)
	}
	if _, err := os.Stat(filepath.Join(home, "offstage")); err == nil {
		t.Error("the home is left")
	}
}

func TestSeveralInstallsAtOnceAllSucceed(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	profiles := []string{filepath.Join(home, "a"), filepath.Join(home, "b"), filepath.Join(home, "c")}
	var installs sync.WaitGroup
	for _, profile := range profiles {
		installs.Go(func() {
			if printed, err := rig.Command(home, "install", "--user-data-dir", profile, "--client=zed").CombinedOutput(); err != nil {
				t.Errorf("%v: %s", err, printed)
			}
		})
	}
	installs.Wait()
	rig.WantText(t, rig.ReadFile(t, home, "offstage", "installed.json"), profiles...)

	second := t.TempDir()
	rig.WantText(t, rig.Shell(t, second, second, 0, "install", "--user-data-dir", profiles[0]), "Another copy of Offstage, "+home)
}

func TestInstallSaysWhenTheExtensionHasConnected(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	person.QuitBrowser()
	rig.Eventually(t, "the relay to leave", func() bool { return len(person.Dir().Sockets()) == 0 })
	install := rig.Command(person.Home, "install", "--user-data-dir", filepath.Join(person.Home, "profile"), "--wait-ms=60000")
	out, err := install.StdoutPipe()
	rig.Must(t, err)
	rig.Must(t, install.Start())
	var last string
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if last = lines.Text(); strings.HasPrefix(last, "Waiting") {
			person.StartBrowser(t)
		}
	}
	rig.Must(t, install.Wait())
	rig.WantText(t, last, "The extension has connected, in Chromium")
}
