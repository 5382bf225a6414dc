// Package timing owns durations given in milliseconds, and pauses that a call's cancellation ends.
//
// It is in the base layer, and may import only other base packages.
package timing

import (
	"context"
	"time"
)

// Sleep waits for the duration, or until ctx ends.
func Sleep(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Ms turns a setting or argument in milliseconds into a duration.
func Ms(ms int) time.Duration { return time.Duration(ms) * time.Millisecond }
