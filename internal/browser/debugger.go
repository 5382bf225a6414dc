package browser

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/page"

	"offstage/internal/fault"
	"offstage/internal/wire"
)

// eventBacklog is how far a subscriber may fall behind before its channel is closed.
const eventBacklog = 4096

// Debugger is a tab's DevTools Protocol session, as a cdp.Session. Whatever has one value per tab is changed through
// Want alone.
type Debugger struct {
	tab *Tab

	// reconciling guards epoch, want and have.
	reconciling sync.Mutex
	epoch       int64
	want        []Setting
	have        map[string]applied

	filming atomic.Pointer[screencast]

	mu          sync.Mutex
	subscribers map[chan wire.Raw]string
	kept        time.Time
	// leasedUntil is the earliest that the lease can run out.
	leasedUntil time.Time
	lease       wire.Lease
}

func (d *Debugger) keepUntil(until time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.kept = until
}

func (d *Debugger) keptUntil() time.Time {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.kept
}

// Call runs one of the methods that the extension allows.
func (d *Debugger) Call(ctx context.Context, method string, params, result any) error {
	encoded, err := wire.Marshal(params)
	if err != nil {
		return err
	}
	if strings.HasPrefix(method, "Input.") {
		d.tab.inputs.Add(1)
	}
	return d.tab.Call(ctx, wire.Message{Op: string(wire.Command)}, wire.CDP{Method: method, Params: encoded}, result)
}

// Subscribe delivers an event's payloads until cancel is called or the debugger detaches.
func (d *Debugger) Subscribe(method string) (events <-chan wire.Raw, cancel func()) {
	channel := make(chan wire.Raw, eventBacklog)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.subscribers == nil {
		d.subscribers = map[chan wire.Raw]string{}
	}
	d.subscribers[channel] = method
	return channel, func() {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.unsubscribe(channel)
	}
}

func (d *Debugger) unsubscribe(channel chan wire.Raw) {
	if _, ok := d.subscribers[channel]; ok {
		delete(d.subscribers, channel)
		close(channel)
	}
}

// receive runs on the link's reader, so it never waits.
func (d *Debugger) receive(message wire.Message) {
	var event wire.CDP
	detached := message.Op == string(wire.Detached)
	if !detached && (message.Op != string(wire.DebuggerEvent) || wire.Unmarshal(message.Body, &event) != nil) {
		return
	}
	if event.Method == page.ScreencastFrame.Method {
		fault.Go(func() { d.acknowledge(event.Params) })
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if detached {
		d.leasedUntil = time.Time{}
	}
	for channel, method := range d.subscribers {
		switch {
		case detached:
			d.unsubscribe(channel)
			d.kept = time.Time{}
		case len(channel) == cap(channel):
			d.unsubscribe(channel)
		case method == event.Method:
			channel <- event.Params
		}
	}
}
