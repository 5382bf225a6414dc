package clients

import (
	"strings"
	"testing"
)

func TestEntries(t *testing.T) {
	const (
		windows = `C:\Users\A & B\offstage.exe`
		server  = `"command": "C:\\Users\\A & B\\offstage.exe", "args": [] } } }`
	)
	for _, c := range []struct{ client, goos, binary, want string }{
		{"claude-code", "linux", "/opt/offstage", `claude mcp add --scope user offstage -- /opt/offstage`},
		{"Claude Code", "darwin", "/Users/o'neil/A B/$x", `claude mcp add --scope user offstage -- '/Users/o'\''neil/A B/$x'`},
		{"claude-code", "windows", windows, `claude mcp add --scope user offstage -- "` + windows + `"`},
		{"claude-desktop", "windows", windows, `{ "mcpServers": { "offstage": { ` + server},
		{"cursor", "linux", "/o", `{ "mcpServers": { "offstage": { "command": "/o", "args": [], "env": { "OFFSTAGE_PROJECT_DIR": "${workspaceFolder}" } } } }`},
		{"gemini", "windows", windows, `{ "mcpServers": { "offstage": { ` + server},
		{"windsurf", "windows", windows, `{ "mcpServers": { "offstage": { ` + server},
		{"VS Code", "windows", windows, `{ "servers": { "offstage": { "type": "stdio", ` + server},
		{"zed", "windows", windows, `{ "context_servers": { "offstage": { ` + server},
		{"codex", "windows", windows, `[mcp_servers.offstage] command = "C:\\Users\\A & B\\offstage.exe"`},
	} {
		entry, err := For(c.client, c.goos, c.binary)
		if got := strings.Join(strings.Fields(entry.Text), " "); err != nil || got != c.want {
			t.Errorf("%s on %s: %v\n got %s\nwant %s", c.client, c.goos, err, got, c.want)
		}
	}
}

func TestAnUnknownClientGetsTheList(t *testing.T) {
	if _, err := For("claude", "linux", "/offstage"); err == nil || !strings.Contains(err.Error(), "claude-code, claude-desktop") {
		t.Errorf("got %v", err)
	}
}
