package server

import (
	"testing"
	"time"

	"offstage/internal/config"
)

func TestPatience(t *testing.T) {
	const usual = 50 * time.Second
	for _, c := range []struct {
		client, tool, args string
		want               time.Duration
	}{
		{"any", "audit_site", `{"maxPages":500}`, usual},
		{"any", "browser_wait_for", `{"timeoutMs": 20000}`, usual},
		{"any", "browser_wait_for", `{"timeoutMs": "120000"}`, 0},
		{"any", "browser_batch", `{"steps":[{"args":{"timeMs":30000}},{"args":{"timeMs":30000}}]}`, 0},
		{"any", "browser_script", `{"timeoutMs":600000}`, usual},
		{"codex-mcp-client", "browser_wait_for", `{"timeoutMs":120000}`, usual},
		{"claude-code", "audit_site", `{}`, 0},
	} {
		if got := patienceOf(c.client, c.tool, []byte(c.args), config.Defaults()); got != c.want {
			t.Errorf("%+v waits for %v", c, got)
		}
	}
	slow := config.Defaults()
	slow.NavigationTimeoutMs = 90_000
	if got := patienceOf("any", "browser_navigate", nil, slow); got != 0 {
		t.Errorf("a longer navigation is waited for only %v", got)
	}
}

func TestTheFolderOfARoot(t *testing.T) {
	for _, c := range [][3]string{
		{"linux", "file:///srv/my%20app", "/srv/my app"},
		{"linux", "file://other/srv", ""},
		{"darwin", "vscode-remote://ssh/srv", ""},
		{"windows", "file:///c%3A/Work/app", `c:\Work\app`},
		{"windows", "file://wsl.localhost/Debian/app", `\\wsl.localhost\Debian\app`},
	} {
		if got := folderOf(c[1], c[0]); got != c[2] {
			t.Errorf("on %s, %s is %q", c[0], c[1], got)
		}
	}
}
