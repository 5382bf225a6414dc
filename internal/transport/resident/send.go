package resident

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"offstage/internal/timing"
	"offstage/internal/transport/socket"
)

const (
	startTime = 20 * time.Second
	// A resident that finds another still there ends at once, so one is started again and again until it answers.
	startEvery = 500 * time.Millisecond
)

var (
	// ErrAbsent means that there is no resident, and that none was started.
	ErrAbsent = errors.New("no process keeps the state of shell commands")
	// ErrFailed means that the command failed, and has printed why.
	ErrFailed   = errors.New("the command failed")
	errOutdated = errors.New("the resident is of another build")
)

// Send has the resident run a command of this process. If there is none it calls start, unless that is nil.
func (p Place) Send(ctx context.Context, command Command, start func() error, stdout, stderr io.Writer) (err error) {
	command.Args, command.Env, command.Build = os.Args[1:], os.Environ(), build()
	if command.Dir, err = os.Getwd(); err != nil {
		return err
	}
	for {
		conn, err := p.reach(ctx, start)
		if err != nil {
			return err
		}
		if err = exchange(ctx, conn, command, stdout, stderr); !errors.Is(err, errOutdated) {
			return err
		}
	}
}

func (p Place) reach(ctx context.Context, start func() error) (net.Conn, error) {
	var started time.Time
	for giveUp := time.Now().Add(startTime); ; {
		conn, err := socket.Dial(ctx, p.socket)
		switch {
		case err == nil:
			return conn, nil
		case start == nil:
			return nil, ErrAbsent
		case time.Now().After(giveUp):
			return nil, fmt.Errorf("waited %v for the process that keeps the state of shell commands to start: %w. See `offstage logs`", startTime, err)
		case time.Since(started) > startEvery:
			if err := start(); err != nil {
				return nil, err
			}
			started = time.Now()
		}
		if err := timing.Sleep(ctx, 2*time.Millisecond); err != nil {
			return nil, err
		}
	}
}

func exchange(ctx context.Context, conn net.Conn, command Command, stdout, stderr io.Writer) error {
	// The resident takes a closed connection for a cancellation.
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	err := gob.NewEncoder(conn).Encode(command)
	for decoder := gob.NewDecoder(conn); err == nil; {
		var printed output
		if err = decoder.Decode(&printed); err != nil {
			break
		}
		_, _ = stderr.Write(printed.Err) // There is nowhere to say that it failed.
		switch _, err := stdout.Write(printed.Out); {
		case err != nil:
			return err
		case printed.IsOutdated:
			return errOutdated
		case printed.IsFailed:
			return ErrFailed
		case printed.HasEnded:
			return nil
		}
	}
	if ctx.Err() != nil {
		return errors.New("the command was cancelled. What it had done stands")
	}
	return fmt.Errorf("the process that ran the command has gone (%w), so its outcome is unknown. Look before repeating it", err)
}
