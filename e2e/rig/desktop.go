package rig

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// desktop is a virtual display with a window manager, without which no window is ever focused or minimised.
type desktop struct {
	display   string
	processes []*exec.Cmd
}

// Display opens a desktop for a browser that the rig does not start, and returns its variable.
func Display(t testing.TB) string {
	d, err := openDesktop(t.TempDir())
	t.Cleanup(d.close)
	Must(t, err)
	return d.display
}

func openDesktop(home string) (*desktop, error) {
	d := new(desktop)
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-terminate")
	numbers, err := server.StdoutPipe()
	if err == nil {
		err = d.start(server)
	}
	if err != nil {
		return d, fmt.Errorf("%w (scripts/test.sh installs what the tests need)", err)
	}
	number, err := bufio.NewReader(numbers).ReadString('\n')
	if err != nil {
		return d, fmt.Errorf("Xvfb gave no display: %w", err)
	}
	d.display = "DISPLAY=:" + strings.TrimSpace(number)

	ready := filepath.Join(home, "desktop-ready")
	manager := exec.Command("openbox", "--sm-disable", "--startup", "touch "+ready)
	manager.Env = append(environment(home), d.display)
	if err := d.start(manager); err != nil {
		return d, err
	}
	if !eventually(func() bool { _, err := os.Stat(ready); return err == nil }) {
		return d, errors.New("openbox did not start")
	}
	return d, nil
}

func (d *desktop) start(cmd *exec.Cmd) error {
	dieWithTests(cmd)
	err := cmd.Start()
	if err == nil {
		d.processes = append(d.processes, cmd)
	}
	return err
}

func (d *desktop) close() {
	for i := len(d.processes) - 1; i >= 0; i-- {
		stop(d.processes[i])
	}
}

// stop asks first, so that a process can remove its locks.
func stop(cmd *exec.Cmd) {
	_ = cmd.Process.Signal(os.Interrupt)
	force := time.AfterFunc(3*time.Second, func() { _ = cmd.Process.Kill() })
	defer force.Stop()
	_ = cmd.Wait()
}
