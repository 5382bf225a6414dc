package files

import (
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxSmall is the limit of a file of settings, such as config.json, and of the records that Offstage keeps in its home.
const MaxSmall = 1 << 20

// TooLargeError refuses a file that is past its limit.
type TooLargeError struct{ Limit int64 }

func (e TooLargeError) Error() string {
	return fmt.Sprintf("the file is over %d MiB, which is the limit", e.Limit>>20)
}

// ReadAtMost is os.ReadFile for a file of up to limit bytes. It passes no gate, so a path from an agent must never reach it.
func ReadAtMost(path string, limit int64) ([]byte, error) {
	var file *os.File
	err := onceFree(func() (err error) {
		file, err = os.Open(path)
		return err
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return ReadAll(file, limit)
}

// ReadAll refuses a file of over limit bytes by its size, and one that has no size, such as a pipe, once it has read that much.
func ReadAll(file fs.File, limit int64) ([]byte, error) {
	if info, err := file.Stat(); err == nil && info.Size() > limit {
		return nil, TooLargeError{limit}
	}
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if int64(len(data)) > limit {
		return nil, TooLargeError{limit}
	}
	return data, err
}
