package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
)

// Ended is a session's report, and where its files are.
type Ended struct {
	Report report.Report `json:"report"`
	Dir    string        `json:"dir"`
	// Flow and Test are absent if there was nothing to replay.
	Flow string `json:"flow,omitzero"`
	Test string `json:"test,omitzero"`
	// UnsavedFlow is the flow itself, if its file could not be written.
	UnsavedFlow string `json:"unsavedFlow,omitzero"`
	// LacksSignIn is set if the session had the person's sign-ins, which a replay does not.
	LacksSignIn bool `json:"lacksSignIn,omitzero"`
	// HadTimeout is set if a call ran out of time.
	HadTimeout bool `json:"-"`
	// Variables are the secrets that both read from the environment.
	Variables []string `json:"variables,omitzero"`
	// NotExported are the tools whose steps have no form in Playwright. The test then has Offstage replay the flow.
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
	if e.UnsavedFlow != "" {
		lines = append(lines, "The flow could not be saved, so here it is:", e.UnsavedFlow)
	}
	if e.LacksSignIn {
		lines = append(lines, "They start signed out. "+
			"If the site needs a sign-in, save it with browser_storage (area state), and pass --storage-state.")
	}
	if len(e.Variables) > 0 {
		lines = append(lines, "They read their secrets from the variables "+strings.Join(e.Variables, ", ")+".")
	}
	if len(e.NotExported) > 0 {
		lines = append(lines, "Playwright has no form for steps of "+strings.Join(e.NotExported, ", ")+
			", so its test calls offstage run for the verdict, and needs that on the PATH.")
	}
	return reply.Lines(lines...)
}

// End judges the session and writes its files. If they could not all be written, it can be called again.
func (s *Session) End(ctx context.Context, ending report.Ending) (Ended, error) {
	if s.manager.takeUnsaved(s) {
		return s.writeFiles()
	}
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

func (s *Session) finish(ctx context.Context, ending report.Ending) (Ended, error) {
	s.endRecording(ctx)
	for n := 1; s.Tab(n) != ""; n++ {
		if tab, err := s.manager.agent.Tab(ctx, s.Tab(n)); err == nil {
			s.collectProblems(ctx, tab)
		}
	}
	s.locked(func() {
		s.isOver = true
		s.journal.Conclude(ending, func(text string) string { return redact.Known(text, s.known()) })
	})
	// An isolated browser's profile may be what fills the disk, so it goes first.
	s.leave(ctx)
	return s.writeFiles()
}

// writeFiles leaves the session with its manager if it fails, so that nothing is lost while the server runs.
func (s *Session) writeFiles() (ended Ended, err error) {
	s.mu.Lock()
	ended = Ended{Dir: s.journal.Dir, HadTimeout: s.hadTimeout}
	if s.options.Replay == nil && s.journal.Summary().Calls > 0 {
		err = s.saveFlow(&ended)
	}
	var unpublished error
	ended.Report, unpublished = s.journal.Publish()
	s.mu.Unlock()
	if err = errors.Join(err, unpublished); err == nil {
		return ended, nil
	}
	s.manager.keepUnsaved(s)
	advice := " Nothing is lost: make room or mend that, then call end again."
	if s.options.Replay != nil {
		advice = ""
	}
	return ended, fault.New(fault.PartlyDone, "the session has ended, but not all of its files were written: %v.%s", err, advice)
}

func (s *Session) saveFlow(ended *Ended) error {
	s.draft.ForgetMessages(func(message string) bool { return s.mask(message) != message })
	f, variables := s.draft.Finish(s.journal.Summary().Label, s.options.Setup)
	if !slices.ContainsFunc(f.Steps, func(step flow.Step) bool { _, isHeading := step.Heading(); return !isHeading }) {
		return nil
	}
	f.FailOnErrors = s.options.FailOnErrors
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
	} else {
		ended.UnsavedFlow = string(encoded)
	}
	return err
}
