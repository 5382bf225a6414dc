package fault

import (
	"errors"
	"io/fs"
	"runtime"
	"syscall"
)

// Go's names for error numbers, such as syscall.ECONNREFUSED, are made up on Windows, and match none of that system's own.
const (
	windowsAccessDenied      syscall.Errno = 5
	windowsSharingViolation  syscall.Errno = 32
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

// MayBeInUse reports whether Windows may have refused a file only because another process has it open for a moment.
func MayBeInUse(err error) bool {
	return runtime.GOOS == "windows" && (errors.Is(err, windowsSharingViolation) || errors.Is(err, windowsAccessDenied))
}

func hasNumber(err error, goos string, usual, onWindows syscall.Errno) bool {
	return errors.Is(err, usual) || goos == "windows" && errors.Is(err, onWindows)
}
