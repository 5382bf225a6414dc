package session

import (
	"cmp"
	"context"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/page/navigate"
	"offstage/internal/page/wait"
	"offstage/internal/reply"
	"offstage/internal/steps"
	"offstage/internal/testrun/flow"
	"offstage/internal/testrun/report"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

const (
	// maxScreenshots bounds the screenshots that failures cause. Later failures mostly follow from the first.
	maxScreenshots = 3
	// evidenceTime bounds what is gathered after a call, which goes on even if the call was cancelled.
	evidenceTime = 10 * time.Second
	loggedChars  = 2000
)

// IsRecording reports whether a call must go through Record. Mostly none must, and then sessions cost nothing.
func (m *Manager) IsRecording(ctx context.Context) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return (len(m.open)+len(m.timedOut) > 0 || m.agent.Settings.Actor != "") && !steps.IsUnlogged(ctx)
}

// Record runs a call, and logs it if its tab is a session's.
func (m *Manager) Record(ctx context.Context, call steps.Call, run func(context.Context) reply.Reply) reply.Reply {
	if call.RunsSteps {
		answer := run(ctx)
		if answer.Error != nil && answer.Result == nil {
			m.logRefusedBatch(ctx, call, answer)
		}
		return answer
	}
	s, handle, err := m.enter(call, cmp.Or(call.Text("tab"), steps.Tab(ctx)))
	if s == nil && err == nil {
		err = m.signInShared(ctx, call)
	}
	switch {
	case err != nil:
		return reply.Reply{Tool: call.Tool, Error: fault.From(err)}
	case s == nil:
		return run(ctx)
	}
	defer m.hold(s, -1)
	s.takeGestures(ctx)
	seen := s.observe(ctx, call, handle)
	answer := run(seen.watch(ctx))
	seen.took = time.Since(seen.began)

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), evidenceTime)
	defer cancel()
	ctx, notes := reply.Collect(ctx)
	s.log(ctx, seen, answer)
	answer.Notes = append(answer.Notes, notes()...)
	return answer
}

// logRefusedBatch is for a batch of which no step ran, and so none was logged. It counts as its wrong step would have.
// The refusal's own words are left out, since they may quote a secret that no field has yet shown to be one.
func (m *Manager) logRefusedBatch(ctx context.Context, call steps.Call, answer reply.Reply) {
	wrong, handle := steps.Call{Changes: true}, cmp.Or(call.Text("tab"), steps.Tab(ctx))
	cause := fault.New(answer.Error.Code, "the batch was refused, so no step ran.")
	list, _ := call.Args["steps"].([]any)
	for i, item := range list {
		step := steps.Call{Args: item.(map[string]any)}
		if m.runner.Check(ctx, step.Text("tool"), []byte(step.Text("args"))) != nil {
			wrong.Tool = step.Text("tool")
			wrong.Traits = m.runner.Describe(wrong.Tool, nil).Traits
			cause = fault.New(answer.Error.Code, "step %d, %s, was refused, so no step ran.", i+1, reply.Quote(wrong.Tool, 40))
			break
		}
	}
	m.mu.Lock()
	s, isAmbiguous := m.owner(cmp.Or(handle, m.agent.CurrentHandle())), handle == "" && len(m.open) > 1
	m.mu.Unlock()
	if s == nil || isAmbiguous {
		return
	}
	outcome := outcomeOf(wrong, answer, false)
	if s.addError(call.Tool, outcome, cause); outcome == report.Failed {
		s.Note(lackedFailure, call.Tool)
	}
}

// enter returns the session that a call belongs to, if any, and the tab that it goes to.
func (m *Manager) enter(call steps.Call, handle string) (*Session, string, error) {
	isNew := call.OpensTab && !call.OpensElsewhere
	if !call.UsesTab && !isNew {
		return nil, "", nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if isNew {
		handle = m.agent.CurrentHandle()
	}
	if err := m.refusal(handle); err != nil {
		return nil, "", err
	}
	handle = strings.ToLower(strings.TrimSpace(cmp.Or(handle, m.agent.CurrentHandle())))
	s := m.owner(handle)
	if s != nil {
		s.busy++
	}
	return s, handle, nil
}

// outcomeOf decides what a reply means for the verdict.
func outcomeOf(call steps.Call, answer reply.Reply, isReplay bool) report.Outcome {
	assertion, isAssertion := answer.Result.(wait.Assertion)
	switch verdict := answer.Verdict(); {
	case answer.Error != nil && (call.IsCheck || isReplay):
		return report.Failed
	// These are the agent's slips, and say nothing about the app.
	case answer.Error != nil && (!call.Changes || fault.Is(answer.Error, fault.StaleRef, fault.BadArgs, fault.AdvancedModeRequired)):
		return report.Noted
	case answer.Error != nil, verdict == reply.Fail, verdict == reply.Blocked:
		return report.Failed
	case isAssertion && !assertion.Held:
		return report.Noted
	case isAssertion, verdict == reply.Pass, call.Passes:
		return report.Passed
	}
	return report.Done
}

func (s *Session) log(ctx context.Context, seen *observation, answer reply.Reply) {
	handle := cmp.Or(answer.Tab, seen.handle)
	if seen.OpensTab {
		handle = s.manager.agent.CurrentHandle()
	}
	s.adopt(handle)
	_, isFinding := answer.Result.(reply.Judged)
	entry := report.Entry{
		Tool: seen.Tool, Tab: handle, Ms: seen.took.Milliseconds(), IsFinding: isFinding,
		Outcome: outcomeOf(seen.Call, answer, s.options.Replay != nil),
	}
	entry.Status = navigate.StatusOf(answer.Result)
	pictures := answer.Images()
	if tab, err := s.manager.agent.Tab(ctx, handle); err == nil && handle != "" {
		if entry.Outcome == report.Failed && len(pictures) == 0 {
			pictures = s.screenshotOfFailure(ctx, tab)
		}
		// An error that fails the session is logged after the call that caused it.
		defer s.collectProblems(ctx, tab)
		if tab.Browser().SignInDoubted.Swap(false) {
			s.Note(navigate.SignInDoubt)
		}
	}

	s.locked(func() {
		step := s.toStep(seen)
		s.save(step, seen, entry, answer)
		entry.Args = flow.Rewrite(step.Args, func(_, text string) any { return reply.Clip(s.mask(text), loggedChars) })
		entry.AtMs, entry.Pictures = seen.began.Sub(s.journal.Began()).Milliseconds(), s.journal.Keep(pictures)
		switch entry.Reply = s.mask(answer.Text()); {
		case seen.Args["revealValues"] == true:
			entry.Reply = "The reply showed secrets, so it is left out."
		case !isFinding:
			entry.Reply = reply.Clip(entry.Reply, loggedChars)
		}
		s.journal.Add(report.Event{Entry: &entry})
		s.lastGesture = wire.Gesture{}
		s.hadTimeout = s.hadTimeout || answer.Error != nil && answer.Error.Code == fault.Timeout
	})
}

// screenshotOfFailure shows the page on which a call failed, while the budget lasts.
func (s *Session) screenshotOfFailure(ctx context.Context, tab *browser.Tab) []reply.Image {
	isAllowed := false
	s.locked(func() { s.screenshots++; isAllowed = s.screenshots <= maxScreenshots })
	if !isAllowed {
		s.Note("Only the first %d failures have a screenshot.", maxScreenshots)
		return nil
	}
	as := imaging.Encoding{Format: imaging.JPEG}
	var data []byte
	ctx, unlock, err := tab.Lock(ctx)
	if err == nil {
		defer unlock()
		err = tab.During(ctx, func() error {
			shot, err := screenshot.Take(ctx, tab, screenshot.Request{Encoding: as})
			if err == nil {
				data, err = shot.Encode(as)
			}
			return err
		})
	}
	if err != nil {
		s.Note("No screenshot of a failure could be taken (%s).", fault.From(err).Code)
		return nil
	}
	return []reply.Image{{MIME: "image/jpeg", Data: data}}
}
