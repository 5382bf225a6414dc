package install

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/lenient"
)

const retiredMark = ".old-"

// copyBinary never writes into the installed file, so a relay that runs from it is not disturbed.
func copyBinary(source string, dir home.Dir) error {
	data, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	defer func() { _ = removeRetired(dir) }() // One that still runs goes with the next install.
	if files.WriteAtomic(dir.Binary(), data, 0o755) == nil {
		return nil
	}
	// Windows will not replace a running program, but will rename it.
	retired := dir.Binary() + retiredMark + rand.Text()[:8]
	_ = os.Rename(dir.Binary(), retired)
	if err := files.WriteAtomic(dir.Binary(), data, 0o755); err != nil {
		_ = os.Rename(retired, dir.Binary())
		return err
	}
	return nil
}

func removeRetired(dir home.Dir) (err error) {
	folder, name := filepath.Split(dir.Binary())
	entries, _ := os.ReadDir(folder) // No folder, no leftovers.
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name+retiredMark) {
			err = errors.Join(err, remove(filepath.Join(folder, entry.Name())))
		}
	}
	return err
}

// copyExtension updates the folder in place, since a browser drops an unpacked extension whose folder goes missing.
func copyExtension(extension fs.FS, dir home.Dir) error {
	// The manifest marks the folder as ours, so with it first an interrupted copy can be repeated.
	if err := copyFile(extension, "manifest.json", dir); err != nil {
		return err
	}
	err := fs.WalkDir(extension, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return copyFile(extension, name, dir)
	})
	if err != nil {
		return err
	}
	return fs.WalkDir(os.DirFS(dir.Extension()), ".", func(name string, entry fs.DirEntry, err error) error {
		if _, missing := fs.Stat(extension, name); err != nil || missing == nil {
			return err
		}
		if err := os.RemoveAll(filepath.Join(dir.Extension(), name)); err != nil || !entry.IsDir() {
			return err
		}
		return fs.SkipDir
	})
}

func copyFile(extension fs.FS, name string, dir home.Dir) error {
	data, err := fs.ReadFile(extension, name)
	if err != nil {
		return err
	}
	path := filepath.Join(dir.Extension(), name)
	if old, err := files.ReadAtMost(path, int64(len(data))); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return files.WriteAtomic(path, data, 0o644)
}

// ExtensionVersion is the version of the extension in the home, or "" if that folder does not hold ours.
func ExtensionVersion(dir home.Dir) string {
	var manifest struct{ Name, Version string }
	data, err := files.ReadAtMost(filepath.Join(dir.Extension(), "manifest.json"), files.MaxSmall)
	if err != nil || lenient.Unmarshal(data, &manifest) != nil || manifest.Name != "Offstage" {
		return ""
	}
	return manifest.Version
}

// checkVacant keeps a first install from taking over someone's own folder, which uninstall would then delete.
func checkVacant(dir home.Dir) error {
	if entries, _ := os.ReadDir(dir.Extension()); len(entries) > 0 && !dir.Installed() && ExtensionVersion(dir) == "" {
		return fmt.Errorf("%s holds files that Offstage did not put there. Move them, or set %s to another folder", dir.Extension(), home.Variable)
	}
	return nil
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
