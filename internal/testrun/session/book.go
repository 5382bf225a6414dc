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
)

// lastLookTime is how long the pages of a session that nobody ended are given to hand over their logs.
const lastLookTime = 3 * time.Second

// Book is one agent's sessions.
type Book struct {
	agent  *browser.Agent
	gate   *files.Gate
	runner steps.Runner
	// lapsing counts the sessions that are being ended for being idle.
	lapsing sync.WaitGroup

	// signingIn guards isSignedIn, which is about --actor and the agent's shared browser.
	signingIn  sync.Mutex
	isSignedIn bool

	// mu also guards each session's busy and idle.
	mu       sync.Mutex
	open     []*Session
	starting int
	isClosed bool
	// lapsed are the sessions that timed out, until the agent has been told.
	lapsed []*Session
}

// NewBook returns a book whose sessions end when the agent closes.
func NewBook(agent *browser.Agent, gate *files.Gate, runner steps.Runner) *Book {
	b := &Book{agent: agent, gate: gate, runner: runner}
	agent.OnClose(b.close)
	return b
}

// Find returns the session that has the tab or, for "", the only one.
func (b *Book) Find(handle string) (*Session, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if err := b.refusal(handle); err != nil {
		return nil, err
	}
	if s := b.owner(handle); s != nil {
		return s, nil
	}
	if handle == "" {
		return nil, fault.New(fault.NotFound, "no session is open. Begin one with browser_session start.")
	}
	return nil, fault.New(fault.NotFound, "tab %s is in no session. browser_session list shows those that are.", reply.Quote(handle, 20))
}

// refusal keeps a call from going to a tab that the agent did not mean, or from going unlogged without its knowing.
func (b *Book) refusal(handle string) error {
	if i := slices.IndexFunc(b.lapsed, func(s *Session) bool { return handle == "" || s.has(handle) }); i >= 0 {
		s := b.lapsed[i]
		b.lapsed = slices.Delete(b.lapsed, i, i+1)
		return fault.New(fault.Timeout, "session %s was ended after %v idle, so this call was not made. Its report is in %s. Start another session, or call again to work without one.",
			reply.Quote(s.options.Label, 100), b.idleTime(), s.journal.Dir)
	}
	if handle == "" && len(b.open) > 1 {
		return fault.New(fault.Ambiguous, "%d sessions are open, so this call needs tab:\n%s", len(b.open), b.list().Text())
	}
	return nil
}

func (b *Book) owner(handle string) *Session {
	if i := slices.IndexFunc(b.open, func(s *Session) bool { return handle == "" || s.has(handle) }); i >= 0 {
		return b.open[i]
	}
	return nil
}

// reserve takes one of the places for sessions, until admit is called.
func (b *Book) reserve() error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if limit := b.agent.Settings.MaxSessions; len(b.open)+b.starting >= limit {
		return fault.New(fault.LimitExceeded, "the limit is %s at once (--max-sessions). End one first:\n%s", reply.Count(limit, "session"), b.list().Text())
	}
	b.starting++
	return nil
}

// admit opens a session, or gives up its place if it is nil. It reports false if the agent has left meanwhile.
func (b *Book) admit(s *Session) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.starting--; s == nil || b.isClosed {
		return false
	}
	b.open, b.lapsed = append(b.open, s), nil
	s.idle = time.AfterFunc(b.idleTime(), func() { b.lapse(s) })
	return true
}

// hold counts the calls that are running in a session, which is not idle while there are any.
func (b *Book) hold(s *Session, calls int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if s.busy += calls; slices.Contains(b.open, s) {
		s.idle.Reset(b.idleTime())
	}
}

// remove reports whether the caller is the one who is to finish the session. The caller holds b.mu.
func (b *Book) remove(s *Session) bool {
	i := slices.Index(b.open, s)
	if i >= 0 {
		b.open = slices.Delete(b.open, i, i+1)
		s.idle.Stop()
	}
	return i >= 0
}

func (b *Book) lapse(s *Session) {
	b.mu.Lock()
	isLapsed := s.busy == 0 && b.remove(s)
	if isLapsed {
		b.lapsed = append(b.lapsed, s)
		b.lapsing.Add(1)
	}
	b.mu.Unlock()
	if isLapsed {
		defer b.lapsing.Done()
		s.finishUnasked(report.TimedOut)
	}
}

func (b *Book) close() {
	b.mu.Lock()
	left := slices.Clone(b.open)
	for _, s := range left {
		b.remove(s)
	}
	b.isClosed = true
	b.mu.Unlock()
	for _, s := range left {
		b.lapsing.Go(func() { s.finishUnasked(report.Abandoned) })
	}
	b.lapsing.Wait()
}

func (s *Session) finishUnasked(ending report.Ending) {
	ctx, cancel := context.WithTimeout(context.Background(), lastLookTime)
	defer cancel()
	if _, err := s.finish(ctx, ending); err != nil {
		slog.Error("a session's report could not be written", "folder", s.journal.Dir, "cause", err)
	}
}

func (b *Book) idleTime() time.Duration { return browser.Ms(b.agent.Settings.SessionIdleMs) }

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
func (b *Book) List() Listing {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.list()
}

func (b *Book) list() (listing Listing) {
	for _, s := range b.open {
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
