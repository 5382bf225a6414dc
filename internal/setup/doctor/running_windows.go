package doctor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// isRunning looks for the browser's own lock, which Windows deletes when its owner ends.
func isRunning(dataDir string) bool {
	_, err := os.Lstat(filepath.Join(dataDir, "lockfile"))
	return !errors.Is(err, fs.ErrNotExist)
}
