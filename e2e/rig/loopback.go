package rig

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"offstage/internal/setup/launch"
)

// LoopbackBrowser is a --browser-path that resolves no outside name.
func LoopbackBrowser(t *testing.T) string {
	t.Helper()
	chromium, err := launch.Find(os.Getenv("OFFSTAGE_BROWSER_PATH"))
	Must(t, err)
	path := filepath.Join(t.TempDir(), "chromium")
	script := fmt.Sprintf("#!/bin/sh\nexec '%s' '%s' \"$@\"\n", chromium, LoopbackOnly)
	// A file that this process had open for writing while another test forked could not be run, so install writes it.
	Must(t, os.WriteFile(path+".sh", []byte(script), 0o600))
	Must(t, Run("", "install", "-m", "700", path+".sh", path))
	return path
}
