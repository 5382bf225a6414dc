package browser

import (
	"context"
	"net"
	"strconv"
	"time"

	"offstage/internal/home"
	"offstage/internal/setup/launch"
	"offstage/internal/timing"
	"offstage/internal/transport/pairing"
	"offstage/internal/wire"
)

// startPairedRelay starts the relay for the websocket link unless something listens on its port. The relay is its own
// process, because it outlives this server and serves the others too. If it fails, no browser
// connects, and doctor says what to check.
func startPairedRelay(ctx context.Context, dir home.Dir, paired wire.Pairing) {
	dialer := net.Dialer{Timeout: time.Second}
	if conn, err := dialer.DialContext(ctx, "tcp4", "127.0.0.1:"+strconv.Itoa(paired.Port)); err == nil {
		_ = conn.Close()
		return
	}
	_ = launch.StartSelf(dir, "relay")
}

// AwaitPaired gives a paired browser the chance to connect that a server would give it, so that doctor judges the same.
func AwaitPaired(ctx context.Context, dir home.Dir) {
	paired, _ := pairing.Load(dir)
	if paired == nil {
		return
	}
	startPairedRelay(ctx, dir, *paired)
	ctx, cancel := context.WithTimeout(ctx, returnTime)
	defer cancel()
	for len(dir.Sockets()) == 0 && timing.Sleep(ctx, 25*time.Millisecond) == nil {
	}
}
