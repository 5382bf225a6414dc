// Package install puts the binary and the extension in the home folder and tells browsers where the relay is.
// It needs no admin rights, and repeating it is harmless.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"offstage"
	"offstage/internal/home"
	"offstage/internal/setup/chromium"
	"offstage/internal/setup/clients"
)

// Options say what to install, and for which browsers.
type Options struct {
	System chromium.System
	// Binary is the path of the program to copy.
	Binary    string
	Extension fs.FS
	// UserDataDir, if set, is registered instead of the browsers found.
	UserDataDir string
	// ExtensionID, if set, is one more that may connect.
	ExtensionID string
	Clients     []clients.File
}

// Summary is what an install did, and what it leaves to the person.
type Summary struct {
	// ClientFailures names the clients' files that could not be edited. All else was done.
	ClientFailures error

	dir                   home.Dir
	goos                  string
	registered, sandboxed []string
	repeated              bool
	// remarks are lines about other copies of Offstage, and added about the clients.
	remarks []string
	added   string
}

// Install changes nothing when it finds no browser to register with, so that --browser auto goes on launching one.
func Install(dir home.Dir, options Options) (summary Summary, err error) {
	summary = Summary{dir: dir, goos: options.System.GOOS, repeated: dir.Installed()}
	if options.ExtensionID != "" && !extensionID.MatchString(options.ExtensionID) {
		return summary, fmt.Errorf("--extension-id %q is no id. Give the 32 letters that chrome://extensions shows", options.ExtensionID)
	}
	targets := chromium.Present(options.System)
	if options.UserDataDir != "" {
		if options.UserDataDir, err = userDataDir(options.UserDataDir); err != nil {
			return summary, err
		}
		targets = []chromium.Browser{chromium.Custom(options.System, options.UserDataDir)}
	}
	var hosts []Host
	for _, b := range targets {
		if b.Sandbox != "" {
			summary.sandboxed = append(summary.sandboxed, b.Name+" ("+b.Sandbox+")")
			continue
		}
		summary.registered = append(summary.registered, b.Name)
		hosts = union(hosts, HostsOf(b, dir)...)
	}
	if len(hosts) == 0 {
		return summary, noBrowser(summary.sandboxed)
	}
	if err := checkVacant(dir); err != nil {
		return summary, err
	}
	if _, err := ReadReceipt(dir); errors.Is(err, errNewerReceipt) {
		return summary, err
	}
	unlock, err := lock(dir)
	if err != nil {
		return summary, err
	}
	defer unlock()
	summary.remarks = otherCopies(dir, hosts)
	if err := place(dir, options, hosts); err != nil {
		return summary, err
	}
	summary.added, summary.ClientFailures = addToClients(dir, options.Clients)
	return summary, nil
}

var extensionID = regexp.MustCompile(`^[a-p]{32}$`)

// otherCopies says which ones this install takes a browser from. A browser starts only one.
func otherCopies(dir home.Dir, hosts []Host) (remarks []string) {
	for _, host := range hosts {
		other := host.Target()
		if _, err := os.Stat(other); err == nil && !dir.IsBinary(other) {
			remarks = union(remarks, fmt.Sprintf("Another copy of Offstage, %s, was registered, and this one takes its place. "+
				"A client that starts that copy will find no browser: point it at this one, or uninstall the other.\n", other))
		}
	}
	return remarks
}

func place(dir home.Dir, options Options, hosts []Host) error {
	if err := errors.Join(copyBinary(options.Binary, dir), copyExtension(options.Extension, dir)); err != nil {
		return unwritable(dir, err)
	}
	// The receipt goes first, so that uninstall knows of every host even if this stops halfway. A damaged one is replaced.
	receipt, _ := ReadReceipt(dir)
	receipt.Release = offstage.Version
	receipt.Hosts, receipt.Clients = union(receipt.Hosts, hosts...), union(receipt.Clients, options.Clients...)
	receipt.ExtensionIDs = union(receipt.ExtensionIDs, strings.Fields(options.ExtensionID)...)
	if options.UserDataDir != "" {
		receipt.UserDataDirs = union(receipt.UserDataDirs, options.UserDataDir)
	}
	for _, host := range hosts {
		receipt.Folders = union(receipt.Folders, host.missingFolders()...)
	}
	if err := receipt.save(dir); err != nil {
		return err
	}
	var failures error
	for _, host := range hosts {
		failures = errors.Join(failures, host.register(dir, receipt.Origins()))
	}
	if failures != nil {
		return fmt.Errorf("a browser could not be registered: %w. Put that right, then install again", failures)
	}
	return nil
}

// userDataDir catches the usual slip: chrome://version shows a profile's path, which is one level too deep.
func userDataDir(given string) (string, error) {
	path, err := filepath.Abs(home.ExpandTilde(given))
	if err != nil {
		return "", err
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return "", fmt.Errorf("--user-data-dir %s is a file. Give the folder that the browser is started with", path)
	}
	_, noPreferences := os.Stat(filepath.Join(path, "Preferences"))
	_, noState := os.Stat(filepath.Join(filepath.Dir(path), "Local State"))
	if noPreferences == nil && noState == nil {
		return "", fmt.Errorf("--user-data-dir %s is one profile. Give the folder above it, %s", path, filepath.Dir(path))
	}
	return path, nil
}

func noBrowser(sandboxed []string) error {
	if len(sandboxed) > 0 {
		return fmt.Errorf("the sandbox of %s keeps it from starting Offstage, and no other browser was found. "+
			"Run `offstage pair` to link it by websocket instead, or use --browser launch", strings.Join(sandboxed, ", "))
	}
	return errors.New("no Chrome, Chromium, Edge, Brave, Vivaldi or Opera was found. Install one, or name your browser's folder with --user-data-dir")
}

func (s Summary) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Installed Offstage %s in %s\nRegistered with %s.\n", offstage.Version, s.dir, strings.Join(s.registered, ", "))
	if len(s.sandboxed) > 0 {
		fmt.Fprintf(&text, "Left out %s: a sandboxed browser cannot start Offstage, and needs `offstage pair`.\n", strings.Join(s.sandboxed, ", "))
	}
	text.WriteString(strings.Join(s.remarks, "") + s.added)
	fmt.Fprintf(&text, "\n1. Open chrome://extensions, turn on Developer mode, click \"Load unpacked\" and choose:\n\n     %s\n\n", s.dir.Extension())
	if s.repeated {
		text.WriteString("   If it is loaded already, skip this: it reloads itself when it is next used.\n\n")
	}
	binary := clients.Quote(s.goos, s.dir.Binary())
	if s.added != "" {
		text.WriteString("2. Restart your MCP client.\n\n")
	} else {
		fmt.Fprintf(&text, "2. Add Offstage to your MCP client. For Claude Code:\n\n     %s\n\n", clients.ClaudeCode(s.goos, s.dir.Binary()))
	}
	fmt.Fprintf(&text, "For other clients:  %s install --client NAME\nFor a shell agent:  %[1]s skill --install\nTo check the setup: %[1]s doctor\n", binary)
	return text.String()
}

func union[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// PlaceExtension writes only the extension's folder, for a browser that is paired and needs no registration.
func PlaceExtension(extension fs.FS, dir home.Dir) error {
	if err := checkVacant(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(string(dir), 0o700); err != nil {
		return err
	}
	return copyExtension(extension, dir)
}
