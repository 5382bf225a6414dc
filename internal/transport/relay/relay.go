// Package relay routes frames between many servers and one extension. It knows no tool and joins no message.
package relay

import (
	"net"
	"sync"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/files/debuglog"
	"offstage/internal/wire"
)

// backlog is how many frames may wait for one server. It holds the longest message, so only a server that has
// stopped reading fills it; that server is dropped instead of holding up the others.
const backlog = 4096

// Relay serves one extension for as long as its connection lasts.
type Relay struct {
	extension wire.Conn
	running   fault.Group

	mu       sync.Mutex
	closed   bool
	lastPeer int
	peers    map[int]*peer
}

type peer struct {
	conn   wire.Conn
	outbox chan wire.Frame
}

// New returns a relay for an extension that has just connected.
func New(extension wire.Conn) *Relay {
	return &Relay{extension: extension, peers: map[int]*peer{}}
}

// Run routes the extension's frames until it disconnects, then disconnects every server.
func (r *Relay) Run() error {
	defer r.close()
	ready := wire.Frame{Ready: &wire.Versions{Protocol: wire.Protocol, Version: offstage.Version}}
	if err := r.extension.Write(ready); err != nil {
		return err
	}
	for {
		frame, err := r.extension.Read()
		if err != nil {
			return err
		}
		r.route(frame)
	}
}

// Accept adds every server that connects, until the listener is closed.
func (r *Relay) Accept(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		r.Add(wire.NewStream(conn, conn))
	}
}

// Add serves one server's connection.
func (r *Relay) Add(conn wire.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		_ = conn.Close()
		return
	}
	r.lastPeer++
	id, p := r.lastPeer, &peer{conn: conn, outbox: make(chan wire.Frame, backlog)}
	r.peers[id] = p
	r.running.Go(func() { r.forward(id, p) })
	r.running.Go(p.deliver)
}

func (r *Relay) route(frame wire.Frame) {
	debuglog.Step(frame.Call, debuglog.Relay, "passed to the server", "peer", frame.Peer)
	r.mu.Lock()
	defer r.mu.Unlock()
	p, ok := r.peers[frame.Peer]
	if !ok {
		return
	}
	select {
	case p.outbox <- frame:
	default:
		_ = p.conn.Close()
	}
}

func (r *Relay) forward(id int, p *peer) {
	for {
		frame, err := p.conn.Read()
		debuglog.Step(frame.Call, debuglog.Relay, "passed to the extension", "peer", id)
		if err != nil || r.extension.Write(wire.Frame{Peer: id, Message: frame.Message, Part: frame.Part}) != nil {
			break
		}
	}
	r.mu.Lock()
	delete(r.peers, id)
	close(p.outbox)
	r.mu.Unlock()
	_ = p.conn.Close()
	_ = r.extension.Write(wire.Frame{Peer: id, Left: true}) // If the extension has gone, it knows.
}

func (p *peer) deliver() {
	for frame := range p.outbox {
		if p.conn.Write(frame) != nil {
			_ = p.conn.Close()
		}
	}
}

func (r *Relay) close() {
	r.mu.Lock()
	r.closed = true
	for _, p := range r.peers {
		_ = p.conn.Close()
	}
	r.mu.Unlock()
	_ = r.extension.Close()
	r.running.Wait()
}
