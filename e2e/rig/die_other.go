//go:build !linux

package rig

import "os/exec"

// Only Linux can tie a process to its parent.
func dieWithTests(*exec.Cmd) {}
