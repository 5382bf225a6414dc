package rig

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"offstage/internal/audit/findings"
)

// ReadFile returns the text of the file whose path has these parts.
func ReadFile(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// WriteFile puts a file in a folder.
func WriteFile(t *testing.T, dir, name string, data []byte) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// SavedReport reads the JSON file that a reply names.
func SavedReport(t testing.TB, reply Reply) (report findings.Report) {
	t.Helper()
	data, err := os.ReadFile(reply.Match(`Saved (\S+\.json)`))
	if err == nil {
		err = json.Unmarshal(data, &report)
	}
	if err != nil {
		t.Fatal(err)
	}
	return report
}
