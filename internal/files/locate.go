package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"offstage/internal/fault"
)

// places are a gate's roots.
type places struct {
	workDir   string // Empty when the working directory is not a root.
	outputDir string
	allowDirs func() []string
	// outputBase is the folder below which the way to the output folder may hold no link, if there is one. A
	// checkout can bring its own .offstage, and must not get to choose a root by making that a link.
	outputBase    string
	formerOutputs []string
}

func newPlaces(workDir, outputDir string, allowDirs func() []string) *places {
	p, base := &places{workDir: workDir}, workDir
	if !IsProject(workDir) {
		p.workDir = ""
		if user, err := os.UserHomeDir(); err == nil {
			base = user
		}
	}
	p.outputDir = absolute(base, outputDir)
	if p.workDir != "" && filepath.IsLocal(outputDir) {
		p.outputBase = base
	}
	p.allowDirs = func() (dirs []string) {
		for _, dir := range allowDirs() {
			dirs = append(dirs, absolute(workDir, dir))
		}
		return dirs
	}
	return p
}

// IsProject is false for the folders in which a client starts a server for want of one: the root, the home folder, and
// those of Windows itself, such as System32.
func IsProject(dir string) bool {
	user, _ := os.UserHomeDir()
	return filepath.Dir(dir) != dir && !sameFile(dir, user) && !isInWindows(dir, os.Getenv("SystemRoot"))
}

// IsFolder reports whether there is one at the path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isInWindows(dir, systemRoot string) bool {
	return systemRoot != "" && strings.HasPrefix(strings.ToLower(dir)+`\`, strings.ToLower(systemRoot)+`\`)
}

// place is a path that the gate admits.
type place struct {
	path     string // Absolute, in the caller's spelling.
	root     string // The root that admits it, free of links.
	name     string // Relative to root, free of links.
	inOutput bool
}

func (p place) resolved() string { return filepath.Join(p.root, p.name) }

// locate finds the root that admits a path.
func (p *places) locate(path string, kind Kind) (place, error) {
	if path == "" || os.IsPathSeparator(path[len(path)-1]) {
		return place{}, fault.New(fault.BadArgs, "the path %q names no file. Add a file name.", path)
	}
	base := p.workDir
	if base == "" || kind == PageText && filepath.Base(path) == path {
		base = p.outputDir
	}
	path = absolute(base, path)
	if _, inside := below(p.outputDir, path); inside && p.outputIsDiverted() {
		return place{}, fault.New(fault.PolicyDenied, "the output folder %q is a link. Remove it, or give its target as --output-dir.", p.outputDir)
	}
	target, err := followLinks(path)
	if err != nil {
		return place{}, explain(path, err)
	}

	var hidden string
	for _, dir := range p.roots(kind) {
		root, err := followLinks(dir)
		name, inside := below(root, target)
		if err != nil || !inside {
			continue
		}
		if hidden = hiddenPart(name); hidden == "" {
			return place{path: path, root: root, name: name, inOutput: dir == p.outputDir}, nil
		}
	}
	return place{}, p.refusal(path, target, hidden, kind)
}

func (p *places) roots(kind Kind) []string {
	roots := append(p.allowDirs(), p.formerOutputs...)
	if !p.outputIsDiverted() {
		roots = slices.Insert(roots, 0, p.outputDir)
	}
	if kind == Artifact && p.workDir != "" {
		roots = append(roots, p.workDir)
	}
	return roots
}

func (p *places) outputIsDiverted() bool {
	if p.outputBase == "" {
		return false
	}
	for dir := p.outputDir; len(dir) > len(p.outputBase); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}

func (p *places) refusal(path, target, hidden string, kind Kind) error {
	subject := `"` + path + `"`
	if target != path {
		subject += `, which leads to "` + target + `",`
	}
	roots := strings.Join(p.roots(kind), ", ")
	switch {
	case hidden != "":
		return fault.New(fault.PolicyDenied, "%s is refused because %q is hidden. "+
			"Choose another path, or name a hidden folder with --allow-dir.", subject, hidden)
	case kind == PageText:
		return fault.New(fault.PolicyDenied, "%s is outside the folders for text that a page wrote (%s). "+
			"Give a bare file name, or have the person add the folder to allowDir in config.json (--allow-dir), "+
			"which needs no restart.", subject, roots)
	}
	return fault.New(fault.PolicyDenied, "%s is outside the allowed folders (%s). "+
		"Choose a path in one, or have the person add the folder to allowDir in config.json (--allow-dir), which needs no restart.", subject, roots)
}

// followLinks is filepath.EvalSymlinks for a path whose end need not exist yet.
func followLinks(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
		return resolved, err
	}
	if _, err := os.Readlink(path); err == nil {
		return "", errors.New("it passes through a link that leads nowhere")
	}
	parent, err := followLinks(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

func below(dir, path string) (name string, inside bool) {
	name, err := filepath.Rel(dir, path)
	return name, err == nil && filepath.IsLocal(name)
}

func hiddenPart(name string) string {
	for part := range strings.SplitSeq(name, string(filepath.Separator)) {
		if part != "." && strings.HasPrefix(part, ".") {
			return part
		}
	}
	return ""
}
