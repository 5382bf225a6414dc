package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"offstage/internal/browser"
	"offstage/internal/diag/logs"
	"offstage/internal/fault"
	"offstage/internal/files"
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
	isOver      bool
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
}

// Ended is a session's report, and where its files are.
type Ended struct {
	Report report.Report `json:"report"`
	Dir    string        `json:"dir"`
	// Flow and Test are absent if there was nothing to replay.
	Flow string `json:"flow,omitzero"`
	Test string `json:"test,omitzero"`
	// LacksSignIn is set if the session had the person's sign-ins, which a replay does not.
	LacksSignIn bool `json:"lacksSignIn,omitzero"`
	// HadTimeout is set if a call ran out of time.
	HadTimeout bool `json:"-"`
	// Variables are the secrets that both read from the environment.
	Variables []string `json:"variables,omitzero"`
	// NotExported are the tools whose steps the test lacks.
	NotExported []string `json:"notExported,omitzero"`
}

// Verdict is the session's.
func (e Ended) Verdict() reply.Verdict { return e.Report.Summary.Verdict }

// Partial marks a verdict as worth showing when its files could not all be written.
func (Ended) Partial() {}

// Text gives the verdict, then the files.
func (e Ended) Text() string {
	if e.Dir == "" {
		return ""
	}
	lines := []string{
		e.Report.Text(),
		fmt.Sprintf("Report: %s (beside it, %s and %s)", filepath.Join(e.Dir, report.HTMLFile), report.JSONFile, report.JUnitFile),
	}
	if e.Flow != "" {
		lines = append(lines, fmt.Sprintf(`Beside it too: %s for "offstage run", and %s for Playwright.`, filepath.Base(e.Flow),
			filepath.Base(e.Test)))
	}
	if e.LacksSignIn {
		lines = append(lines, "They start signed out. "+
			"If the site needs a sign-in, save it with browser_storage (area state), and pass --storage-state.")
	}
	if len(e.Variables) > 0 {
		lines = append(lines, "They read their secrets from the variables "+strings.Join(e.Variables, ", ")+".")
	}
	if len(e.NotExported) > 0 {
		lines = append(lines, "The Playwright test marks the steps that it cannot make: "+strings.Join(e.NotExported, ", ")+".")
	}
	return reply.Lines(lines...)
}

// End judges the session and writes its files.
func (s *Session) End(ctx context.Context, ending report.Ending) (Ended, error) {
	s.manager.mu.Lock()
	isBusy := s.busy > 0
	isOurs := !isBusy && s.manager.remove(s)
	s.manager.mu.Unlock()
	switch {
	case isBusy:
		return Ended{}, fault.New(fault.NotActionable, "a call is still running in the session, and its outcome counts. "+
			"End the session once that has answered.")
	case !isOurs:
		return Ended{}, fault.New(fault.NotFound, "the session has just ended. Its report is in %s.", s.journal.Dir)
	}
	return s.finish(ctx, ending)
}

func (s *Session) finish(ctx context.Context, ending report.Ending) (ended Ended, err error) {
	s.endRecording(ctx)
	for n := 1; s.Tab(n) != ""; n++ {
		if tab, err := s.manager.agent.Tab(ctx, s.Tab(n)); err == nil {
			s.collectProblems(ctx, tab)
		}
	}
	s.locked(func() {
		s.isOver = true
		ended.Dir, ended.HadTimeout = s.journal.Dir, s.hadTimeout
		ended.Report, err = s.journal.Finish(ending, func(text string) string { return redact.Known(text, s.known()) })
		if s.options.Replay == nil && ended.Report.Summary.Calls > 0 {
			err = errors.Join(err, s.saveFlow(&ended))
		}
	})
	s.leave(ctx)
	if err != nil {
		err = fault.New(fault.PartlyDone, "the session has ended, but not all of its files were written: %v.", err)
	}
	return ended, err
}

func (s *Session) saveFlow(ended *Ended) error {
	f, variables := s.draft.Finish(ended.Report.Summary.Label, s.options.Setup)
	if !slices.ContainsFunc(f.Steps, func(step flow.Step) bool { _, isHeading := step.Heading(); return !isHeading }) {
		return nil
	}
	encoded, unencoded := f.Encode()
	test, notExported, unexported := f.Playwright()
	stem := filepath.Join(ended.Dir, report.Slug(f.Label))
	err := errors.Join(unencoded, unexported)
	if err == nil {
		err = errors.Join(files.WriteAtomic(stem+flow.Suffix, encoded, 0o666), files.WriteAtomic(stem+".spec.js", test, 0o666))
	}
	if err == nil {
		ended.Flow, ended.Test, ended.Variables, ended.NotExported = stem+flow.Suffix, stem+".spec.js", variables, notExported
		ended.LacksSignIn = !s.first.Browser().Private
	}
	return err
}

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
