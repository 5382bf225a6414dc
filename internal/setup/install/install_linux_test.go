package install

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/setup/chromium"
)

// person has a temporary home folder, in which Brave has run.
type person struct {
	*testing.T
	user    string
	dir     home.Dir
	options Options
}

func newPerson(t *testing.T) *person {
	p := &person{T: t, user: t.TempDir()}
	p.dir = home.Dir(p.user + "/Offstage home")
	p.options = Options{
		System: chromium.System{GOOS: "linux", Getenv: func(name string) string { return map[string]string{"HOME": p.user}[name] }},
		Binary: "/bin/cat",
		Extension: fstest.MapFS{
			"manifest.json":  {Data: []byte(`{"name": "Offstage", "version": "1"}`)},
			"dist/worker.js": {Data: []byte("old")},
			"old/page.js":    {},
		},
	}
	p.write(".config/BraveSoftware/Brave-Browser/Local State", "{}")
	return p
}

func (p *person) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *person) write(name, text string) {
	p.must(files.WriteAtomic(filepath.Join(p.user, name), []byte(text), 0o644))
}

func (p *person) install() string {
	p.Helper()
	summary, err := Install(p.dir, p.options)
	p.must(err)
	return summary.String()
}

func (p *person) uninstall() {
	p.Helper()
	_, err := Uninstall(p.dir)
	p.must(err)
}

func (p *person) tree() (names []string) {
	p.must(fs.WalkDir(os.DirFS(p.user), ".", func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	return names
}

func (p *person) hostIn(dataDir string) string {
	return Host{Manifest: filepath.Join(p.user, dataDir, "NativeMessagingHosts", manifestName)}.Target()
}

func TestUninstallUndoesEveryInstall(t *testing.T) {
	p := newPerson(t)
	p.write("Offstage home/config.json", "{}")
	before := p.tree()

	summary := p.install()
	for _, want := range []string{"Brave", p.dir.Extension(), "claude mcp add --scope user offstage -- '" + p.dir.Binary() + "'"} {
		if !strings.Contains(summary, want) {
			t.Errorf("the summary lacks %q:\n%s", want, summary)
		}
	}
	if got := p.hostIn(".config/BraveSoftware/Brave-Browser"); got != p.dir.Binary() || !p.dir.Installed() {
		t.Errorf("Brave would start %q", got)
	}
	p.options.UserDataDir = p.user + "/profiles/work"
	p.install()

	p.uninstall()
	p.uninstall()
	p.must(PlaceExtension(p.options.Extension, p.dir))
	p.uninstall()
	if after := p.tree(); !slices.Equal(after, before) || p.dir.Installed() {
		t.Errorf("before: %q\nafter: %q", before, after)
	}
}

func TestAUserDataDirIsRegisteredAlone(t *testing.T) {
	p := newPerson(t)
	p.options.UserDataDir = p.user + "/work"
	p.install()
	if own, brave := p.hostIn("work"), p.hostIn(".config/BraveSoftware/Brave-Browser"); own != p.dir.Binary() || brave != "" {
		t.Errorf("its browser would start %q, and Brave %q", own, brave)
	}
}

func TestAnUpdateWhileTheRelayRuns(t *testing.T) {
	p := newPerson(t)
	p.install()
	relay := exec.Command(p.dir.Binary())
	relay.Args = []string{"cat"} // On some systems cat is one name of a multi-call binary.
	var echoed strings.Builder
	relay.Stdout = &echoed
	input, err := relay.StdinPipe()
	p.must(err)
	p.must(relay.Start())

	p.write("newer", "newer binary")
	p.options.Binary = p.user + "/newer"
	p.options.Extension = fstest.MapFS{
		"manifest.json": {Data: []byte(`{"name": "Offstage", "version": "2"}`)}, "dist/worker.js": {Data: []byte("new")},
	}
	p.install()

	_, err = input.Write([]byte("still here"))
	p.must(err)
	p.must(input.Close())
	if err := relay.Wait(); err != nil || echoed.String() != "still here" {
		t.Errorf("the relay answered %q and ended with %v", echoed.String(), err)
	}
	binary, _ := os.ReadFile(p.dir.Binary())
	worker, _ := os.ReadFile(p.dir.Extension() + "/dist/worker.js")
	if string(binary) != "newer binary" || string(worker) != "new" || slices.Contains(p.tree(), "Offstage home/extension/old") {
		t.Errorf("the update is incomplete: %q", p.tree())
	}
}

func TestUninstallSparesAnotherHomesRegistration(t *testing.T) {
	p := newPerson(t)
	p.install()
	other := home.Dir(p.user + "/other")
	_, err := Install(other, p.options)
	p.must(err)
	p.uninstall()
	if got := p.hostIn(".config/BraveSoftware/Brave-Browser"); got != other.Binary() {
		t.Errorf("Brave would start %q", got)
	}
}

func TestARefusedInstallChangesNothing(t *testing.T) {
	for want, arrange := range map[string]func(*person){
		"did not put there": func(p *person) { p.write("Offstage home/extension/thesis.txt", "mine") },
		"newer Offstage":    func(p *person) { p.write("Offstage home/installed.json", `{"version": 2, "hosts": 7}`) },
		"is one profile": func(p *person) {
			p.write(".config/BraveSoftware/Brave-Browser/Default/Preferences", "{}")
			p.options.UserDataDir = p.user + "/.config/BraveSoftware/Brave-Browser/Default"
		},
		"no Chrome, Chromium": func(p *person) { p.options.System.GOOS = "darwin" },
	} {
		p := newPerson(t)
		arrange(p)
		before := p.tree()
		if _, err := Install(p.dir, p.options); err == nil || !strings.Contains(err.Error(), want) || !slices.Equal(p.tree(), before) {
			t.Errorf("got %v, want %q; the files are %q", err, want, p.tree())
		}
	}
}

func TestWindowsKeysPointAtOneManifestInTheHome(t *testing.T) {
	got := HostsOf(chromium.Custom(chromium.System{GOOS: "windows"}, `D:\work`), `C:\Offstage`)
	want := Host{`C:\Offstage\dev.offstage.relay.json`, `Software\Google\Chrome\NativeMessagingHosts\dev.offstage.relay`}
	if !slices.Equal(got, []Host{want}) {
		t.Errorf("got %q", got)
	}
}
