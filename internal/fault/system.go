package fault

import (
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"syscall"
)

// Go's names for error numbers, such as syscall.ECONNREFUSED, are made up on Windows, and match none of that system's own.
const (
	windowsWriteProtected    syscall.Errno = 19
	windowsConnectionRefused syscall.Errno = 10061
)

// IsRefusedConnection reports whether nothing listened.
func IsRefusedConnection(err error) bool {
	return hasNumber(err, runtime.GOOS, syscall.ECONNREFUSED, windowsConnectionRefused)
}

// IsForbidden reports whether the system refused a file for its permissions, or for a disk that cannot be written.
func IsForbidden(err error) bool {
	return errors.Is(err, fs.ErrPermission) || hasNumber(err, runtime.GOOS, syscall.EROFS, windowsWriteProtected)
}

func hasNumber(err error, goos string, usual syscall.Errno, onWindows ...syscall.Errno) bool {
	number, _ := errors.AsType[syscall.Errno](err)
	return number == usual || goos == "windows" && slices.Contains(onWindows, number)
}
