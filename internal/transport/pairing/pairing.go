// Package pairing keeps the port and secret of the websocket link, for a browser that native messaging cannot reach.
package pairing

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/wire"
)

const formatVersion = 1

type stored struct {
	Version int    `json:"version"`
	Port    int    `json:"port"`
	Secret  string `json:"secret"`
}

func path(dir home.Dir) string { return filepath.Join(string(dir), "pairing.json") }

// Load returns nil if the link is off.
func Load(dir home.Dir) (*wire.Pairing, error) {
	data, err := files.ReadAtMost(path(dir), files.MaxSmall)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var file stored
	if err != nil {
		return nil, fmt.Errorf(`%s cannot be read: %w. Run "offstage pair --new"`, path(dir), err)
	}
	if wire.Unmarshal(data, &file) != nil || file.Version != formatVersion || file.Port <= 0 || file.Secret == "" {
		return nil, fmt.Errorf(`%s is damaged, or from a newer Offstage. Run "offstage pair --new"`, path(dir))
	}
	return &wire.Pairing{Port: file.Port, Secret: file.Secret}, nil
}

// Create turns the link on with a new secret. Port 0 picks one that is free now.
func Create(dir home.Dir, port int) (*wire.Pairing, error) {
	if port == 0 {
		listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
		if err != nil {
			return nil, err
		}
		port = listener.Addr().(*net.TCPAddr).Port
		_ = listener.Close()
	}
	if err := os.MkdirAll(string(dir), 0o700); err != nil {
		return nil, err
	}
	pairing := &wire.Pairing{Port: port, Secret: rand.Text()[:26]}
	data, _ := wire.Marshal(stored{formatVersion, pairing.Port, pairing.Secret})
	return pairing, files.WriteAtomic(path(dir), data, 0o600)
}

// Remove turns the link off.
func Remove(dir home.Dir) error {
	if err := os.Remove(path(dir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Code is what the person enters in the popup: the port, then the secret in groups.
func Code(pairing wire.Pairing) string {
	groups := []string{strconv.Itoa(pairing.Port)}
	for group := range slices.Chunk([]byte(pairing.Secret), 6) {
		groups = append(groups, string(group))
	}
	return strings.Join(groups, "-")
}
