// Package report is the record of a test session: a journal while it runs, and then JSON, JUnit XML and HTML.
// What it is given must be free of secrets already.
package report

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"offstage/internal/diag/logs"
	"offstage/internal/reply"
)

const (
	version     = 1
	maxProblems = 50
)

// Ending is how a session came to its end.
type Ending string

// The endings. Only a session that was Ended can pass: any other may have had more to check.
const (
	Ended       Ending = "ended"
	TimedOut    Ending = "timed out"
	Abandoned   Ending = "abandoned"
	Interrupted Ending = "interrupted"
)

// Outcome is what a call means for the verdict.
type Outcome string

// The outcomes. Passed is of a check, and Noted of a failure that does not fail the session.
const (
	Done   Outcome = "done"
	Passed Outcome = "passed"
	Noted  Outcome = "noted"
	Failed Outcome = "failed"
)

// Report is a session.
type Report struct {
	Version int `json:"version"`
	// Summary comes early in the file, which is all that the index reads.
	Summary Summary `json:"summary"`
	Facts   []Fact  `json:"facts"`
	Steps   []Step  `json:"steps"`
	// Problems are the browser's. They change the verdict only through an entry of their own.
	Problems []Problem `json:"problems"`
	Notes    []string  `json:"notes,omitzero"`
}

// Summary is the verdict, and what it rests on.
type Summary struct {
	Label    string        `json:"label"`
	Verdict  reply.Verdict `json:"verdict"`
	Ending   Ending        `json:"ending"`
	Began    time.Time     `json:"began"`
	Ms       int64         `json:"ms"`
	Steps    int           `json:"steps"`
	Calls    int           `json:"calls"`
	Checks   int           `json:"checks"`
	Failures int           `json:"failures"`
	Problems int           `json:"problems"`
}

// Fact is something about the setup, such as the browser or the actor.
type Fact struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Step is the calls under one label.
type Step struct {
	Label   string  `json:"label"`
	Entries []Entry `json:"entries"`
}

// Entry is a call, or something that the person did.
type Entry struct {
	Tool    string         `json:"tool"`
	Args    map[string]any `json:"args"`
	Tab     string         `json:"tab,omitzero"`
	Outcome Outcome        `json:"outcome"`
	// AtMs counts from the session's start.
	AtMs  int64  `json:"atMs"`
	Ms    int64  `json:"ms"`
	Reply string `json:"reply,omitzero"`
	// Status is the HTTP status of the page that the call opened.
	Status int `json:"status,omitzero"`
	// IsFinding is set for a comparison or an audit, whose reply is its evidence.
	IsFinding bool `json:"finding,omitzero"`
	ByPerson  bool `json:"byPerson,omitzero"`
	// Pictures are files in the report's folder.
	Pictures []string `json:"pictures,omitzero"`
}

// Problem is a problem in one of the session's tabs.
type Problem struct {
	logs.Problem
	Tab string `json:"tab"`
}

// Event is one change to a report. A journal is a list of them.
type Event struct {
	// Start is the report as it begins.
	Start *Report `json:"start,omitzero"`
	Step  string  `json:"step,omitzero"`
	Entry *Entry  `json:"entry,omitzero"`
	// Amends has Entry replace the one before it.
	Amends  bool     `json:"amends,omitzero"`
	Problem *Problem `json:"problem,omitzero"`
	Note    string   `json:"note,omitzero"`
	End     Ending   `json:"end,omitzero"`
}

// apply reports whether the event changed anything.
func (r *Report) apply(event Event) bool {
	switch {
	case event.Start != nil:
		*r = *event.Start
	case event.Step != "":
		r.Steps = append(r.Steps, Step{Label: event.Step})
	case event.Entry != nil:
		if len(r.Steps) == 0 {
			r.Steps = []Step{{Label: "Start"}}
		}
		step := &r.Steps[len(r.Steps)-1]
		if event.Amends && len(step.Entries) > 0 {
			step.Entries = step.Entries[:len(step.Entries)-1]
		}
		step.Entries = append(step.Entries, *event.Entry)
	case event.End != "":
		r.Summary.Ending = event.End
	case event.Problem != nil:
		return r.addProblem(*event.Problem)
	case event.Note != "" && !slices.Contains(r.Notes, event.Note):
		r.Notes = append(r.Notes, event.Note)
	default:
		return false
	}
	return true
}

// addProblem takes a problem each time that it is read from a tab's log, with its count so far.
func (r *Report) addProblem(problem Problem) bool {
	for i, known := range r.Problems {
		if known.Tab == problem.Tab && known.Page == problem.Page && known.Text == problem.Text {
			r.Problems[i].Count = max(known.Count, problem.Count)
			return problem.Count > known.Count
		}
	}
	if len(r.Problems) == maxProblems {
		return r.apply(Event{Note: fmt.Sprintf("There were more browser problems than the %d that are listed.", maxProblems)})
	}
	r.Problems = append(r.Problems, problem)
	return true
}

func (r *Report) conclude(ending Ending) {
	s := &r.Summary
	s.Ending, s.Steps, s.Problems = ending, len(r.Steps), len(r.Problems)
	s.Calls, s.Checks, s.Failures = 0, 0, 0
	hasErrorPage := false
	for _, step := range r.Steps {
		s.Calls += len(step.Entries)
		s.Checks += len(step.With(Passed))
		s.Failures += len(step.With(Failed))
		for _, entry := range step.Entries {
			s.Ms = max(s.Ms, entry.AtMs+entry.Ms)
			hasErrorPage = hasErrorPage || entry.Status >= http.StatusBadRequest
		}
	}
	switch {
	case s.Failures > 0:
		s.Verdict = reply.Fail
	// An error page may be the very thing under test, but only a check can say so.
	case ending != Ended || s.Calls == 0 || hasErrorPage && s.Checks == 0:
		s.Verdict = reply.Blocked
	default:
		s.Verdict = reply.Pass
	}
}

// With returns the step's entries that have the outcome.
func (s Step) With(outcome Outcome) []Entry {
	return slices.DeleteFunc(slices.Clone(s.Entries), func(e Entry) bool { return e.Outcome != outcome })
}

// Ms is the time from the step's first call to the end of its last.
func (s Step) Ms() int64 {
	if len(s.Entries) == 0 {
		return 0
	}
	last := s.Entries[len(s.Entries)-1]
	return last.AtMs + last.Ms - s.Entries[0].AtMs
}

// Headline is the first line of the entry's reply.
func (e Entry) Headline() string {
	first, _, _ := strings.Cut(e.Reply, "\n")
	return first
}
