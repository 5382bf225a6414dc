package report

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"

	"offstage/internal/files"
)

const (
	indexFile  = "index.html"
	maxIndexed = 500
	// A larger index is not ours, and a report whose summary lies further in is not listed.
	maxIndexBytes   = 16 << 20
	maxSummaryBytes = 1 << 20
	// signature tells our index from a file of the user's.
	signature = `<meta name="generator" content="Offstage">`
)

type listed struct {
	Summary
	Folder string
}

// Index is the path of the list of reports.
func Index(gate *files.Gate) string { return filepath.Join(gate.OutputDir(), folder, indexFile) }

// writeIndex lists the folder anew under a lock, so whichever of several writers comes last has seen every report.
func writeIndex(dir string) error {
	lock := flock.New(filepath.Join(dir, ".lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	path := filepath.Join(dir, indexFile)
	old, err := files.ReadAtMost(path, maxIndexBytes)
	if _, isTooLarge := errors.AsType[files.TooLargeError](err); isTooLarge || err == nil && !bytes.Contains(old, []byte(signature)) {
		return fmt.Errorf("%s is not Offstage's, so it was left as it is. Move it, or choose another --output-dir", path)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	var sessions []listed
	for _, entry := range slices.Backward(entries) {
		if len(sessions) == maxIndexed {
			break
		}
		if summary, ok := summaryIn(filepath.Join(dir, entry.Name(), JSONFile)); ok {
			sessions = append(sessions, listed{summary, entry.Name()})
		}
	}
	slices.SortStableFunc(sessions, func(a, b listed) int { return b.Began.Compare(a.Began) })
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, "index", sessions); err != nil {
		return err
	}
	return files.WriteAtomic(path, page.Bytes(), 0o666)
}

// summaryIn reads no further into a report than it must.
func summaryIn(path string) (summary Summary, ok bool) {
	file, err := os.Open(path)
	if err != nil {
		return summary, false
	}
	defer file.Close()
	for decoder := jsontext.NewDecoder(io.LimitReader(file, maxSummaryBytes)); err == nil; {
		var token jsontext.Token
		if token, err = decoder.ReadToken(); err == nil && decoder.StackDepth() == 1 && token.String() == "summary" {
			err = json.UnmarshalDecode(decoder, &summary)
			return summary, err == nil
		}
	}
	return summary, false
}
