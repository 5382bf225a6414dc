//go:build realapps && linux

package realapps

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"offstage/e2e/rig"
)

var serve = flag.Bool("serve", false, "keep the application running until interrupted, and skip its jobs")

const (
	username = "tester"
	// nobodyID is the user and group of root's applications, since Gitea refuses to run as root.
	nobodyID = 65534
)

var client = http.Client{Timeout: 30 * time.Second}

// application is one of the installed programs, with fresh data and a loopback port of its own.
type application struct {
	// installDir is shared between runs, and is only read.
	installDir string
	// dataDir is the home and working directory of its processes.
	dataDir string
	address string
	// password is random because every user of the machine can reach the port, and some applications offer a shell.
	password string
}

// newApplication takes the name that the application has in scripts/test-apps.sh.
func newApplication(t *testing.T, name string) *application {
	t.Helper()
	installDir := filepath.Join(os.Getenv("OFFSTAGE_TEST_APPS"), name)
	if _, err := os.Stat(installDir); err != nil {
		t.Fatalf("%s is not installed: %v. Run scripts/test-apps.sh -run %[1]s.", name, err)
	}
	// The parent of t.TempDir is closed to other users.
	dataDir, err := os.MkdirTemp("", "offstage-app")
	must(t, err)
	t.Cleanup(func() {
		rig.Eventually(t, "the removal of "+dataDir, func() bool { return os.RemoveAll(dataDir) == nil })
	})
	handOver(t, dataDir)
	address := fmt.Sprint("127.0.0.1:", rig.FreePort(t))
	return &application{installDir: installDir, dataDir: dataDir, address: address, password: rand.Text()}
}

func isRoot() bool { return os.Geteuid() == 0 }

// handOver gives a file to the user that the application runs as.
func handOver(t *testing.T, path string) {
	t.Helper()
	if isRoot() {
		must(t, os.Chown(path, nobodyID, nobodyID))
	}
}

func (a *application) url(path string) string { return "http://" + a.address + path }

func (a *application) path(name string) string { return filepath.Join(a.dataDir, name) }

func (a *application) program(name string) string { return filepath.Join(a.installDir, "bin", name) }

// writeFile writes in the data folder, and makes the folders on the way.
func (a *application) writeFile(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(a.path(name)), 0o700))
	must(t, os.WriteFile(a.path(name), []byte(text), 0o600))
	for path := a.path(name); path != a.dataDir; path = filepath.Dir(path) {
		handOver(t, path)
	}
}

// command gives the program none of the developer's settings, and a process group that holds only its own children.
func (a *application) command(program string, arguments ...string) *exec.Cmd {
	cmd := exec.Command(program, arguments...)
	cmd.Dir = a.dataDir
	cmd.Env = []string{
		"PATH=" + filepath.Join(a.installDir, "bin") + ":/usr/sbin:/usr/bin:/bin",
		"HOME=" + a.dataDir, "TMPDIR=" + a.dataDir, "LANG=C.UTF-8",
	}
	// The signal ends it even if the tests time out or are killed.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
	if isRoot() {
		cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobodyID, Gid: nobodyID}
	}
	return cmd
}

// run runs a step of the set-up to its end.
func (a *application) run(t *testing.T, program string, arguments ...string) {
	t.Helper()
	cmd := a.command(program, arguments...)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
}

// start runs a server until the test ends, and shows the end of its output if the test fails.
func start(t *testing.T, server *exec.Cmd) {
	t.Helper()
	var output bytes.Buffer
	server.Stdout = &output
	server.Stderr = &output
	server.WaitDelay = time.Second
	must(t, server.Start())
	t.Cleanup(func() {
		stop(server)
		if t.Failed() {
			const shownBytes = 2000
			t.Logf("%s printed:\n%s", server.Path, output.Bytes()[max(0, output.Len()-shownBytes):])
		}
	})
}

// stop asks first, so that a server can end the children that have left its process group, as Jupyter's kernels do.
func stop(server *exec.Cmd) {
	group := -server.Process.Pid
	_ = syscall.Kill(group, syscall.SIGTERM)
	force := time.AfterFunc(10*time.Second, func() { _ = syscall.Kill(group, syscall.SIGKILL) })
	defer force.Stop()
	_ = server.Wait()
}

// waitUntilServing waits for the path to answer with success.
func (a *application) waitUntilServing(t *testing.T, path string) {
	t.Helper()
	rig.Within(t, time.Minute, a.url(path), func() bool {
		response, err := client.Get(a.url(path))
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	})
}

// holdIfServing is where a test stops under -serve. It comes after the set-up, so a trial meets what the jobs meet.
func (a *application) holdIfServing(t *testing.T) {
	t.Helper()
	if !*serve {
		return
	}
	interrupted, cancel := signal.NotifyContext(t.Context(), os.Interrupt, syscall.SIGTERM)
	defer cancel()
	fmt.Printf("Serving %s until Ctrl-C.\n  User: %s\n  Password: %s\n  Data: %s\n", a.url("/"), username, a.password, a.dataDir)
	<-interrupted.Done()
	t.SkipNow()
}

// callAPI sends the body as JSON, and decodes the answer into result. Either may be nil.
func callAPI(t *testing.T, method, url string, body, result any) {
	t.Helper()
	var encoded bytes.Buffer
	if body != nil {
		must(t, json.NewEncoder(&encoded).Encode(body))
	}
	request, err := http.NewRequestWithContext(t.Context(), method, url, &encoded)
	must(t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	must(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	must(t, err)
	if response.StatusCode >= http.StatusMultipleChoices {
		t.Fatalf("%s %s: %s\n%s", method, request.URL.Path, response.Status, answer)
	}
	if result != nil {
		must(t, json.Unmarshal(answer, result))
	}
}
