package relay

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"offstage"
	"offstage/internal/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func pipe() (wire.Conn, wire.Conn) {
	a, b := net.Pipe()
	return wire.NewStream(a, a), wire.NewStream(b, b)
}

func read(t *testing.T, conn wire.Conn) wire.Frame {
	t.Helper()
	frame, err := conn.Read()
	if err != nil {
		t.Fatal(err)
	}
	return frame
}

func write(t *testing.T, conn wire.Conn, frame wire.Frame) {
	t.Helper()
	if err := conn.Write(frame); err != nil {
		t.Fatal(err)
	}
}

// start returns the extension's end of a running relay, and two servers' ends.
func start(t *testing.T) (extension, first, second wire.Conn) {
	extension, inner := pipe()
	r := New(inner)
	var running sync.WaitGroup
	running.Go(func() { _ = r.Run() })
	t.Cleanup(func() { _ = extension.Close(); running.Wait() })
	if ready := read(t, extension).Ready; ready == nil || ready.Protocol != wire.Protocol {
		t.Fatalf("the first frame is %+v", ready)
	}
	add := func() wire.Conn {
		ours, theirs := pipe()
		r.Add(theirs)
		return ours
	}
	return extension, add(), add()
}

func TestAServerSpeaksOnlyForItself(t *testing.T) {
	extension, first, second := start(t)
	write(t, second, wire.Frame{Peer: 1, Left: true, Message: wire.Raw(`"forged"`)})
	if got := read(t, extension); got.Peer != 2 || got.Left {
		t.Errorf("the extension got %+v", got)
	}
	write(t, extension, wire.Frame{Peer: 2, Message: wire.Raw(`"for second"`)})
	write(t, extension, wire.Frame{Peer: 1, Message: wire.Raw(`"for first"`)})
	if a, b := read(t, first).Message, read(t, second).Message; string(a) != `"for first"` || string(b) != `"for second"` {
		t.Errorf("they got %s and %s", a, b)
	}
	_ = first.Close()
	if got := read(t, extension); got.Peer != 1 || !got.Left {
		t.Errorf("after a server left, the extension got %+v", got)
	}
	_ = extension.Close()
	if _, err := second.Read(); err == nil {
		t.Error("a server stayed connected after the extension left")
	}
}

func TestAServerThatStopsReadingHoldsUpNoOther(t *testing.T) {
	extension, _, second := start(t)
	for range backlog + 2 {
		write(t, extension, wire.Frame{Peer: 1, Message: wire.Raw(`0`)})
	}
	write(t, extension, wire.Frame{Peer: 2, Message: wire.Raw(`"through"`)})
	if got := read(t, second); string(got.Message) != `"through"` {
		t.Errorf("got %+v", got)
	}
	if got := read(t, extension); got.Peer != 1 || !got.Left {
		t.Errorf("the stalled server was not dropped: %+v", got)
	}
}

func listenForTest(t *testing.T) *WebSocketListener {
	listening, err := ListenWebSocket(0, "the secret")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(listening.Close)
	return listening
}

func dial(t *testing.T, listening *WebSocketListener, header http.Header) (*websocket.Conn, int) {
	socket, response, _ := websocket.DefaultDialer.Dial(fmt.Sprintf("ws://127.0.0.1:%d/", listening.Port()), header)
	_ = response.Body.Close()
	if socket != nil {
		t.Cleanup(func() { _ = socket.Close() })
	}
	return socket, response.StatusCode
}

var ours = http.Header{"Origin": {offstage.ExtensionOrigin}}

func TestTheDoorTurnsAwayOtherOriginsAndHosts(t *testing.T) {
	listening := listenForTest(t)
	for _, header := range []http.Header{
		nil,
		{"Origin": {"http://127.0.0.1"}},
		{"Origin": {"chrome-extension://aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}},
		{"Origin": {offstage.ExtensionOrigin}, "Host": {"rebound.test"}},
	} {
		if _, status := dial(t, listening, header); status != http.StatusForbidden {
			t.Errorf("%v got %d", header, status)
		}
	}
	for range maxUnproven {
		dial(t, listening, ours)
	}
	if _, status := dial(t, listening, ours); status != http.StatusTooManyRequests {
		t.Errorf("one connection too many got %d", status)
	}
}

func TestBothEndsProveTheSecretWithoutSendingIt(t *testing.T) {
	listening := listenForTest(t)
	prove := func(secret string) *websocket.Conn {
		socket, _ := dial(t, listening, ours)
		var theirs wire.Proof
		if err := cmp.Or(socket.WriteJSON(wire.Proof{Nonce: "ours"}), socket.ReadJSON(&theirs)); err != nil {
			t.Fatal(err)
		}
		sign := func(secret, side string) string {
			mac := hmac.New(sha256.New, []byte(secret))
			mac.Write([]byte(side + " ours " + theirs.Nonce))
			return hex.EncodeToString(mac.Sum(nil))
		}
		if theirs.Signature != sign("the secret", "relay") {
			t.Error("the relay did not prove the secret")
		}
		answer := map[string]string{
			"the secret": sign(secret, "extension"), "a guess": sign(secret, "extension"), "an echo": theirs.Signature,
		}[secret]
		_ = socket.WriteJSON(wire.Proof{Signature: answer})
		return socket
	}
	oversized, _ := dial(t, listening, ours)
	_ = oversized.WriteJSON(wire.Proof{Nonce: strings.Repeat("x", proofSize)})
	for _, socket := range []*websocket.Conn{prove("a guess"), prove("an echo"), oversized} {
		if _, _, err := socket.ReadMessage(); err == nil {
			t.Error("a connection without the secret stayed open")
		}
	}

	_ = prove("the secret").WriteJSON(wire.Frame{Peer: 7})
	conn, err := listening.Next(context.Background())
	if err != nil || read(t, conn).Peer != 7 {
		t.Fatalf("the connection with the secret was not admitted: %v", err)
	}
	_ = conn.Close()
}
