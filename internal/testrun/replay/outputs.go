package replay

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/gofrs/flock"

	"offstage/internal/home"
	"offstage/internal/testrun/flow"
)

// placeFiles gives a step's filePath to the first replay that wants it, and sends the file of any later one to its own
// report's folder, since no file is overwritten. The steps that follow read it there. The caller calls release once the
// step has run, and until then no other replay can take the path.
func (p *player) placeFiles(ctx context.Context, given []byte) (args []byte, release func(), err error) {
	var step flow.Step
	if err := json.Unmarshal(given, &step.Args); err != nil {
		return nil, nil, err
	}
	path, action := step.Text("filePath"), step.Text("action")
	release = func() {}
	if _, isPlaced := p.placed[path]; path != "" && !isPlaced && action != "load" && action != "analyze" {
		absolute, _ := filepath.Abs(home.ExpandTilde(path)) // Without a working directory, the step fails by itself.
		lock := flock.New(filepath.Join(filepath.Dir(p.session.Dir()), fmt.Sprintf(".%.6x.lock", sha256.Sum256([]byte(absolute)))))
		if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
			return nil, nil, err
		}
		release = func() { _ = lock.Unlock() }
		if p.placed[path] = path; isTaken(absolute) {
			p.placed[path] = p.session.Output(path)
			p.session.Note("%s exists and was left as it is. This run's is %s.", path, p.placed[path])
		}
	}
	args, err = json.Marshal(flow.Rewrite(step.Args, func(name, text string) any {
		if placed, ok := p.placed[text]; ok && isPathArgument[name] {
			return placed
		}
		return text
	}))
	return args, release, err
}

var isPathArgument = map[string]bool{"filePath": true, "paths": true, "baseline": true, "a": true, "b": true}

// isTaken also looks for the first of the numbered files that a strip goes to.
func isTaken(path string) bool {
	extension := filepath.Ext(path)
	for _, number := range []string{"", "-1", "-01"} {
		if _, err := os.Lstat(strings.TrimSuffix(path, extension) + number + extension); err == nil {
			return true
		}
	}
	return false
}
