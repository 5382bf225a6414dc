package report

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"offstage/internal/files"
	"offstage/internal/reply"
	"offstage/internal/testrun/flow"
)

// The files of a session's folder.
const (
	HTMLFile  = "report.html"
	JSONFile  = "report.json"
	JUnitFile = "junit.xml"

	journalFile = "journal.jsonl"
	// The system lets go of a lock when its process dies, which is how a killed server's journal is told from a live one.
	lockFile = "journal.lock"
)

const (
	folder      = "reports"
	maxPictures = 50

	maxJournalBytes = 64 << 20
	maxPictureBytes = 32 << 20
)

var (
	lenient   = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.Deterministic(true))
	notInSlug = regexp.MustCompile(`[^\pL\pN]+`)
)

// Journal is a report that is being written. It is for one goroutine at a time.
type Journal struct {
	// Dir is the session's own folder.
	Dir string

	report   Report
	file     *os.File
	lock     *flock.Flock
	pictures map[string]bool
	err      error
}

// Slug is a label as part of a file's name.
func Slug(label string) string {
	slug := []rune(strings.Trim(notInSlug.ReplaceAllString(strings.ToLower(label), "-"), "-"))
	return cmp.Or(strings.TrimRight(string(slug[:min(len(slug), 40)]), "-"), "session")
}

// Begin starts a journal in a new folder, whose name sorts by time.
func Begin(gate *files.Gate, label string, facts []Fact) (*Journal, error) {
	began := time.Now()
	name := began.UTC().Format("20060102-150405-") + Slug(label) + "-" + strings.ToLower(rand.Text()[:4])
	dir, err := gate.Folder(filepath.Join(folder, name))
	if err != nil {
		return nil, err
	}
	j := &Journal{Dir: dir, lock: flock.New(filepath.Join(dir, lockFile)), pictures: map[string]bool{}}
	if err := j.lock.Lock(); err != nil {
		return nil, err
	}
	if j.file, err = os.OpenFile(filepath.Join(dir, journalFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		return nil, errors.Join(err, j.lock.Unlock())
	}
	j.Add(Event{Start: &Report{Version: version, Summary: Summary{Label: label, Began: began}, Facts: facts}})
	return j, nil
}

// Began is when the session did.
func (j *Journal) Began() time.Time { return j.report.Summary.Began }

// Summary is how the session stands.
func (j *Journal) Summary() Summary {
	now := j.report
	now.conclude(Ended)
	return now.Summary
}

// Add changes the report. If the disk fails, the report goes on in memory, and Conclude notes it.
func (j *Journal) Add(event Event) {
	if !j.report.apply(event) {
		return
	}
	line, err := json.Marshal(event, lenient)
	if err == nil {
		_, err = j.file.Write(append(line, '\n'))
	}
	j.err = cmp.Or(j.err, err)
}

// Keep saves pictures, each once however often it comes, and returns their names.
func (j *Journal) Keep(pictures []reply.Image) (names []string) {
	for _, picture := range pictures {
		name := fmt.Sprintf("%.6x.%s", sha256.Sum256(picture.Data), strings.TrimPrefix(picture.MIME, "image/"))
		if !j.pictures[name] && len(j.pictures) == maxPictures {
			j.Add(Event{Note: fmt.Sprintf("Only the first %d pictures were kept.", maxPictures)})
			continue
		}
		if !j.pictures[name] {
			j.err = cmp.Or(j.err, files.WriteAtomic(filepath.Join(j.Dir, name), picture.Data, 0o666))
		}
		j.pictures[name], names = true, append(names, name)
	}
	return names
}

// Conclude settles the verdict. mask goes over every text once more, for the secrets that came to be known as such
// only after they were logged.
func (j *Journal) Conclude(ending Ending, mask func(string) string) {
	if j.err != nil {
		j.Add(Event{Note: "Not all of the session could be saved as it ran: " + j.err.Error()})
	}
	// Only a whole journal may tell a later server how the session ended, since a lost line may have been a failure.
	if j.err == nil {
		j.Add(Event{End: ending})
	}
	_ = j.file.Close() // What it holds is in memory too.
	if ending == Ended {
		j.report.Summary.Ms = time.Since(j.Began()).Milliseconds()
	}
	j.report.mask(mask)
	j.report.conclude(ending)
}

// Publish writes the reports and the index. After a failure it can be called again.
func (j *Journal) Publish() (Report, error) { return j.report, j.report.publish(j.Dir, j.lock) }

func (r *Report) mask(mask func(string) string) {
	r.Summary.Label = mask(r.Summary.Label)
	for i, note := range r.Notes {
		r.Notes[i] = mask(note)
	}
	for n, step := range r.Steps {
		r.Steps[n].Label = mask(step.Label)
		for i := range step.Entries {
			step.Entries[i].Reply = mask(step.Entries[i].Reply)
			step.Entries[i].Args = flow.Rewrite(step.Entries[i].Args, func(_, text string) any { return mask(text) })
		}
	}
	for i, problem := range r.Problems {
		r.Problems[i].Text, r.Problems[i].URL = mask(problem.Text), mask(problem.URL)
	}
}

// publish keeps the journal and its lock unless every report was written, so that this server or a later one can try again.
func (r *Report) publish(dir string, lock *flock.Flock) error {
	encode := func() ([]byte, error) { return json.Marshal(r, lenient, jsontext.WithIndent("  ")) }
	for name, render := range map[string]func() ([]byte, error){
		JSONFile: encode, JUnitFile: r.junit, HTMLFile: func() ([]byte, error) { return r.html(dir) },
	} {
		data, err := render()
		if err == nil {
			err = files.WriteAtomic(filepath.Join(dir, name), data, 0o666)
		}
		if err != nil {
			return err
		}
	}
	if err := os.Remove(filepath.Join(dir, journalFile)); err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	_ = lock.Unlock()
	_ = os.Remove(lock.Path())
	return writeIndex(filepath.Dir(dir))
}

// Recover reports the sessions whose servers died, and returns their folders. One that it cannot is left as it is.
func Recover(gate *files.Gate) (dirs []string) {
	entries, _ := os.ReadDir(filepath.Join(gate.OutputDir(), folder)) // Mostly there is no such folder.
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		if info, err := os.Lstat(filepath.Join(gate.OutputDir(), name, journalFile)); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if dir, err := gate.Folder(name); err == nil && recoverIn(dir) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

func recoverIn(dir string) bool {
	lock := flock.New(filepath.Join(dir, lockFile))
	if isOurs, _ := lock.TryLock(); !isOurs {
		return false
	}
	defer func() { _ = lock.Unlock() }()
	journal, err := files.ReadAtMost(filepath.Join(dir, journalFile), maxJournalBytes)
	// It has gone if its session has just ended.
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		slog.Warn("a session's journal was left as it is", "folder", dir, "cause", err)
		return false
	}
	var r Report
	for line := range bytes.Lines(journal) {
		var event Event
		// The last line may be cut.
		if json.Unmarshal(line, &event, lenient) == nil {
			r.apply(event)
		}
	}
	r.conclude(cmp.Or(r.Summary.Ending, Interrupted))
	return r.Version == version && r.publish(dir, lock) == nil
}
