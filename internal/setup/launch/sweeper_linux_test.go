package launch

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAKilledServerLeavesNothing(t *testing.T) {
	user := t.TempDir()
	temp := ownTemp(t)
	server := exec.CommandContext(t.Context(), os.Args[0], serverRole, findChromium(t))
	server.Env = append(os.Environ(), "HOME="+user, "XDG_CONFIG_HOME="+filepath.Join(user, "config"))
	server.Stderr = os.Stderr
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := server.StdinPipe(); err != nil {
		t.Fatal(err)
	}
	stdout, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(stdout).ReadString('\n'); err != nil {
		t.Fatal("the server did not start its browser: ", err)
	}
	children := processesNaming(temp)
	if len(children) < 3 || len(filesIn(temp)) == 0 {
		t.Fatalf("there is nothing to leave behind: processes %v, files %v", children, filesIn(temp))
	}
	serverStdout, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/1", server.Process.Pid))
	for _, child := range children {
		for _, descriptor := range filesIn(filepath.Join(child, "fd")) {
			if file, _ := os.Readlink(descriptor); file == serverStdout {
				t.Errorf("%s is the server's stdout", descriptor)
			}
		}
	}

	// Some clients kill the server's whole process group.
	if err := syscall.Kill(-server.Process.Pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	_ = server.Wait()
	eventually(t, func() string {
		return strings.Join(append(processesNaming(temp), filesIn(temp)...), " ")
	})
	if left := filesIn(filepath.Join(user, "config", "*")); len(left) > 0 {
		t.Errorf("the person's own browser's folder got %v", left)
	}
}

// processesNaming lists the /proc folders of processes with text in their arguments.
func processesNaming(text string) (found []string) {
	for _, process := range filesIn("/proc") {
		if arguments, _ := os.ReadFile(filepath.Join(process, "cmdline")); strings.Contains(string(arguments), text) {
			found = append(found, process)
		}
	}
	return found
}
