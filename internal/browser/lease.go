package browser

import (
	"context"
	"slices"
	"time"

	"github.com/chromedp/cdproto/audits"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"

	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

// Reason is why the debugger attaches unasked. There are no others: anything else needs advanced mode.
type Reason string

// The reasons, which end the sentence "The debugger is attached ...".
const (
	FullPage  Reason = "to capture beyond the viewport"
	Draw      Reason = "to draw a hidden tab"
	WakeUp    Reason = "to wake a hidden tab whose page may be waiting to be drawn"
	Recording Reason = "to record"
	thaw      Reason = "to wake a tab that Chrome had frozen"
	advanced  Reason = "for advanced mode"
)

// observing has Chrome keep response bodies and tell the tab's log what only the debugger sees. Network lasts, because
// settings that last depend on it.
var observing = []Setting{
	{Set: Command(network.Enable, network.EnableParams{}), Clear: Command(network.Disable, cdp.Empty{})},
	{Set: Command(audits.Enable, cdp.Empty{}), Clear: Command(audits.Disable, cdp.Empty{}), EndsWithLease: true},
	{Set: Command(log.Enable, cdp.Empty{}), Clear: Command(log.Disable, cdp.Empty{}), EndsWithLease: true},
}

// Debug takes or renews the tab's lease on the debugger. It lasts for the running call, then lingers.
func (t *Tab) Debug(ctx context.Context, why Reason) (*Debugger, error) {
	settings := t.Settings()
	if settings.Debugger == "never" {
		return nil, fault.New(fault.DebuggerUnavailable, "the debugger is needed %s, and --debugger never forbids it. "+
			"Work without that, or change the setting.", why)
	}
	request := wire.LeaseRequest{Reason: string(why), LingerMs: settings.LeaseMs}
	if t.Info().Advanced {
		request = wire.LeaseRequest{Reason: string(advanced), LingerMs: settings.AdvancedIdleMs}
	}
	request.LingerMs = max(request.LingerMs, int(time.Until(t.debugger.keptUntil()).Milliseconds()))
	lease, err := t.debugger.take(ctx, request)
	if err != nil {
		return nil, err
	}
	isNew, err := t.debugger.renew(ctx, lease)
	if isNew && !t.Info().Advanced && !t.browser.Private {
		reply.Note(ctx, "The debugger is attached %s. Its banner shows until %v after its last use.", why, timing.Ms(settings.LeaseMs))
	}
	return t.debugger, err
}

// take asks for the lease. It does not wait for the renewal of one that is far from running out.
func (d *Debugger) take(ctx context.Context, request wire.LeaseRequest) (lease wire.Lease, err error) {
	until := time.Now().Add(timing.Ms(request.LingerMs))
	d.mu.Lock()
	lease, isHeld := d.lease, time.Until(d.leasedUntil) > time.Second
	d.mu.Unlock()
	if isHeld && d.tab.Info().Debugger == request.Reason {
		d.tab.browser.currentLink().Tell(wire.Message{Op: string(wire.Attach), Tab: d.tab.number}, request)
	} else if lease, err = wire.Attach.On(ctx, d.tab, request); err != nil {
		return lease, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.lease, d.leasedUntil = lease, until
	return lease, nil
}

// Wake is Debug for a tab that must be drawn and run its timers although nobody can see it.
func (t *Tab) Wake(ctx context.Context, why Reason) (*Debugger, error) {
	debugger, err := t.Debug(ctx, why)
	if err != nil {
		return nil, err
	}
	if why == advanced {
		return debugger, debugger.Want(ctx, slices.Concat(debugger.awake(), observing)...)
	}
	return debugger, debugger.Want(ctx, debugger.awake()...)
}

// Keep is Wake for work that goes on between calls: the lease lasts until the given time, whatever calls come in
// between. Keeping it until the zero time lets it linger as usual again.
func (t *Tab) Keep(ctx context.Context, why Reason, until time.Time) (*Debugger, error) {
	t.debugger.keepUntil(until)
	debugger, err := t.Wake(ctx, why)
	if err != nil {
		t.debugger.keepUntil(time.Time{})
	}
	return debugger, err
}

// Advanced is Wake for work that the agent must have asked for. need begins a sentence: "reading a response's body".
func (t *Tab) Advanced(ctx context.Context, need string) (*Debugger, error) {
	if !t.Info().Advanced {
		return nil, fault.New(fault.AdvancedModeRequired, "%s needs the debugger, whose banner the person will see. "+
			"Turn it on with browser_advanced_mode.", need)
	}
	return t.Wake(ctx, advanced)
}

// SetAdvanced turns advanced mode on or off. Off, the debugger goes at once.
func (t *Tab) SetAdvanced(ctx context.Context, enable bool) error {
	if !enable && t.Settings().Debugger == "always" {
		return fault.New(fault.PolicyDenied, "--debugger always keeps every tab in advanced mode. Change that setting instead.")
	}
	if err := t.switchAdvanced(ctx, enable); err != nil {
		return err
	}
	if !enable {
		t.debugger.reset()
		t.debugger.keepUntil(time.Time{})
		_, err := wire.Detach.On(ctx, t, wire.None{})
		return err
	}
	_, err := t.Wake(ctx, advanced)
	if err != nil {
		_ = t.switchAdvanced(ctx, false) // The first failure is the one to tell.
	}
	return err
}

func (t *Tab) switchAdvanced(ctx context.Context, enable bool) error {
	if _, err := wire.SetAdvanced.On(ctx, t, enable); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.info.Advanced = enable
	return nil
}

// resumeAdvanced brings the debugger back to a tab in advanced mode. Where it cannot come, what does not need it
// goes on, and what does is told why.
func (t *Tab) resumeAdvanced(ctx context.Context) {
	if t.Settings().Debugger == "always" && !t.Info().Advanced {
		_ = t.switchAdvanced(ctx, true)
	}
	if t.Info().Advanced {
		_, _ = t.Wake(ctx, advanced)
	}
}
