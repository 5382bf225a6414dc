package relay

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/wire"
)

// Until it has proved the secret, a connection gets little time, little room and few neighbours.
const (
	proofTimeout = 5 * time.Second
	proofSize    = 512
	maxUnproven  = 8
)

// WebSocketListener is a loopback websocket that admits only our extension, and only with the secret.
type WebSocketListener struct {
	secret   string
	address  *net.TCPAddr
	server   *http.Server
	unproven chan struct{}
	admitted chan wire.Conn
	closed   chan struct{}
}

// ListenWebSocket listens on a loopback port; 0 picks a free one.
func ListenWebSocket(port int, secret string) (*WebSocketListener, error) {
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	if err != nil {
		return nil, err
	}
	listening := &WebSocketListener{
		secret:   secret,
		address:  listener.Addr().(*net.TCPAddr),
		unproven: make(chan struct{}, maxUnproven),
		admitted: make(chan wire.Conn),
		closed:   make(chan struct{}),
	}
	listening.server = &http.Server{Handler: http.HandlerFunc(listening.handleUpgrade), ReadHeaderTimeout: proofTimeout}
	fault.Go(func() { _ = listening.server.Serve(listener) })
	return listening, nil
}

// Port is the port that it listens on.
func (l *WebSocketListener) Port() int { return l.address.Port }

// Next waits for an extension to connect and authenticate itself.
func (l *WebSocketListener) Next(ctx context.Context) (wire.Conn, error) {
	select {
	case conn := <-l.admitted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close stops listening. Connections that Next has returned stay open.
func (l *WebSocketListener) Close() {
	close(l.closed)
	_ = l.server.Close()
}

func (l *WebSocketListener) handleUpgrade(w http.ResponseWriter, r *http.Request) {
	// Any web page can reach a loopback port, but it cannot choose its Origin, nor, by rebinding a name, our Host.
	id, isExtension := strings.CutPrefix(r.Header.Get("Origin"), "chrome-extension://")
	if !isExtension || !slices.Contains(offstage.ExtensionIDs(), id) || r.Host != l.address.String() {
		http.Error(w, "only the Offstage extension may connect", http.StatusForbidden)
		return
	}
	select {
	case l.unproven <- struct{}{}:
	default:
		http.Error(w, "too many connections are waiting", http.StatusTooManyRequests)
		return
	}
	upgrader := websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}
	socket, err := upgrader.Upgrade(w, r, nil)
	if err == nil {
		if err = l.authenticate(socket); err != nil {
			_ = socket.Close()
		}
	}
	<-l.unproven
	if err != nil {
		return
	}
	select {
	case l.admitted <- &socketConn{socket: socket}:
	case <-l.closed:
		_ = socket.Close()
	}
}

// authenticate has each end sign both ends' nonces with the secret, which is never sent.
func (l *WebSocketListener) authenticate(socket *websocket.Conn) error {
	socket.SetReadLimit(proofSize)
	_ = socket.SetReadDeadline(time.Now().Add(proofTimeout))
	var theirs, answer wire.Proof
	if err := readJSON(socket, &theirs); err != nil {
		return err
	}
	nonce := rand.Text()
	sign := func(side string) string {
		mac := hmac.New(sha256.New, []byte(l.secret))
		mac.Write([]byte(side + " " + theirs.Nonce + " " + nonce))
		return hex.EncodeToString(mac.Sum(nil))
	}
	if err := socket.WriteJSON(wire.Proof{Nonce: nonce, Signature: sign("relay")}); err != nil {
		return err
	}
	if err := readJSON(socket, &answer); err != nil {
		return err
	}
	if !hmac.Equal([]byte(answer.Signature), []byte(sign("extension"))) {
		return errors.New("wrong secret")
	}
	socket.SetReadLimit(wire.MaxFrame)
	return socket.SetReadDeadline(time.Time{})
}

type socketConn struct {
	socket  *websocket.Conn
	writing sync.Mutex
}

func (c *socketConn) Read() (frame wire.Frame, err error) {
	err = readJSON(c.socket, &frame)
	return frame, err
}

func (c *socketConn) Write(frame wire.Frame) error {
	data, err := wire.Marshal(frame)
	if err != nil {
		return err
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	return c.socket.WriteMessage(websocket.TextMessage, data)
}

func (c *socketConn) Close() error { return c.socket.Close() }

func readJSON(socket *websocket.Conn, value any) error {
	_, data, err := socket.ReadMessage()
	if err != nil {
		return err
	}
	return wire.Unmarshal(data, value)
}
