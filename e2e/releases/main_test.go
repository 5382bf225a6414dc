// Package releases holds the binary to what each release offered and stored. scripts/record-release.sh records a
// release in testdata/VERSION, and nothing there changes afterwards: a failure here means that users would be broken.
package releases

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"offstage/e2e/rig"
	"offstage/internal/files"
)

type args = rig.Args

var checkout = flag.String("checkout", "", "a built checkout, whose bin/offstage is run instead of this one's")

func TestMain(m *testing.M) {
	flag.Parse()
	if *checkout != "" {
		os.Exit(rig.MainOf(m, filepath.Join(*checkout, "bin", "offstage")))
	}
	os.Exit(rig.Main(m))
}

// sourceRoot is the source of the binary under test.
func sourceRoot() string { return cmp.Or(*checkout, rig.Root()) }

// In a recorded file, these stand for what differs from run to run.
const (
	storedHome    = "/home/user"
	storedProject = "/home/user/project"
	storedSite    = "http://127.0.0.1:3000"
	storedPort    = `"port":8931`
)

// release is the folder of a recorded release.
type release string

func forEachRelease(t *testing.T, check func(t *testing.T, r release)) {
	t.Parallel()
	surfaces, _ := filepath.Glob("testdata/*/surface.txt")
	if len(surfaces) == 0 {
		t.Fatal("no release is recorded in testdata")
	}
	for _, surface := range surfaces {
		dir := filepath.Dir(surface)
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			check(t, release(dir))
		})
	}
}

// read returns a recorded file. replacements are old and new texts in turn.
func (r release) read(t *testing.T, name string, replacements ...string) string {
	t.Helper()
	return strings.NewReplacer(replacements...).Replace(rig.ReadFile(t, string(r), name))
}

// restore copies a recorded file or folder to where a user would have it.
func (r release) restore(t *testing.T, name, to string, replacements ...string) {
	t.Helper()
	copyFiles(t, filepath.Join(string(r), name), to, replacements...)
}

func copyFiles(t *testing.T, from, to string, replacements ...string) {
	t.Helper()
	rig.Must(t, filepath.WalkDir(from, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			text := strings.NewReplacer(replacements...).Replace(rig.ReadFile(t, path))
			write(t, to+strings.TrimPrefix(path, from), text)
		}
		return err
	}))
}

func write(t *testing.T, path, text string) {
	t.Helper()
	rig.Must(t, files.WriteAtomic(path, []byte(text), 0o600))
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%.2000s", err, text)
	}
	return value
}

// wantKept checks that every value of the old JSON is in the new, which may have more fields and longer lists.
func wantKept(t *testing.T, path string, old, now any) {
	t.Helper()
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range old {
			wantKept(t, path+"."+name, value, fields[name])
		}
	case []any:
		items, _ := now.([]any)
		if len(items) < len(old) {
			t.Errorf("%s had %d items, and is now %v", path, len(old), now)
			return
		}
		for i, item := range old {
			wantKept(t, fmt.Sprintf("%s[%d]", path, i), item, items[i])
		}
	default:
		if old != now {
			t.Errorf("%s was %#v, and is now %#v", path, old, now)
		}
	}
}
