//go:build unix

package socket

import (
	"context"
	"net"
)

// Listen makes the socket, and closing the listener removes it.
func Listen(path string) (net.Listener, error) { return net.Listen("unix", path) }

// Dial connects to a socket.
func Dial(ctx context.Context, path string) (net.Conn, error) {
	return new(net.Dialer).DialContext(ctx, "unix", path)
}
