package launch

import (
	"os"
	"os/exec"

	"offstage/internal/fault"
	"offstage/internal/home"
)

// StartSelf starts this binary as a process that outlasts this one, and holds none of its files open.
func StartSelf(dir home.Dir, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, args...)
	cmd.Dir, cmd.Env = string(dir), append(os.Environ(), home.Variable+"="+string(dir))
	Detach(cmd)
	if err = cmd.Start(); err == nil {
		fault.Go(func() { _ = cmd.Wait() })
	}
	return err
}
