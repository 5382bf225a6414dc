// Package devserver runs an agent's development servers, one to a port.
package devserver

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync"
	"time"

	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/setup/launch"
	"offstage/internal/timing"
)

const (
	maxServers = 8
	poll       = 25 * time.Millisecond
	// startingPoll is longer, since a server may print a line for each request.
	startingPoll = 250 * time.Millisecond
	// grace is how long a server is given to tidy up.
	grace = 2 * time.Second
)

// Request is how to start a server.
type Request struct {
	// Command goes to the system's shell.
	Command, Dir string
	Port         int
	// Env is added to this process's, as NAME=value.
	Env   []string
	Limit time.Duration
}

type server struct {
	Request
	group  *launch.Group
	output *output
}

// Servers are one agent's. The zero value has none.
type Servers struct {
	mu     sync.Mutex
	byPort map[int]*server
}

// Start returns once the command serves on its port. One whose port gives no answer in time is stopped.
func (s *Servers) Start(ctx context.Context, request Request) (reply.Result, error) {
	began := time.Now()
	started, err := s.launch(request)
	if err != nil {
		return nil, err
	}
	for {
		found := probe(ctx, request.Port)
		switch isLate := time.Since(began) > request.Limit; {
		case found.isStarting() && !isLate:
			err = timing.Sleep(ctx, startingPoll)
		case found.isStarting():
			return reply.Say("It runs at http://localhost:%d/, but is not ready after %v. %s%v", request.Port, request.Limit,
				found.caution(), started.output), nil
		case found.exists:
			return reply.Say("Ready at http://localhost:%d/ after %d ms. %s%v", request.Port, time.Since(began).Milliseconds(),
				found.caution(), started.output), nil
		case started.hasExited() && !isOpen(request.Port):
			err = fault.New(fault.BuildError, "the command ended (%s) before port %d answered. %v", started.group.Status(),
				request.Port, started.output)
		case isLate && isOpen(request.Port):
			err = fault.New(fault.Timeout, "after %v, port %d is open but closes each connection unanswered, so the command was stopped. "+
				"If the port is forwarded, check what listens behind it, or raise timeoutMs. %v", request.Limit, request.Port, started.output)
		case isLate:
			err = fault.New(fault.Timeout, "port %d did not answer within %v, so the command was stopped. "+
				"Check the port, or raise timeoutMs. %v", request.Port, request.Limit, started.output)
		default:
			err = timing.Sleep(ctx, poll)
		}
		if err != nil {
			s.stop(request.Port)
			return nil, err
		}
	}
}

func (s *Servers) launch(request Request) (*server, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if earlier := s.byPort[request.Port]; earlier != nil && earlier.hasExited() && !isOpen(request.Port) {
		earlier.group.Stop(0)
		delete(s.byPort, request.Port)
	}
	switch {
	case s.byPort[request.Port] != nil:
		return nil, fault.New(fault.BadArgs, "you have a server on port %d already. Use it, or stop it first.", request.Port)
	case isOpen(request.Port):
		return nil, fault.New(fault.BadArgs, "port %d is busy, so nothing was started. Use what is there, or choose another port.", request.Port)
	case len(s.byPort) == maxServers:
		return nil, fault.New(fault.LimitExceeded, "you have %d servers, which is the limit. Stop one.", maxServers)
	}
	started := &server{Request: request, output: new(output)}
	cmd := launch.Shell(request.Command)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = request.Dir, append(os.Environ(), request.Env...), started.output, started.output
	var err error
	if started.group, err = launch.StartGroup(cmd); err != nil {
		return nil, fault.New(fault.BadArgs, "the command could not be started: %v. Check cwd.", err)
	}
	if s.byPort == nil {
		s.byPort = map[int]*server{}
	}
	s.byPort[request.Port] = started
	return started, nil
}

// Stop ends the server on the port or, for 0, all of them.
func (s *Servers) Stop(port int) (reply.Result, error) {
	return s.each(port, func(one *server) string {
		if s.stop(one.Port); isOpen(one.Port) {
			return fmt.Sprintf("Stopped %s, but port %d still answers: something that it started has left its process group.",
				reply.Quote(one.Command, 100), one.Port)
		}
		return fmt.Sprintf("Stopped %s; port %d is free.", reply.Quote(one.Command, 100), one.Port)
	})
}

// Status describes the server on the port or, for 0, all of them.
func (s *Servers) Status(ctx context.Context, port int) (reply.Result, error) {
	return s.each(port, func(one *server) string {
		state := "is running, but its port does not answer. "
		if found := probe(ctx, one.Port); found.exists {
			state = "answers. " + found.caution()
		} else if one.hasExited() {
			state = "has ended (" + one.group.Status() + "). "
		}
		return fmt.Sprintf("Port %d: %s %s%v", one.Port, reply.Quote(one.Command, 100), state, one.output)
	})
}

// Close ends every server.
func (s *Servers) Close() { _, _ = s.Stop(0) } // Only a port can be wrong.

func (s *Servers) each(port int, do func(*server) string) (reply.Result, error) {
	s.mu.Lock()
	all := maps.Clone(s.byPort)
	s.mu.Unlock()
	switch {
	case port != 0 && all[port] == nil:
		return nil, fault.New(fault.NotFound, "you have started no server on port %d. Leave out port for all of yours.", port)
	case len(all) == 0:
		return reply.Message("You have no dev server."), nil
	}
	var lines []string
	for _, other := range slices.Sorted(maps.Keys(all)) {
		if port == 0 || other == port {
			lines = append(lines, do(all[other]))
		}
	}
	return reply.Message(reply.Lines(lines...)), nil
}

func (s *Servers) stop(port int) {
	s.mu.Lock()
	one := s.byPort[port]
	delete(s.byPort, port)
	s.mu.Unlock()
	if one == nil {
		return
	}
	one.group.Stop(grace)
	// A process that has been killed holds its port a moment longer.
	for giveUp := time.Now().Add(grace); isOpen(port) && time.Now().Before(giveUp); {
		time.Sleep(poll)
	}
}

func (s *server) hasExited() bool {
	select {
	case <-s.group.Exited:
		return true
	default:
		return false
	}
}
