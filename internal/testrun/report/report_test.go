package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"offstage/internal/diag/logs"
	"offstage/internal/files"
	"offstage/internal/reply"
)

func gateIn(dir string) *files.Gate { return files.New(dir, "out", func() []string { return nil }) }

func begin(t *testing.T, dir, label string, outcomes ...Outcome) *Journal {
	j, err := Begin(gateIn(dir), label, nil)
	if err != nil {
		panic(err)
	}
	t.Cleanup(func() { _ = j.file.Close() })
	for _, outcome := range outcomes {
		j.Add(Event{Entry: &Entry{Tool: "browser_assert", Outcome: outcome}})
	}
	return j
}

func read(path ...string) string {
	data, _ := os.ReadFile(filepath.Join(path...))
	return string(data)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		outcomes []Outcome
		ending   Ending
		want     reply.Verdict
	}{
		{[]Outcome{Done, Noted, Passed}, Ended, reply.Pass},
		{[]Outcome{Failed, Passed}, Ended, reply.Fail},
		{[]Outcome{Failed}, TimedOut, reply.Fail},
		{[]Outcome{Passed}, Abandoned, reply.Blocked},
		{nil, Ended, reply.Blocked},
	} {
		j := begin(t, t.TempDir(), "Test", c.outcomes...)
		r, err := j.Finish(c.ending, strings.TrimSpace)
		isGreen := strings.Contains(read(j.Dir, JUnitFile), `failures="0" errors="0"`)
		if err != nil || r.Summary.Verdict != c.want || isGreen != (c.want == reply.Pass) {
			t.Errorf("%v, %s: got %s, %v, and JUnit's being green is %v", c.outcomes, c.ending, r.Summary.Verdict, err, isGreen)
		}
	}
}

func TestConcurrentWritersAreAllInTheIndex(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for i := range 12 {
		writers.Go(func() {
			if _, err := begin(t, dir, fmt.Sprint("Run ", i), Passed).Finish(Ended, strings.TrimSpace); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if index := read(Index(gateIn(dir))); strings.Count(index, "/report.html") != 12 {
		t.Errorf("the index is\n%s", index)
	}
}

func TestTheUsersOwnIndexIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	j := begin(t, dir, "Test", Passed)
	_ = os.WriteFile(Index(gateIn(dir)), []byte("mine"), 0o600)
	if _, err := j.Finish(Ended, strings.TrimSpace); err == nil || read(Index(gateIn(dir))) != "mine" || read(j.Dir, HTMLFile) == "" {
		t.Errorf("got %v", err)
	}
}

func TestAJournalCutInALineIsRecovered(t *testing.T) {
	dir := t.TempDir()
	j := begin(t, dir, "Test", Passed, Failed)
	_, _ = j.file.WriteString(`{"entry": {"to`)
	_ = j.lock.Unlock()
	if dirs := Recover(gateIn(dir)); len(dirs) != 1 || len(Recover(gateIn(dir))) != 0 {
		t.Fatalf("recovered %v", dirs)
	}
	if s, _ := summaryIn(filepath.Join(j.Dir, JSONFile)); s.Verdict != reply.Fail || s.Ending != Interrupted || s.Calls != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestProblemsAreCountedOnceAndBounded(t *testing.T) {
	j := begin(t, t.TempDir(), "Test")
	for range 2 {
		for i := range maxProblems + 1 {
			j.Add(Event{Problem: &Problem{Problem: logs.Problem{Text: fmt.Sprint(i), Count: 3}}})
		}
	}
	if r := j.report; len(r.Problems) != maxProblems || r.Problems[0].Count != 3 || len(r.Notes) != 1 {
		t.Errorf("got %+v", r)
	}
}
