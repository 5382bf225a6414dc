package devserver

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"time"
)

const (
	dialTime = 500 * time.Millisecond
	// holdTime is how long a program that gives no HTTP answer must keep a connection open to count as a server.
	holdTime = 2 * time.Second
)

// service is what was found behind a port.
type service struct {
	exists bool
	// status is that of its HTTP answer, or 0 if it gave none.
	status int
}

// probe looks for a server behind the port. An open port is no proof of one. Vite opens and closes its port to see that
// it is free, and a forwarder such as Docker's takes connections while nothing listens behind it. Both drop a connection
// without a word.
func probe(ctx context.Context, port int) service {
	status, err := askForPage(ctx, port)
	if err != nil && !errors.Is(err, os.ErrDeadlineExceeded) {
		if errors.Is(err, errShut) || !keepsSilentClient(ctx, port) {
			return service{}
		}
		// The real server may have taken the port between the two connections.
		status, _ = askForPage(ctx, port) // Without an answer the status is 0.
	}
	return service{exists: true, status: status}
}

// isStarting is true of Nuxt while it builds, and of a proxy whose application is not up yet.
func (s service) isStarting() bool {
	return s.status == http.StatusServiceUnavailable || s.status == http.StatusBadGateway
}

// caution is a sentence and a space for a server that may not give pages, and otherwise empty.
func (s service) caution() string {
	switch {
	case s.status == 0:
		return "It has not answered a plain HTTP request: it may still be building, or speak HTTPS or another protocol. "
	case s.status >= http.StatusInternalServerError:
		return fmt.Sprintf("Its first page gives %d %s. ", s.status, http.StatusText(s.status))
	}
	return ""
}

// askForPage returns the status of "HEAD /".
func askForPage(ctx context.Context, port int) (status int, err error) {
	request := fmt.Sprintf("HEAD / HTTP/1.1\r\nHost: localhost:%d\r\nConnection: close\r\n\r\n", port)
	err = converse(ctx, port, request, func(answer *bufio.Reader) error {
		response, err := http.ReadResponse(answer, &http.Request{Method: http.MethodHead})
		if err != nil {
			return err
		}
		status = response.StatusCode
		return response.Body.Close()
	})
	return status, err
}

// keepsSilentClient finds a server of another protocol, which hangs up on HTTP but greets a silent client or waits for it.
func keepsSilentClient(ctx context.Context, port int) bool {
	err := converse(ctx, port, "", func(answer *bufio.Reader) error {
		_, err := answer.Peek(1)
		return err
	})
	return err == nil || errors.Is(err, os.ErrDeadlineExceeded)
}

// converse sends the text on a new connection, and gives read the answer for up to holdTime.
func converse(ctx context.Context, port int, text string, read func(*bufio.Reader) error) error {
	conn, err := dial(port)
	if err != nil {
		return err
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(holdTime)); err != nil {
		return err
	}
	if _, err := io.WriteString(conn, text); err != nil {
		return err
	}
	return read(bufio.NewReader(conn))
}

// isOpen tells whether the port takes a connection.
func isOpen(port int) bool {
	conn, err := dial(port)
	return err == nil && conn.Close() == nil
}

var errShut = errors.New("the port takes no connection")

// dial tries both families, since a server that listens on "localhost" takes only one of them.
func dial(port int) (net.Conn, error) {
	for _, host := range []string{"127.0.0.1", "::1"} {
		if conn, err := net.DialTimeout("tcp", net.JoinHostPort(host, strconv.Itoa(port)), dialTime); err == nil {
			return conn, nil
		}
	}
	return nil, errShut
}
