//go:build windows

// Package windows tests the built binary on Windows, or under Wine with scripts/test-wine.sh. No Chrome runs there, so it
// goes only as far as the relay, and speaks to that as an extension would. It writes Chrome's key in the registry.
package windows

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows/registry"

	"offstage"
	"offstage/internal/home"
	"offstage/internal/wire"
)

const hostKey = `Software\Google\Chrome\NativeMessagingHosts\` + offstage.HostName

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, wantStatus int, says string, program string, words ...string) {
	t.Helper()
	cmd := exec.Command(program, words...)
	printed, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != wantStatus || !strings.Contains(string(printed), says) {
		t.Fatalf("offstage %q: %v, without %q in:\n%s", words, err, says, printed)
	}
}

// answerAsExtension greets each server, and lists one tab.
func answerAsExtension(relay wire.Conn) {
	answers := map[string]any{
		string(wire.Hello):    wire.Profile{ID: "profile", Browser: "Chrome", Versions: wire.Versions{Protocol: wire.Protocol, Version: offstage.Version}},
		string(wire.ListTabs): []wire.TabInfo{{Tab: 1, URL: "https://example.com/", Title: "Through the pipe"}},
	}
	for frame, err := relay.Read(); err == nil; frame, err = relay.Read() {
		var request wire.Message
		if wire.Unmarshal(frame.Message, &request) != nil {
			continue
		}
		body, _ := wire.Marshal(answers[request.Op])
		answer, _ := wire.Marshal(wire.Message{ID: request.ID, Body: body})
		_ = relay.Write(wire.Frame{Peer: frame.Peer, Message: answer})
	}
}

func TestFromInstallToTheRelayAndBack(t *testing.T) {
	built := os.Getenv("OFFSTAGE_TEST_BINARY")
	if built == "" {
		t.Fatal("set OFFSTAGE_TEST_BINARY to a build of offstage.exe")
	}
	user := t.TempDir()
	dir := home.Dir(filepath.Join(user, "Off stage"))
	t.Setenv(home.Variable, string(dir))
	t.Setenv("USERPROFILE", user)

	run(t, 0, "Added Offstage to cursor", built, "install", "--user-data-dir", filepath.Join(user, "profile"), "--client=cursor", "--wait-ms=0")
	key, err := registry.OpenKey(registry.CURRENT_USER, hostKey, registry.QUERY_VALUE)
	must(t, err)
	manifest, _, err := key.GetStringValue("")
	must(t, key.Close())
	if text, _ := os.ReadFile(manifest); err != nil || !strings.Contains(string(text), `Off stage\\bin\\offstage.exe`) {
		t.Fatalf("the registry names %s (%v), which holds %s", manifest, err, text)
	}
	run(t, 1, "ok    host", dir.Binary(), "doctor")

	relay := exec.Command(dir.Binary(), offstage.ExtensionOrigin+"/", "--parent-window=0")
	in, err := relay.StdinPipe()
	must(t, err)
	out, err := relay.StdoutPipe()
	must(t, err)
	must(t, relay.Start())
	go answerAsExtension(wire.NewStream(out, in))
	// Windows will not replace a program that runs.
	run(t, 0, "has connected, in Chrome", built, "install", "--user-data-dir", filepath.Join(user, "profile"), "--wait-ms=20000")
	run(t, 0, "connected to Chrome", dir.Binary(), "doctor")
	run(t, 0, "Through the pipe", dir.Binary(), "tabs", "list")
	run(t, 0, "Closed", dir.Binary(), "close")

	must(t, in.Close())
	must(t, relay.Wait())
	if left := dir.Sockets(); left != nil {
		t.Errorf("%v are left", left)
	}
	run(t, 0, "Took Offstage out of cursor", built, "uninstall")
	if _, err := registry.OpenKey(registry.CURRENT_USER, hostKey, registry.QUERY_VALUE); err == nil {
		t.Error("the registry's key is left")
	}
}
