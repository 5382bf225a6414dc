package launch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"offstage/internal/lenient"
	"offstage/internal/setup/chromium"
)

const scratchPrefix = "offstage-browser-"

// maxTempDir is the longest TMPDIR that Chromium on Linux starts with, since it keeps a socket there.
const maxTempDir = 107 - len("/.org.chromium.Chromium.XXXXXX/SingletonSocket")

// scratch is the user-only folder that holds everything of one private browser.
type scratch string

func newScratch(executable string) (scratch, error) {
	parent := os.TempDir()
	if runtime.GOOS == "linux" && len(filepath.Join(parent, scratchPrefix+"4294967295")) > maxTempDir {
		parent = "/tmp"
	}
	// A Snap has a /tmp of its own, and would not see the extension in ours.
	if snap := chromium.SnapName(executable); snap != "" {
		parent = filepath.Join(os.Getenv("HOME"), "snap", snap, "common")
		if err := os.MkdirAll(parent, 0o700); err != nil {
			return "", err
		}
	}
	dir, err := os.MkdirTemp(parent, scratchPrefix)
	return scratch(dir), err
}

func (s scratch) join(name string) string { return filepath.Join(string(s), name) }
func (s scratch) profile() string         { return s.join("profile") }
func (s scratch) extension() string       { return s.join("extension") }

// environment sends here what the browser would write elsewhere, whatever its profile: crash reports, and the
// temporary files that it holds when it is killed.
func (s scratch) environment() []string {
	env := append(os.Environ(), "BREAKPAD_DUMP_LOCATION="+s.join("crashes"), "TMP="+string(s))
	if len(s) <= maxTempDir {
		env = append(env, "TMPDIR="+string(s))
	}
	return env
}

func (s scratch) fill(options Options) error {
	if err := os.CopyFS(s.extension(), options.Extension); err != nil {
		return fmt.Errorf("copying the extension: %w", err)
	}
	for name, data := range options.Extra {
		if err := write(filepath.Join(s.extension(), name), data); err != nil {
			return err
		}
	}
	downloads, err := filepath.Abs(cmp.Or(options.Downloads, s.join("downloads")))
	if err != nil {
		return err
	}
	preferences, err := lenient.Marshal(object{
		"download":                   object{"default_directory": downloads, "prompt_for_download": false},
		"savefile":                   object{"default_directory": downloads},
		"credentials_enable_service": false, // No offer to save a password.
	})
	if err != nil {
		return err
	}
	return write(filepath.Join(s.profile(), "Default", "Preferences"), preferences)
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// remove deletes the folder of a browser that has been killed.
func (s scratch) remove() {
	// On macOS this socket lies in the system's temporary folder, from which only an orderly exit removes it.
	if socket, err := os.Readlink(filepath.Join(s.profile(), "SingletonSocket")); err == nil && filepath.IsAbs(socket) {
		_ = os.Remove(socket)
		_ = os.Remove(filepath.Join(filepath.Dir(socket), "SingletonCookie"))
		_ = os.Remove(filepath.Dir(socket))
	}
	// A dying process can still add a file and, on Windows, hold one open. So the folder must stay gone.
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); {
		_ = os.RemoveAll(string(s))
		time.Sleep(50 * time.Millisecond)
		if _, err := os.Lstat(string(s)); err != nil {
			return
		}
	}
}
