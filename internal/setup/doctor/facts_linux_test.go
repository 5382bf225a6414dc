package doctor

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"offstage"
	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/setup/chromium"
	"offstage/internal/setup/install"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func preferences(entry string) []byte {
	return fmt.Appendf(nil, `{"extensions": {"settings": {"another": {"path": 5}, %q: {%s}}}}`, offstage.ExtensionID, entry)
}

func TestExtensionStateInEachFormat(t *testing.T) {
	for entry, want := range map[string]extensionState{
		``:                                     absent,
		`"path": "/e"`:                         enabled,
		`"path": "/e", "state": 1`:             enabled,
		`"path": "/e", "disable_reasons": [ ]`: enabled,
		`"path": "/e", "state": 0`:             disabled,
		`"path": "/e", "disable_reasons": 1`:   disabled,
		`"path": "/e", "disable_reasons": [1]`: disabled,
	} {
		if got := stateIn(preferences(entry), offstage.ExtensionID); got != want {
			t.Errorf("%s: got %d, want %d", entry, got, want)
		}
	}
}

func TestTheDiagnosisFollowsASetupStepByStep(t *testing.T) {
	user := t.TempDir()
	system := chromium.System{GOOS: "linux", Getenv: func(name string) string { return map[string]string{"HOME": user}[name] }}
	dir, dataDir := home.Dir(user+"/offstage"), user+"/work"
	expect := func(want string) {
		t.Helper()
		if got := checkHops(gather(t.Context(), system, dir)).Problem(); !strings.Contains(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}

	must(t, files.WriteAtomic(user+"/.config/vivaldi/Local State", nil, 0o600))
	expect("not installed")

	manifest := fmt.Appendf(nil, `{"name": "Offstage", "version": %q}`, offstage.Version)
	_, err := install.Install(dir, install.Options{
		System: system, Binary: "/bin/cat", Extension: fstest.MapFS{"manifest.json": {Data: manifest}}, UserDataDir: dataDir,
	})
	must(t, err)
	expect(dataDir + " is not running")

	must(t, os.Symlink(fmt.Sprint("my-laptop-", os.Getpid()), dataDir+"/SingletonLock"))
	expect("not loaded")

	must(t, files.WriteAtomic(dataDir+"/Profile 2/Secure Preferences", preferences(`"path": "/e"`), 0o600))
	expect("has not connected")

	must(t, os.RemoveAll(dataDir+"/NativeMessagingHosts"))
	expect("not registered")

	must(t, os.Remove(dir.Binary()))
	expect("is missing")
}

func TestAStaleSocketIsToldFromASilentOne(t *testing.T) {
	dir := t.TempDir()
	listen := func(name string) (*net.UnixListener, string) {
		path := filepath.Join(dir, name)
		listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
		must(t, err)
		return listener, path
	}
	ended, stale := listen("1")
	ended.SetUnlinkOnClose(false)
	must(t, ended.Close())
	hung, silent := listen("2")
	defer hung.Close()

	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	var f facts
	f.probe(ctx, []string{stale, silent})
	if !slices.Equal(f.stale, []string{stale}) || !slices.Equal(f.silent, []string{silent}) || f.live != nil {
		t.Errorf("got %+v", f)
	}
}
