package settle

import (
	"context"
	"iter"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// patience is how long a starved page is given before it is woken. What it lacks is often a request away.
const patience = time.Second

// Until repeats try until it is done or limit has passed, and returns its last error. A page that is replaced during a
// try is tried again, so try must change nothing.
func Until(ctx context.Context, limit time.Duration, try func() (done bool, err error)) error {
	began := time.Now()
	for pause := range pauses() {
		done, err := try()
		if done && !fault.Is(err, fault.PageChanged) || time.Since(began) >= limit {
			return err
		}
		if err := timing.Sleep(ctx, pause); err != nil {
			return err
		}
	}
	return nil
}

// WakeIfStarved is the last resort of a wait that the agent asked for. If the wait lasts, and the tab was taken over
// after its page had loaded, it wakes the tab. The returned function ends the wait.
func WakeIfStarved(ctx context.Context, tab *browser.Tab) (stop func()) {
	waiting, cancel := context.WithCancel(ctx)
	stopped := make(chan struct{})
	fault.Go(func() {
		defer close(stopped)
		if tab.Settings().Debugger == "never" || timing.Sleep(waiting, patience) != nil {
			return
		}
		// Whatever is being waited for will meet any failure too, and say more about it.
		if page, _ := wire.ReadState.In(waiting, tab, wire.MainFrame, wire.None{}); page.Starved {
			_, _ = tab.Wake(ctx, browser.WakeUp)
		}
	})
	return func() {
		cancel()
		<-stopped
	}
}

// pauses begin short, because most of what is waited for is nearly there.
func pauses() iter.Seq[time.Duration] {
	return func(yield func(time.Duration) bool) {
		for pause := 2 * time.Millisecond; yield(pause); pause = min(pause*3/2, 30*time.Millisecond) {
		}
	}
}
