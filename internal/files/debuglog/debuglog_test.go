package debuglog

import (
	"log/slog"
	"os"
	"strings"
	"testing"

	"offstage/internal/home"
)

func TestTheLogIsRedactedAndRotated(t *testing.T) {
	dir := home.Dir(t.TempDir())
	Start(dir, "info")
	ctx := WithCall(t.Context())
	Call(ctx, slog.LevelDebug, "below the level")
	Call(ctx, slog.LevelInfo, "failed", "cause", "https://example.com/?token=dummy-token-value\nlevel=ERROR")
	if lines := Tail(dir, 9, ""); len(lines) != 1 || !strings.Contains(lines[0], "token=REDACTED") {
		t.Fatalf("the log is %q", lines)
	}

	line := strings.Repeat("x", 1<<20) + "\n"
	for range 9 {
		_, _ = fileIn(dir).Write([]byte(line))
	}
	Call(ctx, slog.LevelInfo, "last")
	if kept, _ := os.ReadDir(dir.Logs()); len(kept) != 1+olderFiles {
		t.Errorf("%d files are kept", len(kept))
	}
	if lines := Tail(dir, 99, ""); len(lines) != 6 || !strings.Contains(lines[5], "msg=last") {
		t.Errorf("%d lines are kept", len(lines))
	}
}
