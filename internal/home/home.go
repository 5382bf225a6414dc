// Package home finds the per-user folder that holds the installed binary, the extension, sockets and settings.
//
// It is in the base layer, and may import only other base packages.
package home

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Variable names the environment variable that moves the folder.
const Variable = "OFFSTAGE_HOME"

// Dir is the folder's absolute path. It need not exist.
type Dir string

// Default is OFFSTAGE_HOME, else the folder that this binary is installed in, else the OS's per-user data folder.
// The second rule spares MCP clients, most of which start a server without the shell's environment.
func Default() (Dir, error) {
	if set := os.Getenv(Variable); set != "" {
		path, err := filepath.Abs(ExpandTilde(set))
		return Dir(path), err
	}
	if dir, err := OfExecutable(); err == nil && dir.Installed() {
		return dir, nil
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("there is no home folder (%w). Set %s to a folder for Offstage's files", err, Variable)
	}
	return dataFolder(runtime.GOOS, user, os.Getenv), nil
}

func dataFolder(goos, user string, getenv func(string) string) Dir {
	under := func(variable, fallback, name string) Dir {
		if base := getenv(variable); filepath.IsAbs(base) {
			return Dir(filepath.Join(base, name))
		}
		return Dir(filepath.Join(user, fallback, name))
	}
	switch goos {
	case "darwin":
		return Dir(filepath.Join(user, "Library/Application Support/Offstage"))
	case "windows":
		return under("LOCALAPPDATA", "AppData/Local", "Offstage")
	}
	return under("XDG_DATA_HOME", ".local/share", "offstage")
}

// OfExecutable is the folder above this binary's own. The relay has nothing else to go by, because Chrome starts
// it without the shell's environment.
func OfExecutable() (Dir, error) {
	path, err := os.Executable()
	if err != nil {
		return "", fmt.Errorf("finding this binary: %w", err)
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	return Dir(filepath.Dir(filepath.Dir(path))), nil
}

// Binary is the installed copy of the binary, which Chrome starts as the relay.
func (d Dir) Binary() string {
	if runtime.GOOS == "windows" {
		return d.join("bin", "offstage.exe")
	}
	return d.join("bin", "offstage")
}

// IsBinary reports whether path names the installed binary, directly or through links.
func (d Dir) IsBinary(path string) bool {
	ours, errOurs := os.Stat(d.Binary())
	theirs, errTheirs := os.Stat(path)
	return path == d.Binary() || errOurs == nil && errTheirs == nil && os.SameFile(ours, theirs)
}

// Extension is the folder that the person loads unpacked.
func (d Dir) Extension() string { return d.join("extension") }

// Config is the person's settings file. Offstage only reads it.
func (d Dir) Config() string { return d.join("config.json") }

// Logs is the folder of the debug log.
func (d Dir) Logs() string { return d.join("logs") }

// Drafts is the folder in which processes note the files that they are writing.
func (d Dir) Drafts() string { return d.join("drafts") }

// Receipt is the file in which install lists what it made.
func (d Dir) Receipt() string { return d.join("installed.json") }

// Installed reports whether install has run, and uninstall has not since.
func (d Dir) Installed() bool {
	_, err := os.Stat(d.Receipt())
	return err == nil
}

func (d Dir) join(names ...string) string { return filepath.Join(string(d), filepath.Join(names...)) }

// ExpandTilde reads a leading ~ as a shell would. MCP clients and config.json pass paths through no shell.
func ExpandTilde(path string) string {
	rest, found := strings.CutPrefix(path, "~")
	if !found || rest != "" && !os.IsPathSeparator(rest[0]) {
		return path
	}
	user, err := os.UserHomeDir()
	if err != nil {
		return path
	}
	return user + rest
}
