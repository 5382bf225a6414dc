package home

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
)

// A socket's path holds 103 bytes on macOS, the least of the three systems.
const maxSocketDir = 103 - len("/4294967295.sock")

// SocketDir returns the folder of the relays' sockets, creating it if need be. Whoever can open a socket can drive
// the browser, so the folder is the user's alone.
func (d Dir) SocketDir() (string, error) {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return "", fmt.Errorf("%w. Set %s to a folder that you can write to", err, Variable)
	}
	dir, err := d.socketDir()
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", fmt.Errorf("creating the folder for sockets: %w. Set %s to a folder that you can write to", err, Variable)
	}
	if err := checkOwner(dir); err != nil {
		return "", err
	}
	return dir, os.Chmod(dir, 0o700)
}

// Sockets lists the relays' sockets, live or stale. It creates nothing, and trusts no folder of another user's.
func (d Dir) Sockets() []string {
	dir, err := d.socketDir()
	if err != nil || checkOwner(dir) != nil {
		return nil
	}
	entries, _ := os.ReadDir(dir) // A folder that cannot be read offers no socket.
	var sockets []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".sock" {
			sockets = append(sockets, filepath.Join(dir, entry.Name()))
		}
	}
	return sockets
}

// socketDir depends only on the user and the home's real path, so that a relay and a server agree on it whatever
// their environments and whichever link they reached the home by.
func (d Dir) socketDir() (string, error) {
	resolved, err := filepath.EvalSymlinks(string(d))
	if err != nil {
		return "", err
	}
	if dir := filepath.Join(resolved, "run"); len(dir) <= maxSocketDir {
		return dir, nil
	}
	sum := sha256.Sum256([]byte(resolved))
	return shortDir(fmt.Sprintf("%x", sum[:6]))
}
