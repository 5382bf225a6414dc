//go:build unix

package home

import (
	"fmt"
	"os"
	"syscall"
)

func shortDir(id string) (string, error) {
	return fmt.Sprintf("/tmp/offstage-%d-%s", os.Geteuid(), id), nil
}

// checkOwner refuses a folder that someone else prepared, as anyone can in /tmp.
func checkOwner(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || !info.IsDir() || int(stat.Uid) != os.Geteuid() {
		return fmt.Errorf("%s is a link or belongs to another user, so it cannot hold Offstage's sockets. "+
			"Remove it, or set %s to another folder", dir, Variable)
	}
	return nil
}
