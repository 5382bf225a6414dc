package launch

import (
	"os/exec"
	"time"

	"offstage/internal/fault"
)

// Group is a process with all that it starts. It never outlives this process, even if that is killed.
type Group struct {
	// Exited is closed once the first process has ended.
	Exited chan struct{}

	cmd     *exec.Cmd
	sweeper *sweeper
}

// StartGroup starts the command.
func StartGroup(cmd *exec.Cmd) (*Group, error) {
	sweeper, err := startSweeper("")
	if err != nil {
		return nil, err
	}
	Detach(cmd)
	// A child that has left the group may hold the output open for ever.
	cmd.WaitDelay = time.Second
	if err := cmd.Start(); err != nil {
		sweeper.dismiss()
		return nil, err
	}
	sweeper.watch(cmd.Process)
	g := &Group{Exited: make(chan struct{}), cmd: cmd, sweeper: sweeper}
	fault.Go(func() {
		_ = cmd.Wait() // Status tells it.
		close(g.Exited)
	})
	return g, nil
}

// Status says how the first process ended. It must have.
func (g *Group) Status() string { return g.cmd.ProcessState.String() }

// Stop asks the processes to end, and kills those that are left once the first has ended or patience has run out.
func (g *Group) Stop(patience time.Duration) {
	if askToEnd(g.cmd.Process) {
		select {
		case <-g.Exited:
		case <-time.After(patience):
		}
	}
	killTree(g.cmd.Process)
	<-g.Exited
	g.sweeper.dismiss()
}
