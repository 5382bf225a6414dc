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
