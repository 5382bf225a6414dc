// Package browser is an agent's hold on browsers and their tabs: links, handles, locks and the debugger's state.
//
// It may import the base packages, transport and setup.
package browser

import (
	"cmp"
	"context"
	"crypto/rand"
	"slices"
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
	// ShellIdle is how long a shell's agent stays without a command, whether or not its process does.
	ShellIdle = 30 * time.Minute
	// ShellName is that of a shell's agent, unless the settings give one.
	ShellName   = "shell"
	goodbyeTime = 3 * time.Second
)

// Agent is one MCP client, or one name in a shell.
type Agent struct {
	Settings config.Settings
	// SignIn, if set, is loaded into the private browser as it starts.
	SignIn *storagestate.State
	// Diagnose, if set, tells why no browser is connected. isHealthy means that one is, and the problem lies elsewhere.
	Diagnose func(context.Context) (problem string, isHealthy bool)
	// OutputDir gives that folder, which can move.
	OutputDir func() string
	// IsBrief is set if the agent ends with its one call.
	IsBrief bool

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
	return newAgent(dir, settings, info)
}

// NewShellAgent returns an agent that is known by its name, so that the next process finds its tabs.
func NewShellAgent(dir home.Dir, settings config.Settings) *Agent {
	name := cmp.Or(settings.Agent, ShellName)
	info := wire.AgentInfo{ID: "shell:" + name, Name: name, GraceMs: int(ShellIdle.Milliseconds())}
	agent := newAgent(dir, settings, info)
	agent.isShell = true
	return agent
}

func newAgent(dir home.Dir, settings config.Settings, info wire.AgentInfo) *Agent {
	return &Agent{Settings: settings, OutputDir: func() string { return settings.OutputDir }, home: dir, info: info}
}

// Introduce names an agent that the settings left unnamed.
func (a *Agent) Introduce(name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.info.Name = cmp.Or(a.info.Name, name)
}

// OnClose has Close begin with finish, while the agent's browsers are still there. The last one given runs first.
func (a *Agent) OnClose(finish func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.onClose = append(a.onClose, finish)
}

// Close lets everything go. A shell agent keeps its tabs in the person's browser for its next process.
func (a *Agent) Close() { a.close(!a.isShell) }

// Leave is Close for an agent that will not come back.
func (a *Agent) Leave() { a.close(true) }

func (a *Agent) close(letsTabsGo bool) {
	a.mu.Lock()
	finishers := a.onClose
	a.mu.Unlock()
	for _, finish := range slices.Backward(finishers) {
		finish()
	}
	a.connecting.Lock()
	defer a.connecting.Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), goodbyeTime)
	defer cancel()
	for _, b := range a.linked() {
		if letsTabsGo && !b.Private {
			_, _ = wire.Goodbye.Ask(ctx, b, wire.None{}) // Otherwise the grace period runs out.
		}
		b.close()
	}
	if a.private != nil {
		a.private.close()
	}
}
