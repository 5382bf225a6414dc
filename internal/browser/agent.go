// Package browser is an agent's hold on browsers and their tabs: links, handles, locks and the debugger's state.
//
// It may import the base packages, transport and setup.
package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"sync"
	"time"

	"offstage/internal/config"
	"offstage/internal/home"
	"offstage/internal/storagestate"
	"offstage/internal/wire"
)

const (
	// A server that lost its link has this long to come back for its tabs.
	serverGrace = 30 * time.Second
	// A shell agent has no link between calls, and leaves once it has been idle this long.
	shellGrace  = 30 * time.Minute
	goodbyeTime = 3 * time.Second
)

// Agent is one MCP client, or one name in a shell.
type Agent struct {
	Settings config.Settings
	// SignIn, if set, is loaded into the private browser as it starts.
	SignIn *storagestate.State
	// Diagnose, if set, tells why no browser is connected. isHealthy means that one is, and the problem lies elsewhere.
	Diagnose func(context.Context) (problem string, isHealthy bool)

	home    home.Dir
	isShell bool
	// connecting is held while links are made, which can take as long as launching a browser.
	connecting sync.Mutex
	// launched and isolated count the browsers of each kind so far, so that no handle comes back. connecting guards them.
	launched, isolated int
	// opening keeps two first calls from opening a tab each.
	opening sync.Mutex

	secrets secrets
	pauses  pauses

	mu       sync.Mutex
	info     wire.AgentInfo
	browsers []*Browser
	private  *private
	current  *Tab
	// within is the isolated browser of the latest current tab. Closing that tab must not send the next call to the
	// person's browser.
	within  *Browser
	news    []string
	onClose []func()
}

// NewAgent returns an agent that lasts as long as its server. It connects when it is first used.
func NewAgent(dir home.Dir, settings config.Settings) *Agent {
	info := wire.AgentInfo{ID: rand.Text(), Name: settings.Agent, GraceMs: int(serverGrace.Milliseconds())}
	return &Agent{Settings: settings, home: dir, info: info}
}

// NewShellAgent returns an agent that is known by its name, so that the next process finds its tabs.
func NewShellAgent(dir home.Dir, settings config.Settings) *Agent {
	name := cmp.Or(settings.Agent, "shell")
	info := wire.AgentInfo{ID: "shell:" + name, Name: name, GraceMs: int(shellGrace.Milliseconds())}
	return &Agent{Settings: settings, home: dir, info: info, isShell: true}
}

// Introduce names an agent that the settings left unnamed.
func (a *Agent) Introduce(name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.info.Name = cmp.Or(a.info.Name, name)
}

// IsShell reports whether the agent's process ends with its call.
func (a *Agent) IsShell() bool { return a.isShell }

// OnClose has Close begin with finish, while the agent's browsers are still there.
func (a *Agent) OnClose(finish func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.onClose = append(a.onClose, finish)
}

// Close lets everything go. A shell agent keeps its tabs in the person's browser for its next call.
func (a *Agent) Close() {
	a.mu.Lock()
	finishers := a.onClose
	a.mu.Unlock()
	for _, finish := range finishers {
		finish()
	}
	a.connecting.Lock()
	defer a.connecting.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), goodbyeTime)
	defer cancel()
	for _, b := range a.linked() {
		if !a.isShell && !b.Private {
			_, _ = wire.Goodbye.Ask(ctx, b, wire.None{}) // Otherwise the grace period runs out.
		}
		b.close()
	}
	if a.private != nil {
		a.private.close()
	}
}
