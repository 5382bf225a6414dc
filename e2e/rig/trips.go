package rig

import (
	"net"
	"os"
	"slices"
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
	Must(t, os.Rename(socket, moved))
	listener, err := net.Listen("unix", socket)
	Must(t, err)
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

// OfLastCall returns the operations of the last call on a tab, from its beginning to its end.
func (t *Trips) OfLastCall(tb testing.TB) (ops []string) {
	tb.Helper()
	// A server need not wait for the end before it replies.
	Eventually(tb, "the call to end", func() bool {
		t.mu.Lock()
		defer t.mu.Unlock()
		ops = slices.Clone(t.ops)
		return len(ops) > 0 && ops[len(ops)-1] == string(wire.EndCall)
	})
	return ops
}

func (t *Trips) note(frame wire.Frame) {
	var message wire.Message
	if wire.Unmarshal(frame.Message, &message) != nil || message.Op == "" {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if message.Begin != nil {
		t.ops = nil
	}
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
