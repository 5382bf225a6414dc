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
	t.Cleanup(func() { kill(j) })
	for _, outcome := range outcomes {
		j.Add(Event{Entry: &Entry{Tool: "browser_assert", Outcome: outcome}})
	}
	return j
}

// kill leaves a journal as the death of its server would.
func kill(j *Journal) {
	_ = j.file.Close()
	_ = j.lock.Unlock()
}

func finish(j *Journal, ending Ending) (Report, error) {
	j.Conclude(ending, strings.TrimSpace)
	return j.Publish()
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
		r, err := finish(j, c.ending)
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
			if _, err := finish(begin(t, dir, fmt.Sprint("Run ", i), Passed), Ended); err != nil {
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
	if _, err := finish(j, Ended); err == nil || read(Index(gateIn(dir))) != "mine" || read(j.Dir, HTMLFile) == "" {
		t.Errorf("got %v", err)
	}
}

func TestAJournalCutInALineIsRecovered(t *testing.T) {
	dir := t.TempDir()
	j := begin(t, dir, "Test", Passed, Failed)
	_, _ = j.file.WriteString(`{"entry": {"to`)
	kill(j)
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

func TestFilesPastTheirLimitsAreLeftAlone(t *testing.T) {
	dir := t.TempDir()
	grow := func(path string, size int64) {
		if err := os.Truncate(path, size); err != nil {
			t.Fatal(err)
		}
	}
	killed := begin(t, dir, "Killed", Passed)
	kill(killed)
	grow(filepath.Join(killed.Dir, journalFile), maxJournalBytes+1)
	if dirs := Recover(gateIn(dir)); len(dirs) > 0 || read(killed.Dir, JSONFile) != "" {
		t.Errorf("a journal past the limit was recovered: %v", dirs)
	}

	for padding, isListed := range map[int]bool{maxSummaryBytes / 2: true, maxSummaryBytes: false} {
		path := filepath.Join(dir, JSONFile)
		_ = os.WriteFile(path, []byte(`{"a": "`+strings.Repeat("a", padding)+`", "summary": {"label": "Late"}}`), 0o600)
		if _, ok := summaryIn(path); ok != isListed {
			t.Errorf("a summary after %d bytes: got %v", padding, ok)
		}
	}

	j := begin(t, dir, "Test", Passed)
	if _, err := finish(j, Ended); err != nil {
		t.Fatal(err)
	}
	grow(Index(gateIn(dir)), maxIndexBytes+1)
	if _, err := j.Publish(); err == nil || !strings.Contains(err.Error(), "left as it is") {
		t.Errorf("an index past the limit: got %v", err)
	}
}

func TestAVerdictOutlastsAServerThatCouldNotWriteIt(t *testing.T) {
	dir := t.TempDir()
	j := begin(t, dir, "Test", Passed)
	j.Conclude(Ended, strings.TrimSpace)
	kill(j)
	Recover(gateIn(dir))
	if s, _ := summaryIn(filepath.Join(j.Dir, JSONFile)); s.Verdict != reply.Pass || s.Ending != Ended {
		t.Errorf("got %+v", s)
	}
}
