package debuglog

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"offstage/internal/files"
	"offstage/internal/home"
)

const (
	maxFileBytes = 2 << 20
	// olderFiles is how many are kept beside the one being written.
	olderFiles = 2
)

// file is opened for each line, so that any process can rotate it.
type file struct {
	dir        home.Dir
	makeFolder func() error
}

func fileIn(dir home.Dir) file {
	return file{dir, sync.OnceValue(func() error { return os.MkdirAll(dir.Logs(), 0o700) })}
}

// Path is that of the file being written.
func Path(dir home.Dir) string { return pathOf(dir, 0) }

func pathOf(dir home.Dir, age int) string {
	if age == 0 {
		return filepath.Join(dir.Logs(), "offstage.log")
	}
	return filepath.Join(dir.Logs(), fmt.Sprintf("offstage.%d.log", age))
}

func (f file) Write(line []byte) (int, error) {
	if f.makeFolder() != nil {
		return len(line), nil
	}
	if info, err := os.Stat(Path(f.dir)); err == nil && info.Size() >= maxFileBytes {
		for age := olderFiles; age > 0; age-- {
			_ = os.Rename(pathOf(f.dir, age-1), pathOf(f.dir, age))
		}
	}
	if opened, err := os.OpenFile(Path(f.dir), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = opened.Write(line)
		_ = opened.Close()
	}
	return len(line), nil
}

// Tail returns up to count of the last lines that hold the text, oldest first.
func Tail(dir home.Dir, count int, holding string) (lines []string) {
	for age := 0; age <= olderFiles && len(lines) < count; age++ {
		data, _ := files.ReadAtMost(pathOf(dir, age), 2*maxFileBytes) // What cannot be read has no lines.
		older := slices.DeleteFunc(slices.Collect(strings.Lines(string(data))), func(line string) bool { return !strings.Contains(line, holding) })
		lines = append(older, lines...)
	}
	return lines[max(0, len(lines)-count):]
}
