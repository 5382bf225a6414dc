// Package link is a server's end of the connection to one extension: requests with answers, and events.
package link

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/files/debuglog"
	"offstage/internal/transport/socket"
	"offstage/internal/wire"
)

// ErrUnsent means that the link was down before a request left, and ErrDropped that it went down afterwards,
// so the request may have been carried out.
var (
	ErrUnsent  = errors.New("the link to the browser is down")
	ErrDropped = errors.New("the link to the browser dropped")
)

const (
	// writeTime is how long the other end may take to accept a frame. One that takes longer has stopped reading.
	writeTime = 5 * time.Second
	// tellDelay lets a reply reach its client before the browser takes the processor.
	tellDelay = 2 * time.Millisecond
)

// Link is an open connection. It is safe for concurrent use.
type Link struct {
	conn    wire.Conn
	onEvent func(wire.Message)
	done    chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan wire.Message

	telling sync.Mutex
	untold  []wire.Message
}

// New starts reading conn. Events reach onEvent in order, each before any answer sent after it; it must not block.
func New(conn wire.Conn, onEvent func(wire.Message)) *Link {
	l := &Link{conn: conn, onEvent: onEvent, done: make(chan struct{}), waiting: map[int]chan wire.Message{}}
	fault.Go(l.read)
	return l
}

// Dial connects to a relay's socket.
func Dial(ctx context.Context, path string) (wire.Conn, error) {
	conn, err := socket.Dial(ctx, path)
	if err != nil {
		return nil, err
	}
	return wire.NewStream(conn, conn), nil
}

// Probe asks the extension behind a relay's socket who it is, without becoming an agent.
func Probe(ctx context.Context, path string) (wire.Profile, error) {
	conn, err := Dial(ctx, path)
	if err != nil {
		return wire.Profile{}, err
	}
	l := New(conn, func(wire.Message) {})
	defer l.Close()
	return l.Hello(ctx, nil)
}

// Hello shakes hands. An extension of another protocol answers too, but then refuses everything else.
func (l *Link) Hello(ctx context.Context, agent *wire.AgentInfo) (wire.Profile, error) {
	return wire.Hello.Ask(ctx, l, wire.Greeting{
		Versions: wire.Versions{Protocol: wire.Protocol, Version: offstage.Version},
		Agent:    agent,
	})
}

// Call sends request with params as its body and decodes the answer into result.
func (l *Link) Call(ctx context.Context, request wire.Message, params, result any) error {
	answer, err := l.Exchange(ctx, request, params)
	if err != nil {
		return err
	}
	return Decode(request.Op, answer, result)
}

// Exchange sends request with params as its body, and fails only if no answer comes. When ctx ends first, the extension
// is told, so that work which has not begun never does.
func (l *Link) Exchange(ctx context.Context, request wire.Message, params any) (answer wire.Message, err error) {
	if err := ctx.Err(); err != nil {
		return answer, err
	}
	if request.Body, err = wire.Marshal(params); err != nil {
		return answer, err
	}
	if deadline, ok := ctx.Deadline(); ok {
		request.TimeoutMs = int(time.Until(deadline).Milliseconds()) + 1
	}
	answers := make(chan wire.Message, 1)
	l.mu.Lock()
	l.lastID++
	request.ID = l.lastID
	l.waiting[request.ID] = answers
	l.mu.Unlock()
	defer func() {
		l.mu.Lock()
		delete(l.waiting, request.ID)
		l.mu.Unlock()
	}()

	l.sendUntold()
	began := time.Now()
	request.Call = debuglog.Traced(ctx)
	debuglog.Step(request.Call, debuglog.Server, "asked", "op", request.Op, "tab", request.Tab, "bytes", len(request.Body))
	if err := l.send(request); err != nil {
		return answer, err
	}
	select {
	case answer = <-answers:
		debuglog.Step(answer.Call, debuglog.Worker, "answered", "op", request.Op, "ms", answer.TookMs, "failed", answer.Error != nil, "bytes", len(answer.Body))
		return answer, nil
	case <-ctx.Done():
		_ = l.send(wire.Message{ID: request.ID, Cancel: true}) // A link that is down has nothing to cancel.
		return answer, fault.Waiting{Err: ctx.Err(), For: request.Op, Time: time.Since(began)}
	case <-l.done:
		if len(answers) > 0 {
			return <-answers, nil
		}
		return answer, ErrDropped
	}
}

// Tell sends a request whose answer, and whose failure, nobody needs. It goes in a moment, and before any later request.
func (l *Link) Tell(request wire.Message, params any) {
	l.mu.Lock()
	l.lastID++
	request.ID = l.lastID
	l.mu.Unlock()
	if body, err := wire.Marshal(params); err == nil {
		request.Body = body
		l.telling.Lock()
		defer l.telling.Unlock()
		l.untold = append(l.untold, request)
		time.AfterFunc(tellDelay, l.sendUntold)
	}
}

func (l *Link) sendUntold() {
	l.telling.Lock()
	defer l.telling.Unlock()
	for _, request := range l.untold {
		_ = l.send(request)
	}
	l.untold = nil
}

// Done is closed once the link is down.
func (l *Link) Done() <-chan struct{} { return l.done }

// Close takes the link down, once what was told has gone.
func (l *Link) Close() {
	l.sendUntold()
	l.hangUp()
}

func (l *Link) hangUp() {
	_ = l.conn.Close()
	<-l.done
}

func (l *Link) send(message wire.Message) error {
	data, err := wire.Marshal(message)
	if err != nil {
		return err
	}
	if len(data) > wire.MaxMessage {
		return fault.New(fault.LimitExceeded, "the request is over the link's limit of %d MiB. Send less at once.", wire.MaxMessage>>20)
	}
	for frame := range wire.Split(data, message.ID) {
		frame.Call = message.Call
		if err := l.write(frame); err != nil {
			l.hangUp() // So that whoever hears of this finds the link down.
			return fmt.Errorf("%w: %w", ErrUnsent, err)
		}
	}
	return nil
}

func (l *Link) write(frame wire.Frame) error {
	stuck := time.AfterFunc(writeTime, func() { _ = l.conn.Close() })
	defer stuck.Stop()
	return l.conn.Write(frame)
}

func (l *Link) read() {
	defer close(l.done)
	defer func() { _ = l.conn.Close() }()
	var joiner wire.Joiner
	for {
		frame, err := l.conn.Read()
		if err != nil {
			return
		}
		data, err := joiner.Add(frame)
		if err != nil {
			return
		}
		if data == nil {
			continue
		}
		var message wire.Message
		if wire.Unmarshal(data, &message) != nil {
			return
		}
		l.deliver(message)
	}
}

func (l *Link) deliver(message wire.Message) {
	if message.ID == 0 {
		l.onEvent(message)
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if answers, ok := l.waiting[message.ID]; ok {
		delete(l.waiting, message.ID)
		answers <- message
	}
}

// Decode returns the failure in the answer to an operation, or puts its body into result.
func Decode(op string, answer wire.Message, result any) error {
	if answer.Error != nil {
		return answer.Error
	}
	if len(answer.Body) == 0 {
		return nil
	}
	if err := wire.Unmarshal(answer.Body, result); err != nil {
		return fmt.Errorf("reading the answer to %s: %w", op, err)
	}
	return nil
}
