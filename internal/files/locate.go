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

// place is a path that the gate admits.
type place struct {
	path     string // Absolute, in the caller's spelling.
	root     string // The root that admits it, free of links.
	name     string // Relative to root, free of links.
	inOutput bool
}

func (p place) resolved() string { return filepath.Join(p.root, p.name) }

// locate finds the root that admits a path.
func (g *Gate) locate(path string, kind Kind) (place, error) {
	if path == "" || os.IsPathSeparator(path[len(path)-1]) {
		return place{}, fault.New(fault.BadArgs, "the path %q names no file. Add a file name.", path)
	}
	base := g.workDir
	if base == "" || kind == PageText && filepath.Base(path) == path {
		base = g.outputDir
	}
	path = absolute(base, path)
	if _, inside := below(g.outputDir, path); inside && g.outputIsDiverted() {
		return place{}, fault.New(fault.PolicyDenied, "the output folder %q is a link. Remove it, or give its target as --output-dir.", g.outputDir)
	}
	target, err := followLinks(path)
	if err != nil {
		return place{}, explain(path, err)
	}

	var hidden string
	for _, dir := range g.roots(kind) {
		root, err := followLinks(dir)
		name, inside := below(root, target)
		if err != nil || !inside {
			continue
		}
		if hidden = hiddenPart(name); hidden == "" {
			return place{path: path, root: root, name: name, inOutput: dir == g.outputDir}, nil
		}
	}
	return place{}, g.refusal(path, target, hidden, kind)
}

func (g *Gate) roots(kind Kind) []string {
	roots := g.allowDirs()
	if !g.outputIsDiverted() {
		roots = slices.Insert(roots, 0, g.outputDir)
	}
	if kind == Artifact && g.workDir != "" {
		roots = append(roots, g.workDir)
	}
	return roots
}

func (g *Gate) outputIsDiverted() bool {
	if g.outputBase == "" {
		return false
	}
	for dir := g.outputDir; len(dir) > len(g.outputBase); dir = filepath.Dir(dir) {
		if info, err := os.Lstat(dir); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return true
		}
	}
	return false
}

func (g *Gate) refusal(path, target, hidden string, kind Kind) error {
	subject := `"` + path + `"`
	if target != path {
		subject += `, which leads to "` + target + `",`
	}
	roots := strings.Join(g.roots(kind), ", ")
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
