package clients

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const program = "/home/a b/bin/offstage"

func isProgram(command string) bool { return command == program }

func fileWith(t *testing.T, client, text string) (File, func() string) {
	f := File{client, filepath.Join(t.TempDir(), "settings")}
	if err := os.WriteFile(f.Path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return f, func() string {
		data, _ := os.ReadFile(f.Path)
		return string(data)
	}
}

func TestAddingAndRemovingKeepsAllElse(t *testing.T) {
	for _, c := range []struct{ client, text, added string }{
		{"zed", "// Mine\n{\n\t\"theme\": \"One\", // dark\n\t\"context_servers\": {\n\t\t// Docs\n\t\t\"docs\": {\"command\": \"d\"},\n\t},\n}\n",
			"\n\t\t\"offstage\": {\n\t\t\t\"command\": \"/home/a b/bin/offstage\",\n\t\t\t\"args\": []\n\t\t},\n\t\t// Docs"},
		{"vscode", "\ufeff{\r\n  \"servers\": {\r\n  },\r\n  \"big\": 12345678901234567890\r\n}", "\"type\": \"stdio\",\r\n"},
		{"codex", "# Mine\nmodel = \"x\"\n\n[mcp_servers.docs] # Docs\ncommand = 'd'\n", "\n\n[mcp_servers.offstage]\ncommand = \"/home/a b/bin/offstage\"\n"},
		{"codex", "", "[mcp_servers.offstage]"},
	} {
		f, read := fileWith(t, c.client, c.text)
		if told, err := f.Add(program); err != nil || !strings.Contains(read(), c.added) {
			t.Fatalf("%s, %v:\n%s", told, err, read())
		}
		if backup, _ := os.ReadFile(f.Path + ".offstage.bak"); string(backup) != c.text {
			t.Errorf("the backup is %q", backup)
		}
		if told, _ := f.Add(program); !strings.Contains(told, "already") {
			t.Errorf("a second time: %s", told)
		}
		if told, _ := f.Remove(func(string) bool { return false }); told != "" {
			t.Errorf("another copy's entry: %s", told)
		}
		if _, err := f.Remove(isProgram); err != nil || read() != c.text {
			t.Errorf("%v, and it is left as %q", err, read())
		}
	}
}

func TestAnEntryThatIsThereKeepsItsFlags(t *testing.T) {
	for _, c := range []struct{ client, text, want string }{
		{"gemini-cli", `{"mcpServers":{"offstage":{"command":"/old/offstage","args":["--read-only"]}}}`, program + `","args":["--read-only"]}}}`},
		{"gemini-cli", `{"mcpServers":{"offstage":{"command":"npx","args":["offstage-mcp"]}}}`, `"args": []`},
		{"gemini-cli", "// Nothing yet", "// Nothing yet\n{\n  \"mcpServers\": {\n    \"offstage\""},
		{"codex", "[mcp_servers.\"offstage\"]\ncommand = 'offstage' # Ours\nargs = [\"--read-only\"]\n", program + "\" # Ours\nargs = [\"--read-only\"]\n"},
		{"codex", "[mcp_servers.offstage]\ncommand = 'npx'\n[mcp_servers.offstage.env]\nA = '1'\n[other]\n", "[other]\n\n[mcp_servers.offstage]\n"},
	} {
		f, read := fileWith(t, c.client, c.text)
		if _, err := f.Add(program); err != nil || !strings.Contains(read(), c.want) {
			t.Errorf("%v:\n%s", err, read())
		}
	}
}

func TestRemovingTheLastEntryLeavesNoComma(t *testing.T) {
	f, read := fileWith(t, "cursor", "{\"mcpServers\": {\"a\": {} ,\n  // Browser\n  \"offstage\": {\"command\": \""+program+"\"}\n}}")
	if _, err := f.Remove(isProgram); err != nil || read() != "{\"mcpServers\": {\"a\": {}\n  // Browser\n \n}}" {
		t.Errorf("%v: %q", err, read())
	}
}

func TestAFileThatCannotBeEditedIsLeftAlone(t *testing.T) {
	for _, c := range []struct{ client, text, says string }{
		{"cursor", "{\n\"key\": dummy-secret}", "not JSON, from line 2"},
		{"cursor", "[]", "does not hold an object"},
		{"cursor", `{"mcpServers": 1}`, "mcpServers is not an object"},
		{"cursor", strings.Repeat("[", 1<<20), "nested too deeply"},
		{"codex", "\nmodel = dummy-secret", "not TOML, from line 2"},
		{"codex", "mcp_servers = { docs = { command = 'd' } }", "cannot be edited line by line"},
	} {
		f, read := fileWith(t, c.client, c.text)
		_, err := f.Add(program)
		if left, _ := os.ReadDir(filepath.Dir(f.Path)); read() != c.text || len(left) != 1 {
			t.Errorf("%.40q was changed", c.text)
		}
		if err == nil || !strings.Contains(err.Error(), c.says) || strings.Contains(err.Error(), "dummy") {
			t.Errorf("%.40q: %v", c.text, err)
		}
	}
}

func TestEachClientsFile(t *testing.T) {
	variables := map[string]string{"HOME": "/u", "USERPROFILE": `C:\u`, "APPDATA": `C:\u\R`, "LOCALAPPDATA": `C:\u\L`}
	pathsOn := func(goos string, existing []string, names ...string) (paths []string) {
		system := System{goos, func(name string) string { return variables[name] }, func(path string) bool { return slices.Contains(existing, path) }}
		found, _ := FilesOf(system, names)
		for _, f := range found {
			paths = append(paths, f.Path)
		}
		return paths
	}
	const support, packaged = "/u/Library/Application Support", `C:\u\L\Packages\Claude_pzs8sxrjxfjjc\LocalCache\Roaming\Claude`
	for _, c := range []struct{ got, want []string }{
		{pathsOn("linux", nil, Names()...), []string{"/u/.claude.json", "/u/.config/Claude/claude_desktop_config.json", "/u/.cursor/mcp.json",
			"/u/.config/Code/User/mcp.json", "/u/.codex/config.toml", "/u/.gemini/settings.json", "/u/.codeium/windsurf/mcp_config.json",
			"/u/.config/devin/mcp_config.json", "/u/.config/zed/settings.json"}},
		{pathsOn("darwin", nil, "claude-desktop", "VS Code", "zed"),
			[]string{support + "/Claude/claude_desktop_config.json", support + "/Code/User/mcp.json", "/u/.config/zed/settings.json"}},
		{pathsOn("windows", nil, "claude-desktop", "cursor", "zed"),
			[]string{`C:\u\R\Claude\claude_desktop_config.json`, `C:\u\.cursor\mcp.json`, `C:\u\R\Zed\settings.json`}},
		{pathsOn("windows", []string{packaged, `C:\u\R\devin`}, "all"), []string{packaged + `\claude_desktop_config.json`, `C:\u\R\devin\mcp_config.json`}},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}
