package browser

import (
	"context"
	"sync"

	"offstage/internal/fault"
)

// pauses holds the function that cancels each piece of work which must stop when the person presses Pause all.
type pauses struct{ cancels sync.Map }

func (p *pauses) hear() {
	paused := fault.New(fault.PolicyDenied, "the person has paused Offstage. Wait, or ask them to resume it in its popup.")
	p.cancels.Range(func(cancel, _ any) bool {
		(*cancel.(*context.CancelCauseFunc))(paused)
		return true
	})
}

// UntilPaused returns a context that ends when the person pauses Offstage. It is for work that the extension cannot
// stop, because it goes on in the server.
func (a *Agent) UntilPaused(ctx context.Context) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	a.pauses.cancels.Store(&cancel, true)
	return ctx, func() {
		a.pauses.cancels.Delete(&cancel)
		cancel(nil)
	}
}
