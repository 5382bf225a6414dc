package browser

import (
	"cmp"
	"context"
	"strconv"
	"sync"
	"sync/atomic"

	"offstage/internal/transport/link"
	"offstage/internal/wire"
)

// Browser is one profile with the extension in it. It outlives any one link to it.
type Browser struct {
	Private bool
	// SignedIn is set for a private browser that was given a sign-in, until a page asks it to sign in.
	SignedIn atomic.Bool
	// SignInDoubted is set when that happens, until a test session has noted it.
	SignInDoubted atomic.Bool

	agent       *Agent
	id          string
	defaultName string
	suffix      string
	process     *private
	// socket is guarded by the agent's connecting lock.
	socket string

	mu      sync.Mutex
	link    *link.Link
	profile wire.Profile
	tabs    map[int]*Tab
}

// Call makes a Browser a wire.Caller.
func (b *Browser) Call(ctx context.Context, request wire.Message, params, result any) error {
	if !b.isLinked() {
		return link.ErrUnsent
	}
	return b.currentLink().Call(ctx, request, params, result)
}

// IsIsolated reports whether the browser came from Isolate.
func (b *Browser) IsIsolated() bool { return b.process != nil && b.process.isIsolated }

// Profile is what the extension said of itself.
func (b *Browser) Profile() wire.Profile {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.profile
}

// Name is what the person calls the browser, or else a name from its brand. Both stay with the profile.
func (b *Browser) Name() string { return cmp.Or(b.Profile().Name, b.defaultName) }

// refreshName asks again, since the person may have renamed the profile. If that fails, so will what follows.
func (b *Browser) refreshName(ctx context.Context) {
	if profile, err := b.currentLink().Hello(ctx, nil); err == nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.profile.Name = profile.Name
	}
}

// Handle is the public name of the tab with that number.
func (b *Browser) Handle(number int) string { return "t" + strconv.Itoa(number) + b.suffix }

// Open opens a blank background tab without making it the agent's current one.
func (b *Browser) Open(ctx context.Context, opening wire.Opening) (*Tab, error) {
	info, err := wire.OpenTab.Ask(ctx, b, opening)
	if err != nil {
		return nil, err
	}
	tab := b.Tab(info.Tab)
	tab.isScratch = opening.Scratch
	return tab, nil
}

// Tab is the tab with that number, as a notice gives it.
func (b *Browser) Tab(number int) *Tab {
	b.mu.Lock()
	defer b.mu.Unlock()
	tab, ok := b.tabs[number]
	if !ok {
		tab = newTab(b, number)
		b.tabs[number] = tab
	}
	return tab
}

func (b *Browser) forget(tab *Tab) {
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.tabs, tab.number)
}

func (b *Browser) relink(l *link.Link, socket string, profile wire.Profile) {
	b.mu.Lock()
	old := b.link
	b.link, b.socket, b.profile = l, socket, profile
	b.mu.Unlock()
	if old != nil {
		old.Close()
	}
}

func (b *Browser) currentLink() *link.Link {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.link
}

func (b *Browser) isLinked() bool {
	l := b.currentLink()
	if l == nil {
		return false
	}
	select {
	case <-l.Done():
		return false
	default:
		return true
	}
}

func (b *Browser) close() { b.currentLink().Close() }

// router takes a link's events to their tabs. A link exists before the handshake says whose it is.
type router struct {
	agent *Agent
	to    atomic.Pointer[Browser]
}

func (r *router) route(event wire.Message) {
	if event.Op == string(wire.Secrets) {
		r.agent.secrets.hear(r, event)
		return
	}
	if event.Op == string(wire.Paused) {
		r.agent.pauses.hear()
		return
	}
	b := r.to.Load()
	if b == nil {
		return
	}
	if event.Op == string(wire.Handed) || event.Op == string(wire.Taken) {
		b.agent.hear(b.Tab(event.Tab), event)
		return
	}
	b.mu.Lock()
	tab := b.tabs[event.Tab]
	b.mu.Unlock()
	switch {
	case tab == nil:
	case event.Op == string(wire.News):
		tab.news.Add(1)
	default:
		tab.debugger.receive(event)
	}
}
