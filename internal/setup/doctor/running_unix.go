//go:build unix

package doctor

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// isRunning reads the browser's own lock, a link to HOSTNAME-PID that a crash leaves behind.
// https://source.chromium.org/chromium/chromium/src/+/main:chrome/browser/process_singleton_posix.cc
func isRunning(dataDir string) bool {
	lock, err := os.Readlink(filepath.Join(dataDir, "SingletonLock"))
	if err != nil {
		return false
	}
	pid, err := strconv.Atoi(lock[strings.LastIndex(lock, "-")+1:])
	return err == nil && pid > 0 && syscall.Kill(pid, 0) == nil
}
