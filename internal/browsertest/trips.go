package browsertest

import (
	"net"
	"os"
	"sync"
	"testing"

	"offstage/internal/wire"
)

// Trips is a tap on the relay's socket, which notes the requests that servers send to the extension.
type Trips struct {
	mu  sync.Mutex
	ops []string
}

// TapRelay must come before any agent has connected.
func (p *Person) TapRelay(t testing.TB) *Trips {
	t.Helper()
	socket := p.Dir().Sockets()[0]
	moved := socket + "~"
	must(t, os.Rename(socket, moved))
	listener, err := net.Listen("unix", socket)
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })

	trips := new(Trips)
	go func() {
		for {
			server, err := listener.Accept()
			if err != nil {
				return
			}
			relay, err := net.Dial("unix", moved)
			if err != nil {
				return
			}
			fromServer, fromRelay := wire.NewStream(server, server), wire.NewStream(relay, relay)
			go pass(fromServer, fromRelay, trips.note)
			go pass(fromRelay, fromServer, func(wire.Frame) {})
		}
	}()
	return trips
}

// During returns the operations that were asked for while work ran.
func (t *Trips) During(work func()) []string {
	t.take()
	work()
	return t.take()
}

func (t *Trips) take() (ops []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	ops, t.ops = t.ops, nil
	return ops
}

func (t *Trips) note(frame wire.Frame) {
	var message wire.Message
	if wire.Unmarshal(frame.Message, &message) != nil || message.Op == "" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ops = append(t.ops, message.Op)
}

func pass(from, to wire.Conn, note func(wire.Frame)) {
	defer func() { _ = to.Close() }()
	for {
		frame, err := from.Read()
		if err != nil {
			return
		}
		note(frame)
		if to.Write(frame) != nil {
			return
		}
	}
}
