package chromium

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestPaths(t *testing.T) {
	system := func(goos string, env map[string]string) System {
		return System{goos, func(name string) string { return env[name] }}
	}
	linux := system("linux", map[string]string{"HOME": "/u"})
	xdg := system("linux", map[string]string{"HOME": "/u", "XDG_CONFIG_HOME": "/x"})
	macOS := system("darwin", map[string]string{"HOME": "/u", "XDG_CONFIG_HOME": "/x"})
	windows := system("windows", map[string]string{"USERPROFILE": `C:\u`})
	const support = "/u/Library/Application Support/"

	for _, c := range []struct {
		system     System
		name, want string
	}{
		{linux, "Chrome Dev", "/u/.config/google-chrome-unstable/NativeMessagingHosts"},
		{linux, "Brave", "/u/.config/BraveSoftware/Brave-Browser/NativeMessagingHosts"},
		{xdg, "Chromium", "/x/chromium/NativeMessagingHosts"},
		{macOS, "Chrome", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"},
		{macOS, "Chrome Canary", support + "Google/Chrome Canary/NativeMessagingHosts"},
		{macOS, "Edge", support + "Microsoft Edge/NativeMessagingHosts"},
		{macOS, "Brave", support + "Google/Chrome/NativeMessagingHosts"},
		{macOS, "Opera", support + "Google/Chrome/NativeMessagingHosts"},
		{windows, "Chrome", `C:\Program Files\Google\Chrome\Application\chrome.exe`},
		{windows, "Chrome Canary", `C:\u\AppData\Local\Google\Chrome SxS\User Data`},
		{windows, "Chrome Beta", `Software\Google\Chrome\NativeMessagingHosts`},
		{windows, "Edge", `Software\Microsoft\Edge\NativeMessagingHosts`},
		{windows, "Opera", `C:\u\AppData\Roaming\Opera Software\Opera Stable`},
	} {
		known := Known(c.system)
		b := known[slices.IndexFunc(known, func(b Browser) bool { return b.Name == c.name })]
		if paths := slices.Concat(b.Programs, b.HostDirs, b.HostKeys, []string{b.DataDir}); !slices.Contains(paths, c.want) {
			t.Errorf("%s on %s lacks %s in %q", c.name, c.system.GOOS, c.want, paths)
		}
	}
	for _, system := range []System{linux, macOS, windows} {
		for _, b := range Known(system) {
			if hasHost := len(b.HostDirs)+len(b.HostKeys) > 0; hasHost == (b.Sandbox != "") {
				t.Errorf("%s on %s has the sandbox %q and the hosts %v %v", b.Name, system.GOOS, b.Sandbox, b.HostDirs, b.HostKeys)
			}
		}
	}
}

func TestSnapName(t *testing.T) {
	script := func(lines ...string) string {
		path := filepath.Join(t.TempDir(), "chromium-browser")
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	for program, want := range map[string]string{
		"/snap/bin/chromium": "chromium",
		script("#!/bin/sh", `exec /snap/bin/chromium "$@"`):    "chromium",
		script("#!/bin/sh", `exec /usr/lib/chromium/chromium`): "",
	} {
		if got := SnapName(program); got != want {
			t.Errorf("%s: got %q, want %q", program, got, want)
		}
	}
}
