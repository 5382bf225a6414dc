// Package install puts the binary and the extension in the home folder and tells browsers where the relay is.
// It needs no admin rights, and repeating it is harmless.
package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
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
}

// Summary is what an install did, and what it leaves to the person.
type Summary struct {
	dir                   home.Dir
	goos                  string
	registered, sandboxed []string
	repeated              bool
}

// Install changes nothing when it finds no browser to register with, so that --browser auto goes on launching one.
func Install(dir home.Dir, options Options) (Summary, error) {
	summary := Summary{dir: dir, goos: options.System.GOOS, repeated: dir.Installed()}
	receipt, err := ReadReceipt(dir)
	if errors.Is(err, errNewerReceipt) {
		return summary, err
	}
	targets := chromium.Present(options.System)
	if options.UserDataDir != "" {
		dataDir, err := userDataDir(options.UserDataDir)
		if err != nil {
			return summary, err
		}
		targets = []chromium.Browser{chromium.Custom(options.System, dataDir)}
		receipt.UserDataDirs = union(receipt.UserDataDirs, dataDir)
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
	if err := copyFiles(dir, options); err != nil {
		return summary, fmt.Errorf("installing into %s: %w. Set %s to a folder that you can write to", dir, err, home.Variable)
	}

	// The receipt goes first, so that uninstall knows of every host even if this stops halfway.
	receipt.Release = offstage.Version
	receipt.Hosts = union(receipt.Hosts, hosts...)
	for _, host := range hosts {
		receipt.Folders = union(receipt.Folders, host.missingFolders()...)
	}
	if err := receipt.save(dir); err != nil {
		return summary, err
	}
	var failures error
	for _, host := range hosts {
		failures = errors.Join(failures, host.register(dir))
	}
	if failures != nil {
		return summary, fmt.Errorf("a browser could not be registered: %w. Put that right, then install again", failures)
	}
	return summary, nil
}

func copyFiles(dir home.Dir, options Options) error {
	if err := os.MkdirAll(string(dir), 0o700); err != nil {
		return err
	}
	if err := copyBinary(options.Binary, dir); err != nil {
		return err
	}
	return copyExtension(options.Extension, dir)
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
	fmt.Fprintf(&text, "\n1. Open chrome://extensions, turn on Developer mode, click \"Load unpacked\" and choose:\n\n     %s\n\n", s.dir.Extension())
	if s.repeated {
		text.WriteString("   If it is loaded already, skip this: it reloads itself when it is next used.\n\n")
	}
	binary := clients.Quote(s.goos, s.dir.Binary())
	fmt.Fprintf(&text, "2. Add Offstage to your MCP client. For Claude Code:\n\n     %s\n\n", clients.ClaudeCode(s.goos, s.dir.Binary()))
	fmt.Fprintf(&text, "For other clients:  %s config --help\nTo check the setup: %s doctor\n", binary, binary)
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
