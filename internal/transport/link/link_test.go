package link

import (
	"errors"
	"net"
	"testing"
	"testing/synctest"

	"offstage/internal/wire"
)

func TestASendToARelayThatHasStoppedReadingEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, relays := net.Pipe()
		defer func() { _ = relays.Close() }()
		l := New(wire.NewStream(ours, ours), func(wire.Message) {})
		if _, err := l.Hello(t.Context(), nil); !errors.Is(err, ErrUnsent) {
			t.Errorf("got %v", err)
		}
		<-l.Done()
	})
}

func TestWhatIsToldGoesByItselfAndBeforeALaterRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ours, relays := net.Pipe()
		l, relay := New(wire.NewStream(ours, ours), func(wire.Message) {}), wire.NewStream(relays, relays)
		defer l.Close()
		want := func(op string) {
			t.Helper()
			var message wire.Message
			if frame, err := relay.Read(); err != nil || wire.Unmarshal(frame.Message, &message) != nil || message.Op != op {
				t.Fatalf("got %q and %v, not %s", message.Op, err, op)
			}
		}
		l.Tell(wire.Message{Op: "alone"}, nil)
		want("alone")
		l.Tell(wire.Message{Op: "first"}, nil)
		go func() { _ = l.Call(t.Context(), wire.Message{Op: "second"}, nil, nil) }()
		want("first")
		want("second")
		l.Tell(wire.Message{Op: "last"}, nil)
		go l.Close()
		want("last")
	})
}
