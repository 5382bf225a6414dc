package clients

import (
	"cmp"
	"os"
	"runtime"
	"strings"
)

// System is what the clients' paths depend on.
type System struct {
	GOOS   string
	Getenv func(string) string
	Exists func(path string) bool
}

// Local is the system that this process runs on.
func Local() System {
	return System{runtime.GOOS, os.Getenv, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	}}
}

// place is a file of a client's, and the folder that shows that the client is here.
type place struct{ file, sign string }

func (s System) join(parts ...string) string {
	if s.GOOS == "windows" {
		return strings.Join(parts, `\`)
	}
	return strings.Join(parts, "/")
}

func (s System) home() string {
	if s.GOOS == "windows" {
		return s.Getenv("USERPROFILE")
	}
	return s.Getenv("HOME")
}

// settings is where desktop applications keep theirs.
func (s System) settings() string {
	if s.GOOS == "darwin" {
		return s.join(s.home(), "Library", "Application Support")
	}
	return s.dotConfig()
}

// dotConfig is settings for those that take macOS for a Unix.
func (s System) dotConfig() string {
	switch s.GOOS {
	case "windows":
		return cmp.Or(s.Getenv("APPDATA"), s.join(s.home(), "AppData", "Roaming"))
	case "darwin":
		return s.join(s.home(), ".config")
	}
	return cmp.Or(s.Getenv("XDG_CONFIG_HOME"), s.join(s.home(), ".config"))
}

func (s System) in(folder, file string) place { return place{s.join(folder, file), folder} }

func inHome(folder, file string) func(System) []place {
	return func(s System) []place { return []place{s.in(s.join(s.home(), folder), file)} }
}

func ofClaudeCode(s System) []place {
	if moved := s.Getenv("CLAUDE_CONFIG_DIR"); moved != "" {
		return []place{s.in(moved, ".claude.json")}
	}
	return []place{{s.join(s.home(), ".claude.json"), s.join(s.home(), ".claude")}}
}

// ofClaudeDesktop knows that on Windows it is a package, whose own AppData hides the usual one.
func ofClaudeDesktop(s System) []place {
	const file = "claude_desktop_config.json"
	usual := s.in(s.join(s.settings(), "Claude"), file)
	packaged := s.in(s.join(s.Getenv("LOCALAPPDATA"), "Packages", "Claude_pzs8sxrjxfjjc", "LocalCache", "Roaming", "Claude"), file)
	if s.GOOS == "windows" && s.Exists(packaged.sign) && (s.Exists(packaged.file) || !s.Exists(usual.file)) {
		return []place{packaged}
	}
	return []place{usual}
}

func ofVSCode(s System) []place {
	return []place{s.in(s.join(s.settings(), "Code", "User"), "mcp.json")}
}

func ofCodex(s System) []place {
	return []place{s.in(cmp.Or(s.Getenv("CODEX_HOME"), s.join(s.home(), ".codex")), "config.toml")}
}

// ofWindsurf gives the files of its older agent and its newer one.
func ofWindsurf(s System) []place {
	return []place{s.in(s.join(s.home(), ".codeium", "windsurf"), "mcp_config.json"), s.in(s.join(s.dotConfig(), "devin"), "mcp_config.json")}
}

func ofZed(s System) []place {
	folder := "zed"
	if s.GOOS == "windows" {
		folder = "Zed"
	}
	return []place{s.in(s.join(s.dotConfig(), folder), "settings.json")}
}

// File is a client's file of settings.
type File struct {
	Client string `json:"client"`
	Path   string `json:"path"`
}

// FilesOf returns the files of the named clients. The name "all" stands for each one that is here.
func FilesOf(s System, names []string) (found []File, err error) {
	for _, name := range names {
		named, isAll := clients, strings.EqualFold(name, "all")
		if !isAll {
			c, err := Named(name)
			if err != nil {
				return nil, err
			}
			named = []Client{c}
		}
		for _, c := range named {
			found = append(found, c.files(s, isAll)...)
		}
	}
	return found, nil
}

// files prefers those that are in use. A client that has never run has none of them yet.
func (c Client) files(s System, onlyInUse bool) []File {
	var all, inUse []File
	for _, p := range c.places(s) {
		all = append(all, File{c.Name, p.file})
		if s.Exists(p.file) || s.Exists(p.sign) {
			inUse = append(inUse, File{c.Name, p.file})
		}
	}
	if onlyInUse || len(inUse) > 0 {
		return inUse
	}
	return all
}
