// Package session brackets an agent's calls as a test: it logs each, judges the whole, and leaves a report and a flow.
package session

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/testrun/report"
	"offstage/internal/timing"
)

// lastLookTime is how long the pages of a session that nobody ended are given to hand over their logs.
const lastLookTime = 3 * time.Second

// Manager is one agent's sessions.
type Manager struct {
	agent  *browser.Agent
	gate   *files.Gate
	runner steps.Runner
	// ending counts the sessions that are being ended for being idle.
	ending fault.Group

	// signingIn guards isSignedIn, which is about --actor and the agent's shared browser.
	signingIn  sync.Mutex
	isSignedIn bool

	// mu also guards each session's busy and idle.
	mu       sync.Mutex
	open     []*Session
	starting int
	isClosed bool
	// timedOut are the sessions that timed out, until the agent has been told.
	timedOut []*Session
	// unsaved are the sessions that have ended, and whose files could not all be written.
	unsaved []*Session
}

// NewManager returns a manager whose sessions end when the agent closes.
func NewManager(agent *browser.Agent, gate *files.Gate, runner steps.Runner) *Manager {
	m := &Manager{agent: agent, gate: gate, runner: runner}
	agent.OnClose(m.close)
	return m
}

// Find returns the session that has the tab or, for "", the only one.
func (m *Manager) Find(handle string) (*Session, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.refusal(handle); err != nil {
		return nil, err
	}
	if s := m.owner(handle); s != nil {
		return s, nil
	}
	if handle == "" {
		return nil, fault.New(fault.NotFound, "no session is open. Begin one with browser_session start.")
	}
	return nil, fault.New(fault.NotFound, "tab %s is in no session. browser_session list shows those that are.", reply.Quote(handle, 20))
}

// FindToEnd is Find, but also gives a session whose end must be repeated, unless an open one is meant.
func (m *Manager) FindToEnd(handle string) (*Session, error) {
	s, err := m.Find(handle)
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.IndexFunc(m.unsaved, func(s *Session) bool { return handle == "" || s.has(handle) })
	if i >= 0 && fault.Is(err, fault.NotFound) {
		return m.unsaved[i], nil
	}
	return s, err
}

func (m *Manager) keepUnsaved(s *Session) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.unsaved = append(m.unsaved, s)
}

// takeUnsaved reports whether the caller is the one who is to write the session's files again.
func (m *Manager) takeUnsaved(s *Session) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.Index(m.unsaved, s)
	if i >= 0 {
		m.unsaved = slices.Delete(m.unsaved, i, i+1)
	}
	return i >= 0
}

// refusal keeps a call from going to a tab that the agent did not mean, or from going unlogged without its knowing.
func (m *Manager) refusal(handle string) error {
	if i := slices.IndexFunc(m.timedOut, func(s *Session) bool { return handle == "" || s.has(handle) }); i >= 0 {
		s := m.timedOut[i]
		m.timedOut = slices.Delete(m.timedOut, i, i+1)
		return fault.New(fault.Timeout, "session %s was ended after %v idle, so this call was not made. Its report is in %s. "+
			"Start another session, or call again to work without one.",
			reply.Quote(s.options.Label, 100), m.idleTime(), s.journal.Dir)
	}
	if handle == "" && len(m.open) > 1 {
		return fault.New(fault.Ambiguous, "%d sessions are open, so this call needs tab:\n%s", len(m.open), m.list().Text())
	}
	return nil
}

func (m *Manager) owner(handle string) *Session {
	if i := slices.IndexFunc(m.open, func(s *Session) bool { return handle == "" || s.has(handle) }); i >= 0 {
		return m.open[i]
	}
	return nil
}

// reserve takes one of the places for sessions, until admit is called.
func (m *Manager) reserve() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if limit := m.agent.Settings.MaxSessions; len(m.open)+m.starting >= limit {
		return fault.New(fault.LimitExceeded, "the limit is %s at once (--max-sessions). End one first:\n%s",
			reply.Count(limit, "session"), m.list().Text())
	}
	m.starting++
	return nil
}

// admit opens a session, or gives up its place if it is nil. It reports false if the agent has left meanwhile.
func (m *Manager) admit(s *Session) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.starting--; s == nil || m.isClosed {
		return false
	}
	m.open, m.timedOut = append(m.open, s), nil
	s.idle = time.AfterFunc(m.idleTime(), fault.Logged(func() { m.endIfIdle(s) }))
	return true
}

// hold counts the calls that are running in a session, which is not idle while there are any.
func (m *Manager) hold(s *Session, calls int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s.busy += calls; slices.Contains(m.open, s) {
		s.idle.Reset(m.idleTime())
	}
}

// remove reports whether the caller is the one who is to finish the session. The caller holds m.mu.
func (m *Manager) remove(s *Session) bool {
	i := slices.Index(m.open, s)
	if i >= 0 {
		m.open = slices.Delete(m.open, i, i+1)
		s.idle.Stop()
	}
	return i >= 0
}

func (m *Manager) endIfIdle(s *Session) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if s.busy > 0 {
		return
	}
	if wasOpen := m.remove(s); wasOpen {
		m.timedOut = append(m.timedOut, s)
		m.ending.Go(fault.Logged(func() { s.finishUnasked(report.TimedOut) }))
	}
}

func (m *Manager) close() {
	m.mu.Lock()
	left := slices.Clone(m.open)
	for _, s := range left {
		m.remove(s)
	}
	unsaved := m.unsaved
	m.isClosed, m.unsaved = true, nil
	m.mu.Unlock()
	for _, s := range unsaved {
		_, _ = s.writeFiles() // Whoever ended it has been told why this may fail.
	}
	for _, s := range left {
		m.ending.Go(fault.Logged(func() { s.finishUnasked(report.Abandoned) }))
	}
	m.ending.Wait()
}

func (s *Session) finishUnasked(ending report.Ending) {
	ctx, cancel := context.WithTimeout(context.Background(), lastLookTime)
	defer cancel()
	if _, err := s.finish(ctx, ending); err != nil {
		slog.Error("a session's report could not be written", "folder", s.journal.Dir, "cause", err)
	}
}

func (m *Manager) idleTime() time.Duration { return timing.Ms(m.agent.Settings.SessionIdleMs) }

// Listing is the open sessions.
type Listing struct {
	Sessions []Listed `json:"sessions"`
}

// Listed is an open session, as it stands.
type Listed struct {
	report.Summary
	Tabs []string `json:"tabs"`
}

// List returns the open sessions, oldest first.
func (m *Manager) List() Listing {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.list()
}

func (m *Manager) list() (listing Listing) {
	for _, s := range m.open {
		s.mu.Lock()
		listing.Sessions = append(listing.Sessions, Listed{s.journal.Summary(), slices.Clone(s.tabs)})
		s.mu.Unlock()
	}
	return listing
}

// Text gives each session a line.
func (l Listing) Text() string {
	if len(l.Sessions) == 0 {
		return "No session is open."
	}
	lines := make([]string, len(l.Sessions))
	for i, s := range l.Sessions {
		lines[i] = fmt.Sprintf("%s %s: %s, %d failed", strings.Join(s.Tabs, " "), reply.Quote(s.Label, 100), reply.Count(s.Calls, "call"), s.Failures)
	}
	return reply.Lines(lines...)
}
