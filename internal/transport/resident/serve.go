package resident

import (
	"context"
	"encoding/gob"
	"io"
	"net"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"offstage/internal/fault"
	"offstage/internal/timing"
	"offstage/internal/transport/socket"
)

const checkEvery = time.Second

// Runner runs the commands that a resident is sent, several at once.
type Runner interface {
	// Run reports whether the command succeeded.
	Run(ctx context.Context, command Command, stdout, stderr io.Writer) bool
	// IsOver reports whether there is nothing more to keep.
	IsOver() bool
	// Close is the last call. isIdle is false if another resident may go on with the work.
	Close(isIdle bool)
}

type server struct {
	runner   Runner
	build    string
	listener net.Listener
	running  atomic.Int32
	// lastUse is in Unix milliseconds.
	lastUse atomic.Int64
}

// Serve is the resident's life. It returns at once if another has its place. Otherwise it lasts until it has been idle for
// that long, the runner is over, a binary of another build calls, or its socket is deleted.
func (p Place) Serve(ctx context.Context, runner Runner, idle time.Duration) error {
	lock := flock.New(p.socket + ".lock")
	if isOurs, err := lock.TryLock(); !isOurs {
		return err
	}
	defer func() { _ = lock.Close() }()
	_ = os.Remove(p.socket) // Only a resident that was killed can have left it.
	listener, err := socket.Listen(p.socket)
	if err != nil {
		return err
	}
	s := &server{runner: runner, build: build(), listener: listener}
	s.lastUse.Store(time.Now().UnixMilli())
	isIdle := func() bool { return s.running.Load() == 0 && time.Since(time.UnixMilli(s.lastUse.Load())) > idle }
	fault.Go(func() {
		for timing.Sleep(ctx, checkEvery) == nil && !isIdle() && exists(p.socket) {
		}
		_ = listener.Close()
	})

	var commands fault.Group
	for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
		s.running.Add(1)
		commands.Go(func() { s.answer(ctx, conn) })
	}
	commands.Wait()
	runner.Close(isIdle())
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (s *server) answer(ctx context.Context, conn net.Conn) {
	defer func() {
		_ = conn.Close()
		s.lastUse.Store(time.Now().UnixMilli())
		s.running.Add(-1)
	}()
	var command Command
	if gob.NewDecoder(conn).Decode(&command) != nil {
		return
	}
	to := &printer{encoder: gob.NewEncoder(conn)}
	if command.Build != s.build {
		_ = s.listener.Close()
		_ = to.send(output{IsOutdated: true})
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	fault.Go(func() {
		_, _ = io.Copy(io.Discard, conn) // It ends when the command's process does.
		cancel()
	})
	isDone := s.runner.Run(ctx, command, stream{to, false}, stream{to, true})
	if s.runner.IsOver() {
		_ = s.listener.Close()
	}
	_ = to.send(output{HasEnded: true, IsFailed: !isDone})
}

type printer struct {
	mu      sync.Mutex
	encoder *gob.Encoder
}

func (p *printer) send(piece output) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.encoder.Encode(piece)
}

// stream is a command's standard output or standard error.
type stream struct {
	to      *printer
	isError bool
}

func (s stream) Write(data []byte) (int, error) {
	if s.isError {
		return len(data), s.to.send(output{Err: data})
	}
	return len(data), s.to.send(output{Out: data})
}
