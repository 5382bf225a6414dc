package files

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/gofrs/flock"
)

// A draft is a file being written, under a temporary name. A process that is killed cannot remove its drafts, so each has
// a note in the home. The note's lock ends with its process, which tells the next one that the draft was abandoned.

const (
	draftPrefix, draftSuffix = ".offstage-", ".tmp"
	maxNotePath              = 64 << 10
)

var notesFolder atomic.Pointer[string]

// SweepDrafts removes the drafts that killed processes have noted in the folder, and has this process note its own there.
func SweepDrafts(folder string) {
	notesFolder.Store(&folder)
	notes, _ := filepath.Glob(filepath.Join(folder, "*"+draftSuffix))
	for _, note := range notes {
		lock := flock.New(note+".lock", flock.SetFlag(os.O_RDONLY))
		if isAbandoned, err := lock.TryLock(); !isAbandoned && err == nil {
			continue
		}
		// Nothing but a draft is ever removed, whatever a note says.
		if draft, err := ReadAtMost(note, maxNotePath); err == nil && filepath.Base(string(draft)) == draftPrefix+filepath.Base(note) {
			_ = os.Remove(string(draft))
		}
		forget(note, lock)
	}
}

func draftBeside(path string) string {
	return filepath.Join(filepath.Dir(path), draftPrefix+rand.Text()[:10]+draftSuffix)
}

// noteDraft comes before the draft is made, and the function that it returns after the draft has gone. A home that cannot
// be written stops no write.
func noteDraft(draft string) (done func()) {
	folder := notesFolder.Load()
	if folder == nil || os.MkdirAll(*folder, 0o700) != nil {
		return func() {}
	}
	note := filepath.Join(*folder, strings.TrimPrefix(filepath.Base(draft), draftPrefix))
	lock := flock.New(note + ".lock")
	if isLocked, _ := lock.TryLock(); isLocked {
		whole, _ := filepath.Abs(draft)
		_ = os.WriteFile(note, []byte(whole), 0o600)
	}
	return func() { forget(note, lock) }
}

func forget(note string, lock *flock.Flock) {
	_ = os.Remove(note)
	_ = lock.Close()
	_ = os.Remove(lock.Path())
}
