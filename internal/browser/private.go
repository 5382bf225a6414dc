package browser

import (
	"context"
	"crypto/rand"
	"net"
	"path/filepath"
	"slices"
	"time"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/setup/launch"
	"offstage/internal/storagestate"
	"offstage/internal/transport/relay"
	"offstage/internal/wire"
)

// LaunchTime is how long a private browser is given to start.
const LaunchTime = 30 * time.Second

// private is a launched browser. Its relay runs in this process, so no other agent sees it.
type private struct {
	listener               *relay.WebSocketListener
	process                *launch.Browser
	relays                 fault.Group
	isIsolated, isSignedIn bool
}

// Isolation is how one launched browser differs from another.
type Isolation struct {
	SignIn *storagestate.State
	Headed bool
}

// Isolate launches a browser that shares nothing with the agent's others. Its tabs are reached by their handles, or by
// being current, until Discard.
func (a *Agent) Isolate(ctx context.Context, how Isolation) (*Browser, error) {
	ctx, cancel := context.WithTimeout(ctx, LaunchTime)
	defer cancel()
	p, err := a.launch(ctx, how)
	if err != nil {
		return nil, err
	}
	p.isIsolated = true
	a.connecting.Lock()
	defer a.connecting.Unlock()
	b, err := a.linkTo(ctx, p)
	if err != nil {
		p.close()
	}
	return b, err
}

// Discard ends an isolated browser.
func (a *Agent) Discard(b *Browser) {
	a.connecting.Lock()
	a.mu.Lock()
	a.browsers = slices.DeleteFunc(a.browsers, func(other *Browser) bool { return other == b })
	if a.within == b {
		a.current, a.within = nil, nil
	}
	a.mu.Unlock()
	a.connecting.Unlock()
	b.close()
	b.process.close()
}

// relinkIsolated waits for an isolated browser's extension to come back, as it does when its worker restarts.
func (a *Agent) relinkIsolated(ctx context.Context, b *Browser) error {
	if b.isLinked() {
		return nil
	}
	a.connecting.Lock()
	defer a.connecting.Unlock()
	switch {
	case b.isLinked():
		return nil
	case b.process.hasEnded():
		return fault.New(fault.TabGone, "the session's browser has closed, and its tabs with it. End the session with browser_session.")
	}
	ctx, cancel := context.WithTimeout(ctx, returnTime)
	defer cancel()
	_, err := a.linkTo(ctx, b.process)
	return err
}

func (a *Agent) connectPrivate(ctx context.Context) (err error) {
	if len(a.shared()) > 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, LaunchTime)
	defer cancel()
	if a.private != nil && a.private.hasEnded() {
		a.private.close()
		a.private = nil
		a.setCurrent(nil)
		reply.Note(ctx, "The private browser had closed, and its tabs with it.")
	}
	if a.private == nil {
		if a.private, err = a.launch(ctx, Isolation{SignIn: a.SignIn}); err != nil {
			return err
		}
		switch {
		case a.Settings.Browser != "auto":
		case a.Settings.Launches():
			reply.Note(ctx, "This is a private browser, since the settings ask for what only such a browser can do.")
		default:
			reply.Note(ctx, `This is a private browser, signed in to nothing. To work in the person's own, run "offstage install".`)
		}
	}
	_, err = a.linkTo(ctx, a.private)
	return err
}

func (a *Agent) linkTo(ctx context.Context, p *private) (*Browser, error) {
	extension, err := p.listener.Next(ctx)
	if err != nil {
		return nil, fault.New(fault.NoBrowser, "the private browser's extension did not connect (%v). "+
			"Try again, or name another browser with --browser-path.", err)
	}
	r := relay.New(extension)
	p.relays.Go(func() { _ = r.Run() })
	ours, theirs := net.Pipe()
	r.Add(wire.NewStream(theirs, theirs))
	return a.greet(ctx, wire.NewStream(ours, ours), "", p)
}

func (a *Agent) launch(ctx context.Context, how Isolation) (*private, error) {
	executable, err := launch.Find(a.Settings.BrowserPath)
	if err != nil {
		return nil, err
	}
	extension, err := offstage.Extension()
	if err != nil {
		return nil, fault.New(fault.NoBrowser, "%v.", err)
	}
	secret := rand.Text()
	listener, err := relay.ListenWebSocket(0, secret)
	if err != nil {
		return nil, err
	}
	pairing, _ := wire.Marshal(wire.Pairing{Port: listener.Port(), Secret: secret})
	headers, _ := wire.Marshal(new(a.Settings.Headers()))
	downloads, _ := filepath.Abs(filepath.Join(a.OutputDir(), "downloads"))
	process, err := launch.Start(ctx, launch.Options{
		Executable:              executable,
		Headed:                  a.Settings.Headed || how.Headed,
		Extension:               extension,
		Extra:                   map[string][]byte{"link.json": pairing, "headers.json": headers},
		Downloads:               downloads,
		SignIn:                  how.SignIn,
		Proxy:                   a.Settings.Proxy,
		IgnoreCertificateErrors: a.Settings.IgnoreCertificateErrors,
	})
	if err != nil {
		listener.Close()
		return nil, err
	}
	if how.SignIn != nil {
		reply.Note(ctx, "%s", reply.Lines(how.SignIn.Caveats()...))
	}
	return &private{listener: listener, process: process, isSignedIn: how.SignIn != nil}, nil
}

func (p *private) hasEnded() bool {
	select {
	case <-p.process.Done():
		return true
	case <-time.After(300 * time.Millisecond): // The link drops a moment before a dying browser is gone.
		return false
	}
}

func (p *private) close() {
	p.process.Close()
	p.listener.Close()
	p.relays.Wait()
}
