package rig

import (
	"os/exec"
	"syscall"
)

// dieWithTests ends the process even if the tests time out or are killed.
func dieWithTests(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
