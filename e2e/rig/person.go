package rig

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"offstage"
	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/setup/launch"
)

// personsPage notes everything that would tell a person that something else is using their browser.
const personsPage = `<title>The person's page</title><textarea autofocus></textarea><script>
	window.noticed = [];
	for (const type of ["blur", "resize"]) addEventListener(type, () => noticed.push(type));
	document.addEventListener("visibilitychange", () => noticed.push("visibilitychange"));
</script>`

// LoopbackOnly is the flag with which a Chromium resolves no name or address but those of loopback.
const LoopbackOnly = resolverFlag + loopbackRules

const (
	resolverFlag  = "--host-resolver-rules="
	loopbackRules = "MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1, EXCLUDE ::1"
)

// Person is someone's own browser, with Offstage installed for it and a page of theirs in front.
type Person struct {
	// Home is their home folder.
	Home string
	// Downloads is where their browser saves files.
	Downloads string
	// PairingCode is set for a browser that links by websocket.
	PairingCode string

	flags       []string
	profileName string
	site        *Site
	desktop     *desktop
	browser     *exec.Cmd
	devtools    *devtools
}

// SharedPerson returns the browser that most tests work in, side by side.
func SharedPerson(t testing.TB) *Person {
	t.Helper()
	return shared.get(t)
}

// NewPerson starts a browser for one test, which may then watch its focus or break it. A flag --load-extension=DIR
// adds that extension to ours, and --host-resolver-rules=RULES puts those rules before the ones of LoopbackOnly.
func NewPerson(t testing.TB, chromiumFlags ...string) *Person {
	t.Helper()
	p, err := newPerson(chromiumFlags, false)
	t.Cleanup(p.close)
	Must(t, err)
	return p
}

// SecondProfile starts another browser of the same person's, with Offstage installed for it too.
func (p *Person) SecondProfile(t testing.TB) *Person {
	t.Helper()
	second := &Person{Home: p.Home, profileName: "second", site: p.site, desktop: p.desktop}
	Must(t, Command(p.Home, "install", "--user-data-dir", second.profile()).Run())
	t.Cleanup(second.QuitBrowser)
	second.StartBrowser(t)
	Eventually(t, "its relay", func() bool { return len(p.Dir().Sockets()) == 2 })
	return second
}

// NewPairedPerson is NewPerson for a browser with no native host, which has been paired instead.
func NewPairedPerson(t testing.TB) *Person {
	t.Helper()
	p, err := newPerson(nil, true)
	t.Cleanup(p.close)
	Must(t, err)
	return p
}

func newPerson(flags []string, byWebsocket bool) (p *Person, err error) {
	p = &Person{flags: flags, site: newSite()}
	p.site.Serve("/", personsPage)
	if p.Home, err = os.MkdirTemp("", "offstage-person"); err != nil {
		return p, err
	}
	p.Downloads = filepath.Join(p.Home, "Downloads")
	// An unpacked extension survives a reload only in developer mode, which a person must turn on to load it.
	const preferences = `{"extensions": {"ui": {"developer_mode": true}}}`
	if err := files.WriteAtomic(filepath.Join(p.profile(), "Default", "Preferences"), []byte(preferences), 0o600); err != nil {
		return p, err
	}
	setup := Command(p.Home, "install", "--user-data-dir", p.profile())
	if byWebsocket {
		setup = Command(p.Home, "pair")
	}
	out, err := setup.CombinedOutput()
	if err != nil {
		return p, fmt.Errorf("%s: %w\n%s", setup, err, out)
	}
	p.PairingCode = regexp.MustCompile(`\d+(-[A-Z2-7]+){5}`).FindString(string(out))
	if p.desktop, err = openDesktop(p.Home); err != nil {
		return p, err
	}
	if err := p.startBrowser(); err != nil || !byWebsocket {
		return p, err
	}
	return p, p.pair()
}

// Dir is where Offstage is installed.
func (p *Person) Dir() home.Dir { return home.Dir(filepath.Join(p.Home, "offstage")) }

func (p *Person) profile() string { return filepath.Join(p.Home, cmp.Or(p.profileName, "profile")) }

func (p *Person) startBrowser() error {
	executable, err := launch.Find(os.Getenv("OFFSTAGE_BROWSER_PATH"))
	if err != nil {
		return err
	}
	extensions, resolver := "--load-extension="+p.Dir().Extension(), LoopbackOnly
	// --test-type hides the bar about --no-sandbox, which would take the place of the debugger's banner.
	flags := append(launch.Flags(p.profile()), "--test-type", "--remote-debugging-port=0", "--window-size=1280,860", "--window-position=0,0")
	// These only save work, on a machine without a graphics card. A benchmark's browser is like those of the other tools.
	if flag.Lookup("test.bench").Value.String() == "" {
		flags = append(flags, "--disable-gpu", "--animation-duration-scale=0")
		// A hidden tab is still throttled, but its process keeps its priority, and is not starved by the other tests.
		flags = append(flags, "--disable-renderer-backgrounding")
	}
	for _, flag := range p.flags {
		if other, ok := strings.CutPrefix(flag, "--load-extension="); ok {
			extensions += "," + other
		} else if rules, ok := strings.CutPrefix(flag, resolverFlag); ok {
			resolver = resolverFlag + rules + ", " + loopbackRules
		} else {
			flags = append(flags, flag)
		}
	}
	_ = os.Remove(filepath.Join(p.profile(), "DevToolsActivePort"))
	p.browser = exec.Command(executable, append(flags, extensions, resolver, "about:blank")...)
	// Like a browser started from the desktop, it knows nothing of OFFSTAGE_HOME.
	p.browser.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + p.Home, "TMPDIR=" + p.Home, p.desktop.display}
	dieWithTests(p.browser)
	if err := p.browser.Start(); err != nil {
		p.browser = nil
		return err
	}
	if p.devtools, err = dialDevtools(p.profile()); err != nil {
		return err
	}
	if !eventually(p.isLinked) {
		return errors.New("the extension did not connect")
	}
	// A page named on the command line sometimes never loads, when its request races the loading of an extension
	// that watches requests.
	if err := p.devtools.call("", "Target.createTarget", Args{"url": p.site.URL("/")}, nil); err != nil {
		return err
	}
	if !eventually(p.isAtRest) {
		return errors.New("the person's page never had the focus")
	}
	(&Page{person: p, kind: "page", prefix: "about:blank"}).Close()
	return nil
}

// isLinked reports whether the extension has started and, unless it must first be paired, has its relay.
func (p *Person) isLinked() bool {
	_, err := p.find("service_worker", offstage.ExtensionOrigin)
	return err == nil && (p.PairingCode != "" || len(p.Dir().Sockets()) > 0)
}

// isAtRest reports whether the person's page has the focus and has been drawn at its final size.
func (p *Person) isAtRest() bool {
	target, err := p.find("page", p.site.URL("/"))
	if err != nil {
		return false
	}
	const check = `document.hasFocus() && !!window.noticed && new Promise((resolve) => {
		noticed.length = 0;
		setTimeout(() => requestAnimationFrame(() => resolve(!noticed.length)), 200);
	})`
	value, _ := p.devtools.evaluate(target.TargetID, check)
	return string(value) == "true"
}

// Page is the person's own page.
func (p *Person) Page(t testing.TB) *Page { return p.PageAt(t, p.site.URL("/")) }

// PageAt is the tab whose address begins with prefix.
func (p *Person) PageAt(t testing.TB, prefix string) *Page {
	return &Page{t: t, person: p, kind: "page", prefix: prefix}
}

// Worker is the extension's service worker.
func (p *Person) Worker(t testing.TB) *Page {
	return &Page{t: t, person: p, kind: "service_worker", prefix: offstage.ExtensionOrigin}
}

// Opens has the person open a page in a new tab in front.
func (p *Person) Opens(t testing.TB, url string) *Page {
	t.Helper()
	p.CDP(t, "Target.createTarget", Args{"url": url}, nil)
	page := p.PageAt(t, url)
	page.Until(`location.href !== "about:blank" && document.readyState === "complete"`)
	t.Cleanup(page.Close)
	return page
}

// SetWindow has the person make their window "minimized" or "normal".
func (p *Person) SetWindow(t testing.TB, state string) {
	t.Helper()
	var window struct{ WindowID int }
	p.CDP(t, "Browser.getWindowForTarget", Args{"targetId": p.Page(t).target().TargetID}, &window)
	p.CDP(t, "Browser.setWindowBounds", Args{"windowId": window.WindowID, "bounds": Args{"windowState": state}}, nil)
	p.Page(t).Until(fmt.Sprint("document.hidden === ", state == "minimized"))
}

// Xdotool moves the person's real mouse or presses their real keys.
func (p *Person) Xdotool(t testing.TB, args ...string) {
	t.Helper()
	Must(t, Run("", "env", append([]string{p.desktop.display, "xdotool"}, args...)...))
}

// PressCancel has the person close the debugger's banner with their mouse, which cancels the debugging.
func (p *Person) PressCancel(t testing.TB) {
	t.Helper()
	page := p.Page(t)
	page.Until(`noticed.includes("resize")`)
	// The banner slides in above the page, and its close button is at its right end.
	const closeButton = `(async () => {
		for (let height; height !== innerHeight; await new Promise((resolve) => setTimeout(resolve, 200))) height = innerHeight;
		return [screenX + outerWidth - 32, screenY + outerHeight - innerHeight - 32].map(String);
	})()`
	at := page.Eval(closeButton).([]any)
	p.Xdotool(t, "mousemove", at[0].(string), at[1].(string), "click", "1")
}

// CDP calls the browser itself. result may be nil.
func (p *Person) CDP(t testing.TB, method string, params Args, result any) {
	t.Helper()
	Must(t, p.devtools.call("", method, params, result))
}

// QuitBrowser closes the person's browser.
func (p *Person) QuitBrowser() {
	if p.browser != nil {
		stop(p.browser)
		p.browser = nil
	}
}

// StartBrowser opens the browser again after QuitBrowser.
func (p *Person) StartBrowser(t testing.TB) {
	t.Helper()
	Must(t, p.startBrowser())
}

// find prefers the shortest address, since Chromium lists its targets in no fixed order.
func (p *Person) find(kind, prefix string) (Target, error) {
	targets, err := p.devtools.targets()
	slices.SortStableFunc(targets, func(a, b Target) int { return len(a.URL) - len(b.URL) })
	for _, target := range targets {
		if target.Type == kind && strings.HasPrefix(target.URL, prefix) {
			return target, nil
		}
	}
	return Target{}, errors.Join(err, fmt.Errorf("no %s is at %s", kind, prefix))
}

func (p *Person) close() {
	p.QuitBrowser()
	if p.PairingCode != "" {
		_ = Command(p.Home, "pair", "--off").Run() // Which ends its relay.
	}
	if p.desktop != nil {
		p.desktop.close()
	}
	p.site.close()
	// Chromium's helpers write for a moment after it has gone.
	eventually(func() bool { return os.RemoveAll(p.Home) == nil })
}
