// Package clients adds Offstage to each MCP client's settings, and takes it out again.
package clients

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"offstage/internal/lenient"
)

// serverName is the key of our entry.
const serverName = "offstage"

// Entry is a client's configuration, and where it goes.
type Entry struct{ Where, Text string }

// server is an entry's fields.
type server struct {
	Type    string            `json:"type,omitempty"`
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env,omitempty"`
}

// Client is an MCP client.
type Client struct {
	Name string
	// where tells a person how to find its file.
	where string
	// section is the key of its servers. It is empty for Codex, whose file is TOML.
	section string
	// blank is its entry without the command.
	blank server
	// places are its files on a system.
	places func(System) []place
}

var clients = []Client{
	{Name: "claude-code", section: "mcpServers", blank: server{Type: "stdio"}, places: ofClaudeCode},
	{Name: "claude-desktop", section: "mcpServers", places: ofClaudeDesktop, where: "claude_desktop_config.json (Settings > Developer > Edit Config)"},
	// Cursor starts a server in the home folder, and fills this variable in.
	{Name: "cursor", section: "mcpServers", blank: server{Env: map[string]string{"OFFSTAGE_PROJECT_DIR": "${workspaceFolder}"}},
		places: inHome(".cursor", "mcp.json"), where: "~/.cursor/mcp.json"},
	{Name: "vscode", section: "servers", blank: server{Type: "stdio"}, places: ofVSCode, where: `mcp.json (the command "MCP: Open User Configuration")`},
	{Name: "codex", places: ofCodex},
	{Name: "gemini-cli", section: "mcpServers", places: inHome(".gemini", "settings.json"), where: "~/.gemini/settings.json"},
	{Name: "windsurf", section: "mcpServers", places: ofWindsurf,
		where: `mcp_config.json (in Cascade, "Open MCP config file"; usually in ~/.codeium/windsurf or ~/.config/devin)`},
	{Name: "zed", section: "context_servers", places: ofZed, where: `settings.json (the command "zed: open settings file")`},
}

// Names lists the clients.
func Names() (names []string) {
	for _, c := range clients {
		names = append(names, c.Name)
	}
	return names
}

// Named takes a name as its maker spells it too: "VS Code".
func Named(name string) (Client, error) {
	fold := strings.NewReplacer(" ", "", "-", "", "_", "", "cli", "").Replace
	at := slices.IndexFunc(clients, func(c Client) bool { return fold(c.Name) == fold(strings.ToLower(name)) })
	if at < 0 {
		return Client{}, fmt.Errorf("%q is not a client that Offstage knows. Use one of %s", name, strings.Join(Names(), ", "))
	}
	return clients[at], nil
}

// For returns the entry that makes a client start binary.
func For(name, goos, binary string) (Entry, error) {
	c, err := Named(name)
	switch {
	case err != nil:
		return Entry{}, err
	case c.Name == "claude-code":
		return Entry{"Run this:", ClaudeCode(goos, binary)}, nil
	case c.section == "":
		return Entry{"Add this to ~/.codex/config.toml:", tomlEntry(binary)}, nil
	}
	return Entry{"Merge this into " + c.where + ":", encode(map[string]any{c.section: map[string]server{serverName: c.entry(binary)}})}, nil
}

func (c Client) entry(binary string) server {
	entry := c.blank
	entry.Command, entry.Args = binary, []string{}
	return entry
}

// ClaudeCode is the command that adds Offstage to Claude Code, for all of the user's projects.
func ClaudeCode(goos, binary string) string {
	return "claude mcp add --scope user offstage -- " + Quote(goos, binary)
}

var plainWord = regexp.MustCompile(`^[\w/.:+-]+$`)

// Quote makes a path one word for the system's shell.
func Quote(goos, path string) string {
	switch {
	case goos == "windows":
		return `"` + path + `"` // Both cmd and PowerShell read this, and no path there holds a double quote.
	case plainWord.MatchString(path):
		return path
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

var ourPrograms = regexp.MustCompile(`(?i)[/\\](offstage(\.exe)?|scripts[/\\]run\.sh)$|^offstage$`)

// takesOurFlags reports whether an entry's command is Offstage itself, so that its arguments hold for another copy too.
func takesOurFlags(command string) bool { return ourPrograms.MatchString(command) }

func encode(value any) string {
	text, _ := lenient.Marshal(value, lenient.Indented) // Strings always encode.
	return string(text)
}
