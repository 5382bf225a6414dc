package relay

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"offstage/internal/fault"
	"offstage/internal/home"
	"offstage/internal/transport/pairing"
)

const (
	// lonelyTime is how long a paired relay stays without a browser. A server that needs it starts another.
	lonelyTime = 30 * time.Second
	checkTime  = 500 * time.Millisecond
)

// ServePaired relays for each paired browser that connects. It returns when none has been connected for a while, when
// the pairing changes, or when ctx ends.
func ServePaired(ctx context.Context, dir home.Dir) error {
	paired, err := pairing.Load(dir)
	if err != nil || paired == nil {
		return err
	}
	listening, err := ListenWebSocket(paired.Port, paired.Secret)
	if err != nil {
		return fmt.Errorf("the paired port: %w", err)
	}
	defer listening.Close()

	var serving fault.Group
	defer serving.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var connected atomic.Int32
	for count, lastSeen := 0, time.Now(); ctx.Err() == nil && time.Since(lastSeen) < lonelyTime; {
		waiting, cancel := context.WithTimeout(ctx, checkTime)
		if browser, err := listening.Next(waiting); err == nil {
			connected.Add(1)
			count++
			suffix := fmt.Sprint("-", count%100) // A socket's path has little room.
			serving.Go(func() {
				defer connected.Add(-1)
				_ = serve(ctx, dir, suffix, browser) // The extension connects again by itself.
			})
		}
		cancel()
		if connected.Load() > 0 {
			lastSeen = time.Now()
		}
		if now, _ := pairing.Load(dir); now == nil || *now != *paired {
			break
		}
	}
	return nil
}
