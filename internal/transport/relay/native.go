package relay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"offstage/internal/fault"
	"offstage/internal/home"
	"offstage/internal/transport/socket"
	"offstage/internal/wire"
)

// ServeNative relays between the browser that started this process and the servers that connect to its socket.
// It returns when the browser disconnects or ctx ends.
func ServeNative(ctx context.Context, dir home.Dir, browser wire.Conn) error {
	return serve(ctx, dir, "", browser)
}

// serve gives one browser a socket, named after this process and the suffix.
func serve(ctx context.Context, dir home.Dir, suffix string, browser wire.Conn) error {
	defer browser.Close()
	sockets, err := dir.SocketDir()
	if err != nil {
		return err
	}
	removeStale(ctx, dir)
	listener, err := socket.Listen(filepath.Join(sockets, fmt.Sprintf("%d%s.sock", os.Getpid(), suffix)))
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	relay := New(browser)
	fault.Go(func() { relay.Accept(listener) })
	ended := make(chan error, 1)
	fault.Go(func() { ended <- fault.Catch(relay.Run) })
	select {
	case <-ctx.Done():
		relay.close() // Before the socket goes, so that no server holds a link to a relay that cannot be found.
		return nil
	case err := <-ended:
		if errors.Is(err, io.EOF) {
			return nil
		}
		return err
	}
}

// removeStale deletes the sockets of relays that were killed. A relay that is starting has its file an instant
// before it listens, so only a second refusal counts.
func removeStale(ctx context.Context, dir home.Dir) {
	refuses := func(path string) bool {
		conn, err := socket.Dial(ctx, path)
		if err == nil {
			_ = conn.Close()
		}
		return err != nil && ctx.Err() == nil
	}
	for _, path := range dir.Sockets() {
		if refuses(path) {
			time.Sleep(10 * time.Millisecond)
			if refuses(path) {
				_ = os.Remove(path)
			}
		}
	}
}
