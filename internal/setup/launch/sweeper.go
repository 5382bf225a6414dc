package launch

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

// sweepFlag looks like a flag so that a program which forgot RunSweeper refuses it, instead of running again.
const sweepFlag = "--sweep-after-parent"

// RunSweeper must come first in main. If this process was started as a sweeper, it waits for its parent to die,
// ends the process group that it was told of, removes a private browser's folder if it has one, and returns true.
func RunSweeper() bool {
	if len(os.Args) != 3 || os.Args[1] != sweepFlag || os.Args[2] != "" && !strings.HasPrefix(filepath.Base(os.Args[2]), scratchPrefix) {
		return false
	}
	// The signal that ends the parent may be sent to everything of its name.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)

	var leader *os.Process
	var pid int
	if _, err := fmt.Fscanln(os.Stdin, &pid); err == nil && pid > 1 {
		leader, _ = os.FindProcess(pid) // It fails only for a process that is gone.
	}
	_, _ = io.Copy(io.Discard, os.Stdin) // The parent's death closes it.
	if leader != nil {
		killTree(leader)
	}
	if os.Args[2] != "" {
		scratch(os.Args[2]).remove()
	}
	return true
}

// sweeper is the parent's hold on that process.
type sweeper struct {
	cmd      *exec.Cmd
	lifeline io.WriteCloser
}

// startSweeper gives the child neither our stdout nor our stderr, whose closing an MCP client waits for.
func startSweeper(dir scratch) (*sweeper, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, sweepFlag, string(dir))
	Detach(cmd)
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting the process that cleans up after it: %w", err)
	}
	return &sweeper{cmd, lifeline}, nil
}

func (s *sweeper) watch(leader *os.Process) {
	_, _ = fmt.Fprintln(s.lifeline, leader.Pid) // Without a sweeper, a browser still ends with its pipe.
}

// dismiss ends a sweeper that has nothing left to do.
func (s *sweeper) dismiss() {
	if s != nil {
		_ = s.cmd.Process.Kill()
		_ = s.cmd.Wait()
	}
}
