package launch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"offstage/internal/fault"
)

const (
	patience = 60 * time.Second
	// serverRole makes the test binary stand in for a server that a test can kill.
	serverRole = "--hold-a-browser"
)

// opener opens the address in link.json in a background tab, as an agent would.
var opener = fstest.MapFS{
	"manifest.json": {Data: []byte(`{"manifest_version": 3, "name": "Opener", "version": "1", "background": {"service_worker": "worker.js"}}`)},
	"worker.js":     {Data: []byte(`fetch("link.json").then((r) => r.json()).then((url) => chrome.tabs.create({ url, active: false }));`)},
}

func TestMain(m *testing.M) {
	switch {
	case RunSweeper():
	case len(os.Args) == 3 && os.Args[1] == serverRole:
		if _, err := Start(context.Background(), Options{Executable: os.Args[2], Extension: opener}); err != nil {
			panic(err)
		}
		fmt.Println("started")
		_, _ = io.Copy(io.Discard, os.Stdin)
	default:
		m.Run()
	}
}

func findChromium(t *testing.T) string {
	t.Helper()
	path, err := Find(os.Getenv("OFFSTAGE_BROWSER_PATH"))
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// ownTemp gives the test its own temporary folder. t.TempDir's path is so long that Start would pass it over.
func ownTemp(t *testing.T) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "launch")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	t.Setenv("TMPDIR", dir)
	return dir
}

func filesIn(dir string) []string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	return paths
}

// eventually waits until problem has nothing to report.
func eventually(t *testing.T, problem func() string) {
	t.Helper()
	poll, deadline := time.Tick(20*time.Millisecond), time.After(patience)
	for last := problem(); last != ""; last = problem() {
		select {
		case <-poll:
		case <-deadline:
			t.Fatal(last)
		}
	}
}

func TestTheExtensionRunsInABrowserOfItsOwn(t *testing.T) {
	viewports := make(chan string, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, `<!doctype html><script>fetch("/viewport?" + innerWidth + "x" + innerHeight).then(() => location = "/note.txt")</script>`)
		case "/viewport":
			viewports <- r.URL.RawQuery
		case "/note.txt":
			w.Header().Set("Content-Disposition", "attachment")
			fmt.Fprint(w, "downloaded")
		}
	}))
	defer site.Close()
	downloads := filepath.Join(t.TempDir(), "not", "yet", "there")
	temp := ownTemp(t)

	b, err := Start(t.Context(), Options{
		Executable: findChromium(t), Extension: opener, Downloads: downloads,
		Extra: map[string][]byte{"link.json": fmt.Appendf(nil, "%q", site.URL)},
	})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()

	select {
	case viewport := <-viewports:
		if viewport != "1280x720" {
			t.Errorf("the viewport is %s", viewport)
		}
	case <-time.After(patience):
		t.Fatal("the extension did not open its page")
	}
	eventually(t, func() string {
		if data, _ := os.ReadFile(filepath.Join(downloads, "note.txt")); string(data) != "downloaded" {
			return fmt.Sprint("the downloads are ", filesIn(downloads))
		}
		return ""
	})
	b.Close()
	if left := filesIn(temp); len(left) > 0 {
		t.Errorf("Close left %v", left)
	}
}

func TestDoneTellsOfABrowserThatQuit(t *testing.T) {
	temp := ownTemp(t)
	b, err := Start(t.Context(), Options{Executable: findChromium(t), Extension: opener})
	if err != nil {
		t.Fatal(err)
	}
	defer b.Close()
	_ = b.pipe.call("Browser.close", object{}, nil) // It may exit before it answers.
	select {
	case <-b.Done():
	case <-time.After(patience):
		t.Fatal("Done is still open")
	}
	if left := filesIn(temp); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestAFailedStartSaysWhyAndLeavesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		options Options
		want    string
	}{
		"broken extension": {
			Options{Executable: findChromium(t), Extension: fstest.MapFS{"manifest.json": {Data: []byte("{")}}},
			"refused Extensions.loadUnpacked",
		},
		"not a browser":   {Options{Executable: os.Args[0], Extension: opener}, "it exited, after printing"},
		"no such program": {Options{Executable: filepath.Join(t.TempDir(), "gone"), Extension: opener}, "could not be started"},
	} {
		t.Run(name, func(t *testing.T) {
			temp := ownTemp(t)
			_, err := Start(t.Context(), c.options)
			if !fault.Is(err, fault.NoBrowser) || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want NO_BROWSER with %q", err, c.want)
			}
			if left := filesIn(temp); len(left) > 0 {
				t.Errorf("left %v", left)
			}
		})
	}
}

func TestACancelledStartLeavesNothing(t *testing.T) {
	temp := ownTemp(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Start(ctx, Options{Executable: findChromium(t), Extension: opener}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if left := filesIn(temp); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestALongTempDirIsNoObstacle(t *testing.T) {
	long := filepath.Join(t.TempDir(), strings.Repeat("long", 25))
	if err := os.Mkdir(long, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TMPDIR", long)
	b, err := Start(t.Context(), Options{Executable: findChromium(t), Extension: opener})
	if err != nil {
		t.Fatal(err)
	}
	b.Close()
}

func TestFindNamesABadSetting(t *testing.T) {
	_, err := Find(filepath.Join(t.TempDir(), "chrome"))
	if !fault.Is(err, fault.NoBrowser) || !strings.Contains(err.Error(), "--browser-path") {
		t.Errorf("got %v", err)
	}
}
