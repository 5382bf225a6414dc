// Package rig is the rig for tests along the user's path: an MCP client, the binary, the relay, the
// extension, and a headed Chromium on a virtual display with a person's page in front. The witness is the page or
// the browser, reached through Chromium's own debugging port and never through Offstage.
package rig

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
	"time"
)

// patience bounds every wait for a condition. Only a failing test waits it out.
const patience = 20 * time.Second

// Binary is the path of the offstage under test.
var Binary string

// sharedPerson is a browser that is started for the first test that needs it, and kept for the rest.
type sharedPerson struct {
	byWebsocket bool
	once        sync.Once
	person      *Person
	err         error
}

// In shared the person's page stays in front. In stage, one test's tab at a time does.
// With OFFSTAGE_TEST_LINK=websocket, the tests that share a browser all run over that link.
var (
	shared = sharedPerson{byWebsocket: os.Getenv("OFFSTAGE_TEST_LINK") == "websocket"}
	stage  sharedPerson
	paired = sharedPerson{byWebsocket: true}
)

func (s *sharedPerson) get(t testing.TB) *Person {
	t.Helper()
	s.once.Do(func() { s.person, s.err = newPerson(nil, s.byWebsocket) })
	Must(t, s.err)
	return s.person
}

func (s *sharedPerson) close() {
	if s.person != nil {
		s.person.close()
	}
}

// Main builds the binary, runs the tests and closes the shared browsers. Call it from TestMain.
func Main(m *testing.M) int { return mainWith(m, build) }

// MainOf is Main for a binary that has been built already, such as an earlier release's.
func MainOf(m *testing.M, binary string) int {
	return mainWith(m, func() error { return copyToBinary(binary) })
}

func mainWith(m *testing.M, placeBinary func() error) int {
	dir, err := os.MkdirTemp("", "offstage-build")
	if err == nil {
		defer os.RemoveAll(dir)
		Binary = filepath.Join(dir, "offstage")
		err = placeBinary()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "building offstage:", err)
		return 1
	}
	defer shared.close()
	defer stage.close()
	defer paired.close()
	return m.Run()
}

// Root is the checkout.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..")
}

// Module is the path of a file among the tests' npm packages.
func Module(path string) string { return filepath.Join(Root(), "e2e", "node_modules", path) }

// Run runs a program in dir, and puts its output in any error.
func Run(dir, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

// Command returns the binary with its home in a temporary folder, and none of the developer's settings.
func Command(home string, args ...string) *exec.Cmd {
	cmd := exec.Command(Binary, args...)
	cmd.Env = environment(home)
	return cmd
}

func environment(home string) []string {
	return []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + home, "OFFSTAGE_HOME=" + filepath.Join(home, "offstage"),
		"GORACE=halt_on_error=1 atexit_sleep_ms=0",
	}
}

// Eventually waits for a condition, and fails the test if it never holds.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	Within(t, patience, what, holds)
}

// Within is Eventually for what the product itself puts off for longer.
func Within(t testing.TB, limit time.Duration, what string, holds func() bool) {
	t.Helper()
	if !within(limit, holds) {
		t.Fatalf("waited %v in vain for %s", limit, what)
	}
}

func eventually(holds func() bool) bool { return within(patience, holds) }

// within looks less often as the wait grows, since each look takes processor time from what it waits for.
func within(limit time.Duration, holds func() bool) bool {
	for began := time.Now(); !holds(); time.Sleep(min(10*time.Millisecond+time.Since(began)/4, 250*time.Millisecond)) {
		if time.Since(began) > limit {
			return false
		}
	}
	return true
}

// Must ends the test at an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// output collects what a process prints.
type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(data)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
