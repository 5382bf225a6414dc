// Package clients writes the entry that adds Offstage to each MCP client.
package clients

import (
	"fmt"
	"regexp"
	"strings"

	"offstage/internal/lenient"
)

// Entry is a client's configuration, and where it goes.
type Entry struct{ Where, Text string }

type client struct {
	name  string
	entry func(goos, binary string) Entry
}

var clients = []client{
	{"claude-code", func(goos, binary string) Entry { return Entry{"Run this:", ClaudeCode(goos, binary)} }},
	{"claude-desktop", inJSON("claude_desktop_config.json (Settings > Developer > Edit Config)", "mcpServers", "")},
	{"cursor", inJSON("~/.cursor/mcp.json", "mcpServers", "")},
	{"vscode", inJSON(`mcp.json (the command "MCP: Open User Configuration")`, "servers", "stdio")},
	{"codex", func(_, binary string) Entry {
		// A string in JSON is also one in TOML.
		return Entry{"Add this to ~/.codex/config.toml:", "[mcp_servers.offstage]\ncommand = " + encode(binary)}
	}},
	{"gemini-cli", inJSON("~/.gemini/settings.json", "mcpServers", "")},
	{"windsurf", inJSON(`mcp_config.json (in Cascade, "Open MCP config file"; usually in ~/.codeium/windsurf)`, "mcpServers", "")},
	{"zed", inJSON(`settings.json (the command "zed: open settings file")`, "context_servers", "")},
}

// Names lists the clients.
func Names() (names []string) {
	for _, c := range clients {
		names = append(names, c.name)
	}
	return names
}

// For returns the entry that makes a client start binary. The name may be spelled as its maker does: "VS Code".
func For(name, goos, binary string) (Entry, error) {
	fold := strings.NewReplacer(" ", "", "-", "", "_", "", "cli", "").Replace
	for _, c := range clients {
		if fold(c.name) == fold(strings.ToLower(name)) {
			return c.entry(goos, binary), nil
		}
	}
	return Entry{}, fmt.Errorf("%q is not a client that Offstage knows. Use one of %s", name, strings.Join(Names(), ", "))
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

func inJSON(file, section, transport string) func(goos, binary string) Entry {
	type server struct {
		Type    string   `json:"type,omitempty"`
		Command string   `json:"command"`
		Args    []string `json:"args"`
	}
	return func(_, binary string) Entry {
		servers := map[string]server{"offstage": {Type: transport, Command: binary, Args: []string{}}}
		return Entry{"Merge this into " + file + ":", encode(map[string]any{section: servers})}
	}
}

func encode(value any) string {
	text, _ := lenient.Marshal(value, lenient.Indented) // Strings always encode.
	return string(text)
}
