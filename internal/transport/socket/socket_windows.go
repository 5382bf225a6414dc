package socket

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"

	"offstage/internal/files"
)

const (
	pipePrefix = `\\.\pipe\offstage-`
	bufferSize = 64 << 10
)

type pipeListener struct {
	net.Listener
	path string
}

// Listen makes the socket, and closing the listener removes it. The pipe's name is random, so that no other user can have
// taken it first, and its access list has this user alone.
func Listen(path string) (net.Listener, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, fmt.Errorf("finding this user: %w", err)
	}
	name := rand.Text()
	listener, err := winio.ListenPipe(pipePrefix+name, &winio.PipeConfig{
		SecurityDescriptor: fmt.Sprintf("D:P(A;;GA;;;%s)", user.User.Sid), InputBufferSize: bufferSize, OutputBufferSize: bufferSize,
	})
	if err != nil {
		return nil, err
	}
	// The library holds the name with a pipe that nobody reads. Windows keeps clients off that one, but Wine lets the first in.
	if conn, err := winio.DialPipe(pipePrefix+name, new(20*time.Millisecond)); err == nil {
		_ = conn.Close()
	}
	if err := files.WriteAtomic(path, []byte(name), 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return pipeListener{listener, path}, nil
}

func (l pipeListener) Close() error { return errors.Join(os.Remove(l.path), l.Listener.Close()) }

// Dial connects to a socket.
func Dial(ctx context.Context, path string) (net.Conn, error) {
	name, err := files.ReadAtMost(path, files.MaxSmall)
	if err != nil {
		return nil, err
	}
	return winio.DialPipeContext(ctx, pipePrefix+string(name))
}
