// Package chromium knows where each Chromium-based browser keeps its program, its profiles and its native-messaging
// hosts. The table is a pure function of the system, so every system's paths can be tested on any.
package chromium

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// System is what the paths depend on.
type System struct {
	GOOS   string
	Getenv func(string) string
}

// Local is the system that this process runs on.
func Local() System { return System{runtime.GOOS, os.Getenv} }

// Browser is one channel of one browser on one system.
type Browser struct {
	Name string
	// Programs are names to look for on PATH, and absolute paths.
	Programs []string
	// DataDir is the default user data directory, which holds the profiles.
	DataDir string
	// HostDirs (Linux, macOS) and HostKeys (Windows, under HKEY_CURRENT_USER) are where it looks for hosts.
	HostDirs, HostKeys []string
	// Sandbox is Snap or Flatpak for a browser that cannot start a host.
	Sandbox string
	// Launchable marks Chromium and Chrome, which can serve as the private browser.
	Launchable bool
}

// The sandboxes.
const (
	Snap    = "Snap"
	Flatpak = "Flatpak"
)

// Custom is whichever browser is started with --user-data-dir=dataDir. Windows keeps hosts by user, not by folder.
func Custom(system System, dataDir string) Browser {
	b := Browser{Name: "the browser in " + dataDir, DataDir: dataDir}
	if system.GOOS == "windows" {
		b.HostKeys = []string{chromeKey}
	} else {
		b.HostDirs = []string{hostDir(dataDir)}
	}
	return b
}

func hostDir(dataDir string) string { return dataDir + "/NativeMessagingHosts" }

// Known lists the browsers that Offstage supports on a system, in the order in which to try launching them.
func Known(system System) []Browser {
	switch system.GOOS {
	case "darwin":
		return onMacOS(system.Getenv)
	case "windows":
		return onWindows(system.Getenv)
	}
	return onLinux(system.Getenv)
}

// Present lists the browsers whose program is here, or which have run from somewhere and left a profile.
func Present(system System) (present []Browser) {
	for _, b := range Known(system) {
		if _, err := os.Stat(filepath.Join(b.DataDir, "Local State")); err == nil || b.Program() != "" {
			present = append(present, b)
		}
	}
	return present
}

// Program is the path of the browser's program, or "" if it is not here.
func (b Browser) Program() string {
	for _, name := range b.Programs {
		if path, err := exec.LookPath(name); err == nil && (b.Sandbox != "" || SnapName(path) == "") {
			return path
		}
	}
	return ""
}
