package browser

import (
	"context"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"offstage/internal/fault"
	"offstage/internal/wire"
)

// acknowledgeTime bounds the answer to a frame, and the end of a screencast.
const acknowledgeTime = 5 * time.Second

// screencast is a tab's only one.
type screencast struct {
	params page.StartScreencastParams
	// pace delays the answer to each frame. Chrome drops new frames while three are unanswered.
	pace time.Duration
}

// heartbeat is the screencast of a tab that nobody is filming.
var heartbeat = screencast{params: page.StartScreencastParams{MaxWidth: 16, MaxHeight: 16, EveryNthFrame: 1000}}

// awake has a hidden tab drawn and its timers run, and needs both halves. Focus emulation makes the page visible but
// draws it four times a second; a screencast, however small and rare its frames, has it drawn at full rate.
func (d *Debugger) awake() []Setting {
	return []Setting{
		{
			Set:           Command(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}),
			Clear:         Command(emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{}),
			EndsWithLease: true,
		},
		{Set: Command(page.StartScreencast, d.screencast().params), Clear: Command(page.StopScreencast, cdp.Empty{}), EndsWithLease: true},
	}
}

func (d *Debugger) screencast() screencast {
	if filming := d.filming.Load(); filming != nil {
		return *filming
	}
	return heartbeat
}

// Film delivers the tab's frames, up to three for each pace, and lets its animations run until stop is called.
// That leaves a hidden tab asleep, unless it is being kept awake: a page in motion would take the processor.
func (d *Debugger) Film(ctx context.Context, params page.StartScreencastParams, pace time.Duration) (frames <-chan wire.Raw, stop func(), err error) {
	if !d.filming.CompareAndSwap(nil, &screencast{params, pace}) {
		return nil, nil, fault.New(fault.BadArgs, "the tab is being recorded already, so a recording cannot be one of its steps. "+
			"Raise durationMs, or wait with browser_wait_for.")
	}
	frames, unsubscribe := d.Subscribe(page.ScreencastFrame.Method)
	stop = sync.OnceFunc(func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), acknowledgeTime)
		defer cancel()
		unsubscribe()
		d.filming.Store(nil)
		// If these fail the debugger has gone, and the screencast with it.
		_ = d.Drop(ctx, string(wire.Film), page.StartScreencast.Method)
		if d.tab.Info().Advanced || d.keptUntil().After(time.Now()) {
			_ = d.Want(ctx, d.awake()...)
		} else {
			_ = d.Drop(ctx, emulation.SetFocusEmulationEnabled.Method)
		}
	})
	err = d.Drop(ctx, page.StartScreencast.Method)
	if err == nil {
		err = d.Want(ctx, append(d.awake(), Setting{Set: Operation(wire.Film, true), Clear: Operation(wire.Film, false), EndsWithLease: true})...)
	}
	if err != nil {
		stop()
	}
	return frames, stop, err
}

// RestartScreencast restarts the tab's screencast, which has Chrome present a frame. If it fails, the next lease restarts it.
func (d *Debugger) RestartScreencast(ctx context.Context) error {
	d.reconciling.Lock()
	defer d.reconciling.Unlock()
	had, ok := d.have[page.StartScreencast.Method]
	if !ok {
		return nil
	}
	if err := d.unset(ctx, had); err != nil {
		return err
	}
	return d.apply(ctx, had.Setting)
}

// acknowledge keeps a screencast going.
func (d *Debugger) acknowledge(frame wire.Raw) {
	var params page.ScreencastFrameAckParams
	if wire.Unmarshal(frame, &params) == nil {
		time.Sleep(d.screencast().pace)
		ctx, cancel := context.WithTimeout(context.Background(), acknowledgeTime)
		defer cancel()
		_, _ = cdp.Call(ctx, d, page.ScreencastFrameAck, params) // It fails only once the screencast is over.
	}
}
