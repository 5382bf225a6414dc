package browser

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"

	"offstage/internal/wire"
)

// Setting is something of which the DevTools Protocol keeps one value per tab: a screencast, metrics, a Fetch pattern.
// Features say what they want. The Debugger sends what the tab does not have, and again after each new attachment.
type Setting struct {
	// Set's method identifies the setting. Clear undoes it.
	Set, Clear wire.CDP
	// EndsWithLease settings end with the lease. The others come back with the next one, and go to scratch tabs.
	EndsWithLease bool
	// Serve, if set, is called just before Set is sent, to subscribe to the events that it causes. The function that
	// it returns is called once the setting no longer holds.
	Serve func(*Debugger) (stop func())
}

// applied is a Setting that the tab has.
type applied struct {
	Setting
	stop func()
}

// Command encodes a typed command for a Setting.
func Command[P, R any](command cdp.Command[P, R], params P) wire.CDP {
	encoded, _ := wire.Marshal(params) // The protocol's own types always encode.
	return wire.CDP{Method: command.Method, Params: encoded}
}

// Operation encodes, for a Setting, an operation of the worker's that lasts as long as the attachment does.
func Operation[P, R any](op wire.TabOp[P, R], params P) wire.CDP {
	encoded, _ := wire.Marshal(params) // The wire's own types always encode.
	return wire.CDP{Method: string(op), Params: encoded}
}

// Want adds the settings, each in place of any with the same method. One that Chrome refuses is not kept.
func (d *Debugger) Want(ctx context.Context, settings ...Setting) error {
	d.reconciling.Lock()
	defer d.reconciling.Unlock()
	for _, setting := range settings {
		if err := d.apply(ctx, setting); err != nil {
			return err
		}
		if i := slices.IndexFunc(d.want, setting.isSame); i >= 0 {
			d.want[i] = setting
		} else {
			d.want = append(d.want, setting)
		}
	}
	return nil
}

// Drop clears the settings with those methods.
func (d *Debugger) Drop(ctx context.Context, methods ...string) error {
	d.reconciling.Lock()
	defer d.reconciling.Unlock()
	d.want = slices.DeleteFunc(d.want, func(s Setting) bool { return slices.Contains(methods, s.Set.Method) })
	for _, method := range methods {
		if had, ok := d.have[method]; ok {
			if err := d.unset(ctx, had); err != nil {
				return err
			}
		}
	}
	return nil
}

// Lasting returns the settings that outlive a lease, in the order in which they were first wanted.
func (t *Tab) Lasting() []Setting {
	d := t.debugger
	d.reconciling.Lock()
	defer d.reconciling.Unlock()
	return slices.DeleteFunc(slices.Clone(d.want), func(s Setting) bool { return s.EndsWithLease })
}

// renew notes the lease and reports whether it is a new attachment, which has nothing set and is given what lasts.
func (d *Debugger) renew(ctx context.Context, lease wire.Lease) (isNew bool, err error) {
	d.reconciling.Lock()
	defer d.reconciling.Unlock()
	if isNew = lease.Epoch != d.epoch; isNew {
		d.epoch = lease.Epoch
		d.keepOnly(func(s Setting) bool { return !s.EndsWithLease })
	}
	for _, setting := range d.want {
		if _, ok := d.have[setting.Set.Method]; !ok && err == nil {
			err = d.apply(ctx, setting)
		}
	}
	return isNew, err
}

// reset forgets every setting, for a tab that leaves advanced mode or the agent.
func (d *Debugger) reset() {
	d.reconciling.Lock()
	defer d.reconciling.Unlock()
	d.keepOnly(func(Setting) bool { return false })
}

// keepOnly follows a detachment: the tab has nothing, and only some settings are still wanted.
func (d *Debugger) keepOnly(isWanted func(Setting) bool) {
	for _, had := range d.have {
		had.stop()
	}
	d.have = map[string]applied{}
	d.want = slices.DeleteFunc(d.want, func(s Setting) bool { return !isWanted(s) })
}

func (d *Debugger) apply(ctx context.Context, setting Setting) error {
	had, ok := d.have[setting.Set.Method]
	if ok && setting.Serve == nil && bytes.Equal(had.Set.Params, setting.Set.Params) {
		return nil
	}
	if ok {
		had.stop()
		delete(d.have, setting.Set.Method)
	}
	now := applied{setting, func() {}}
	if setting.Serve != nil {
		now.stop = setting.Serve(d)
	}
	if err := d.send(ctx, setting.Set); err != nil {
		now.stop()
		return err
	}
	d.have[setting.Set.Method] = now
	return nil
}

func (d *Debugger) unset(ctx context.Context, had applied) error {
	delete(d.have, had.Set.Method)
	defer had.stop()
	return d.send(ctx, had.Clear)
}

func (d *Debugger) send(ctx context.Context, command wire.CDP) error {
	if strings.HasPrefix(command.Method, "tab.") {
		_, err := wire.TabOp[wire.Raw, wire.None](command.Method).On(ctx, d.tab, command.Params)
		return err
	}
	_, err := wire.Command.On(ctx, d.tab, command)
	return err
}

func (s Setting) isSame(other Setting) bool { return s.Set.Method == other.Set.Method }
