// Package files is the one gate between tools and the disk.
//
// A path is judged by where it really leads, with its symbolic links followed. It is then opened through an
// os.Root, so a link that appears after the verdict cannot lead out of the root either.
//
// It is in the base layer, and may import only other base packages.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"offstage/internal/fault"
	"offstage/internal/home"
)

// Kind says who wrote a file's content, which decides where it may go.
type Kind int

const (
	// Artifact is a picture, a trace or the like. It may go to any root.
	Artifact Kind = iota
	// PageText is text that a page wrote. It stays out of the working directory, where a build or an agent could
	// take it for code or for instructions.
	PageText
)

// Gate reads and writes files for one agent. It is safe for concurrent use.
type Gate struct {
	// Secrets, if set, gives the values that Write redacts in page text, unless the file is private.
	Secrets func() []string

	places atomic.Pointer[places]

	mu       sync.Mutex
	written  map[string]fs.FileInfo
	promised map[string]bool
	// namedIn is where Output names files, if not in the output folder itself.
	namedIn string
}

// New makes a gate whose roots are the three arguments, of which the last is asked for each file. A working directory
// that says nothing of a project is no root, and a relative output folder then lies in the home folder.
func New(workDir, outputDir string, allowDirs func() []string) *Gate {
	g := &Gate{written: map[string]fs.FileInfo{}, promised: map[string]bool{}}
	g.places.Store(newPlaces(workDir, outputDir, allowDirs))
	return g
}

// MoveTo gives the gate the other's roots. It may still write to its earlier output folders, where a session may be open.
func (g *Gate) MoveTo(other *Gate) {
	from, to := g.places.Load(), *other.places.Load()
	to.formerOutputs = from.formerOutputs
	if from.outputDir != to.outputDir && !from.outputIsDiverted() && !slices.Contains(to.formerOutputs, from.outputDir) {
		to.formerOutputs = append(slices.Clip(to.formerOutputs), from.outputDir)
	}
	g.places.Store(&to)
}

func (g *Gate) locate(path string, kind Kind) (place, error) {
	return g.places.Load().locate(path, kind)
}

// Check says where a write to path would go, or why it would be refused. It changes nothing.
func (g *Gate) Check(path string, kind Kind) (abs string, err error) {
	to, err := g.destination(path, kind)
	return to.path, err
}

// OutputDir is the output folder's absolute path. It need not exist.
func (g *Gate) OutputDir() string { return g.places.Load().outputDir }

// Output returns a path in the output folder that no file has and no earlier call returned: name, or name with a
// number before its extension.
func (g *Gate) Output(name string) string {
	name = strings.TrimLeft(filepath.Base(name), `./\`)
	if name == "" {
		name = "file"
	}
	// All of an extension such as .json.gz stays together.
	stem, _, _ := strings.Cut(name, ".")
	extension := name[len(stem):]
	g.mu.Lock()
	defer g.mu.Unlock()
	for n := 2; ; n++ {
		path := filepath.Join(cmp.Or(g.namedIn, g.OutputDir()), name)
		if _, err := os.Lstat(path); err != nil && !g.promised[path] {
			g.promised[path] = true
			return path
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

// NameOutputsIn has Output name files in a folder that Folder made, so that gates which work side by side never
// choose the same name.
func (g *Gate) NameOutputsIn(dir string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.namedIn = dir
}

// destination is locate for a write.
func (g *Gate) destination(path string, kind Kind) (place, error) {
	to, err := g.locate(path, kind)
	if err != nil {
		return place{}, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if _, err := g.vacancy(to); err != nil {
		return place{}, err
	}
	return to, nil
}

// vacancy refuses a place that holds anything but a file as this gate left it. The caller holds g.mu.
func (g *Gate) vacancy(to place) (empty bool, err error) {
	now, err := os.Lstat(to.resolved())
	switch then, ours := g.written[to.resolved()]; {
	case to.name == "." || err == nil && now.IsDir():
		return false, fault.New(fault.BadArgs, "%q is a folder. Add a file name.", to.path)
	case errors.Is(err, fs.ErrNotExist):
		return true, nil
	case err != nil:
		return false, explain(to.path, err)
	case !ours:
		return false, fault.New(fault.PolicyDenied, "%q exists, and this agent did not write it. Choose another name, or delete it first.", to.path)
	case !os.SameFile(then, now) || then.Size() != now.Size() || !then.ModTime().Equal(now.ModTime()):
		return false, fault.New(fault.PolicyDenied, "%q has changed since this agent wrote it. Choose another name, or delete it first.", to.path)
	}
	return false, nil
}

// explain turns the system's refusal into a fault.
func explain(path string, err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fault.New(fault.NotFound, "%q does not exist. Check the path.", path)
	case fault.IsForbidden(err):
		return fault.New(fault.PolicyDenied, "the system refuses %q: %v. Choose another path, or another --output-dir.", path, err)
	}
	return fault.New(fault.BadArgs, "%q cannot be used: %v. Choose another path.", path, err)
}

func absolute(base, path string) string {
	if path = home.ExpandTilde(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
