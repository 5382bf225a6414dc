package install

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"offstage/internal/home"
)

const lockTime = time.Minute

func lockFile(dir home.Dir) string { return filepath.Join(string(dir), "install.lock") }

// lock makes the home if need be, and waits for any other install into it.
func lock(dir home.Dir) (unlock func(), err error) {
	ctx, cancel := context.WithTimeout(context.Background(), lockTime)
	defer cancel()
	held := flock.New(lockFile(dir))
	if err = os.MkdirAll(string(dir), 0o700); err == nil {
		_, err = held.TryLockContext(ctx, 20*time.Millisecond)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, fmt.Errorf("waited %v for another install into %s to end. Try again once it has", lockTime, dir)
	case err != nil:
		return nil, unwritable(dir, err)
	}
	return func() { _ = held.Close() }, nil
}

func unwritable(dir home.Dir, err error) error {
	return fmt.Errorf("installing into %s: %w. Set %s to a folder that you can write to", dir, err, home.Variable)
}
