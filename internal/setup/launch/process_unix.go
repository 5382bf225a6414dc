//go:build unix

package launch

import (
	"os"
	"os/exec"
	"syscall"
)

// Detach gives the child a process group of its own: killTree's target, and out of reach of a signal to ours.
func Detach(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

// handOver passes the debugging pipe as descriptors 3 and 4.
func handOver(cmd *exec.Cmd, in, out *os.File) error {
	cmd.ExtraFiles = []*os.File{in, out}
	return nil
}

func killTree(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }

// askToEnd reports whether anything was there to ask.
func askToEnd(leader *os.Process) bool { return syscall.Kill(-leader.Pid, syscall.SIGTERM) == nil }

// Shell is a command line for the system's shell.
func Shell(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }
