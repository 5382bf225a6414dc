//go:build unix

package pairing

import (
	"os"
	"path/filepath"
	"testing"

	"offstage/internal/home"
)

func TestAHomeThatPairingMakesIsTheUsersAlone(t *testing.T) {
	dir := home.Dir(filepath.Join(t.TempDir(), "home"))
	if _, err := Create(dir, 4000); err != nil {
		t.Fatal(err)
	}
	for _, made := range []string{string(dir), path(dir)} {
		if info, err := os.Stat(made); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s: %v, %v", made, info, err)
		}
	}
}
