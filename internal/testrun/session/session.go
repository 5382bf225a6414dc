package session

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"offstage/internal/browser"
	"offstage/internal/diag/logs"
	"offstage/internal/fault"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
	"offstage/internal/wire"
)

// Session is one run. Its tabs are the one that it began in, and those opened from that.
type Session struct {
	manager *Manager
	options Options
	first   *browser.Tab
	// isolated is the session's own browser, if it has one.
	isolated *browser.Browser
	// before is the agent's current tab from before the session.
	before string

	busy int
	idle *time.Timer

	// draining keeps the person's gestures in order, and guards stopRecording.
	draining      sync.Mutex
	stopRecording func()

	mu          sync.Mutex
	journal     *report.Journal
	draft       flow.Draft
	tabs        []string
	secrets     []string
	hadTimeout  bool
	durable     map[string]located
	lastGesture wire.Gesture
	screenshots int
	// dialog is the first to have come since ForgetDialogs.
	dialog *wire.Dialog
	// uncaught are the errors that have failed the session.
	uncaught []string
	isOver   bool
}

// locked changes the session, unless it is over: a call can outlast a client that leaves.
func (s *Session) locked(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.isOver {
		change()
	}
}

func (s *Session) has(handle string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Contains(s.tabs, strings.ToLower(strings.TrimSpace(handle)))
}

func (s *Session) adopt(handle string) {
	s.locked(func() {
		if handle != "" && !slices.Contains(s.tabs, handle) {
			s.tabs = append(s.tabs, handle)
		}
	})
}

// Tab is the handle of the session's nth tab, counted from 1, or empty if there has been none.
func (s *Session) Tab(n int) (handle string) {
	s.locked(func() {
		if 0 < n && n <= len(s.tabs) {
			handle = s.tabs[n-1]
		}
	})
	return handle
}

// Step labels the calls that follow.
func (s *Session) Step(ctx context.Context, label string) {
	s.manager.hold(s, 0)
	s.takeGestures(ctx)
	s.locked(func() {
		label = s.mask(label)
		s.journal.Add(report.Event{Step: label})
		s.draft.Add(flow.Heading(label))
		s.lastGesture = wire.Gesture{}
	})
}

// Note adds a sentence to the report.
func (s *Session) Note(format string, args ...any) {
	s.locked(func() { s.journal.Add(report.Event{Note: s.mask(fmt.Sprintf(format, args...))}) })
}

// HasFailed reports whether the verdict is already FAIL.
func (s *Session) HasFailed() (failed bool) {
	s.locked(func() { failed = s.journal.Summary().Failures > 0 })
	return failed
}

// Fail fails the session for what no call's own reply shows.
func (s *Session) Fail(tool string, cause error) { s.addError(tool, report.Failed, cause) }

func (s *Session) addError(tool string, outcome report.Outcome, cause error) {
	s.locked(func() {
		entry := report.Entry{Tool: tool, Outcome: outcome, AtMs: time.Since(s.journal.Began()).Milliseconds(), Reply: s.mask(cause.Error())}
		s.journal.Add(report.Event{Entry: &entry})
	})
}

// mask needs s.mu.
func (s *Session) mask(text string) string { return redact.Text(redact.Known(text, s.known())) }

// known needs s.mu.
func (s *Session) known() []string { return slices.Concat(s.secrets, s.manager.agent.Secrets()) }

// collectProblems is called after every call, since a tab's log reaches only a few pages back.
func (s *Session) collectProblems(ctx context.Context, tab *browser.Tab) {
	log, err := wire.ReadLog.On(ctx, tab, logs.ProblemQuery)
	if (err != nil || log.Busy) && !fault.Is(err, fault.TabGone) {
		s.Note("The log of tab %s could not always be read, so there may have been more browser problems.", tab.Handle)
	}
	s.locked(func() {
		for _, problem := range logs.Problems(log, s.journal.Began()) {
			problem.Text, problem.URL = redact.Known(problem.Text, s.known()), redact.Known(problem.URL, s.known())
			s.journal.Add(report.Event{Problem: &report.Problem{Problem: problem, Tab: tab.Handle}})
		}
	})
	if s.options.FailOnErrors {
		s.failOnUncaught(log)
	}
}

func (s *Session) failOnUncaught(log wire.Log) {
	for _, line := range log.Lines {
		isNew := false
		s.locked(func() {
			isNew = line.IsUncaught && !logs.Time(line.At).Before(s.journal.Began()) && !slices.Contains(s.uncaught, line.Text)
			if isNew {
				s.uncaught = append(s.uncaught, line.Text)
			}
		})
		if isNew {
			s.Fail("browser_session", fault.New(fault.AssertionFailed, "the page did not catch an error: %s", reply.Quote(line.Text, 300)))
		}
	}
}

// Dir is the folder of the session's report.
func (s *Session) Dir() string { return s.journal.Dir }

// Output is a free path for a file of that name. A replay's is in its report's folder.
func (s *Session) Output(name string) string { return s.manager.gate.Output(name) }

// leave closes the session's browser, and points calls without a tab at the session that remains, or else at where
// they went before an isolated one.
func (s *Session) leave(ctx context.Context) {
	agent, next := s.manager.agent, ""
	if s.isolated != nil {
		if agent.Discard(s.isolated); agent.CurrentHandle() == "" {
			next = s.before
		}
	}
	if open := s.manager.List().Sessions; len(open) == 1 && !slices.Contains(open[0].Tabs, agent.CurrentHandle()) {
		next = open[0].Tabs[0]
	}
	if next == "" {
		return
	}
	if tab, err := agent.Tab(ctx, next); err == nil {
		agent.Resume(tab)
	}
}
