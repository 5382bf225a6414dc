package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
	"unicode/utf8"

	"offstage/internal/fault"
	"offstage/internal/lenient"
	"offstage/internal/redact"
)

// Option changes how a file is written.
type Option int

const (
	// Private makes a file readable by its owner alone, as one that holds a sign-in must be.
	Private Option = iota + 1
	// Replace takes the place of a file that someone else wrote. It is for a baseline that the agent was told to update.
	Replace
)

// Write puts data at path, whole or not at all, and creates the folders on the way.
func (g *Gate) Write(path string, kind Kind, data []byte, options ...Option) (abs string, err error) {
	pending, err := g.Create(path, kind, options...)
	if err != nil {
		return "", err
	}
	defer pending.Abort()
	if g.Secrets != nil && kind == PageText && !slices.Contains(options, Private) {
		data = withoutSecrets(data, g.Secrets())
	}
	if _, err := pending.Write(data); err != nil {
		return "", err
	}
	return pending.Commit()
}

func withoutSecrets(data []byte, secrets []string) []byte {
	switch {
	case len(secrets) == 0 || !utf8.Valid(data):
		return data
	case lenient.IsJSON(data):
		return []byte(redact.KnownInJSON(string(data), secrets))
	}
	return []byte(redact.Known(string(data), secrets))
}

// Folder makes a folder in the output folder for files that Offstage names and keeps up itself, with WriteAtomic.
func (g *Gate) Folder(name string) (abs string, err error) {
	to, err := g.locate(filepath.Join(g.OutputDir(), name, "file"), PageText)
	if err != nil {
		return "", err
	}
	root, err := openForWriting(to)
	if err != nil {
		return "", explain(to.path, err)
	}
	return filepath.Dir(to.path), root.Close()
}

// Pending is a file being written. Nothing shows at its path before Commit.
type Pending struct {
	gate  *Gate
	to    place
	root  *os.Root
	draft string
	file  *os.File
	// forgetDraft comes once the draft has gone.
	forgetDraft func()
	err         error
}

// Create is Write for content that arrives in pieces. The caller defers Abort, then calls Commit.
func (g *Gate) Create(path string, kind Kind, options ...Option) (*Pending, error) {
	if slices.Contains(options, Replace) {
		g.adopt(path, kind)
	}
	to, err := g.destination(path, kind)
	if err != nil {
		return nil, err
	}
	root, err := openForWriting(to)
	if err != nil {
		return nil, explain(to.path, err)
	}
	perm := fs.FileMode(0o666)
	if slices.Contains(options, Private) {
		perm = 0o600
	}
	draft := draftBeside(to.name)
	forgetDraft := noteDraft(filepath.Join(to.root, draft))
	file, err := root.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		_ = root.Close()
		forgetDraft()
		return nil, explain(to.path, err)
	}
	return &Pending{gate: g, to: to, root: root, draft: draft, file: file, forgetDraft: forgetDraft}, nil
}

// adopt counts a regular file as this gate's own, as it is now.
func (g *Gate) adopt(path string, kind Kind) {
	to, err := g.locate(path, kind)
	if err != nil {
		return
	}
	if info, err := os.Lstat(to.resolved()); err == nil && info.Mode().IsRegular() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.written[to.resolved()] = info
	}
}

func openForWriting(to place) (*os.Root, error) {
	if err := os.MkdirAll(to.root, 0o777); err != nil {
		return nil, err
	}
	// A folder that already holds files may be one that git is meant to see.
	if to.inOutput && isEmpty(to.root) {
		if err := WriteAtomic(filepath.Join(to.root, ".gitignore"), []byte("*\n"), 0o666); err != nil {
			return nil, err
		}
	}
	root, err := os.OpenRoot(to.root)
	if err != nil {
		return nil, err
	}
	if err := root.MkdirAll(filepath.Dir(to.name), 0o777); err != nil {
		_ = root.Close()
		return nil, err
	}
	return root, nil
}

// Write adds to the file. Once it has failed, so does Commit.
func (p *Pending) Write(data []byte) (int, error) {
	n, err := p.file.Write(data)
	if err != nil {
		p.err = fault.New(fault.Internal, "writing %q failed: %v. Check that the disk has room.", p.to.path, errors.Unwrap(err))
	}
	return n, p.err
}

// Commit gives the file its name.
func (p *Pending) Commit() (abs string, err error) {
	defer p.Abort()
	if p.err != nil {
		return "", p.err
	}
	if err := p.file.Close(); err != nil {
		return "", explain(p.to.path, err)
	}
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	empty, err := p.gate.vacancy(p.to)
	if err != nil {
		return "", err
	}
	if err := p.publish(empty); err != nil {
		return "", explain(p.to.path, err)
	}
	if info, err := p.root.Lstat(p.to.name); err == nil {
		p.gate.written[p.to.resolved()] = info
	}
	return p.to.path, nil
}

// publish takes a free name with a hard link, which unlike a rename fails if another process got there first.
// Some file systems have no hard links.
func (p *Pending) publish(empty bool) error {
	if empty {
		if err := p.root.Link(p.draft, p.to.name); err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return p.root.Rename(p.draft, p.to.name)
}

// Abort discards what was written. After Commit it does nothing.
func (p *Pending) Abort() {
	_ = p.file.Close()
	_ = p.root.Remove(p.draft)
	_ = p.root.Close()
	p.forgetDraft()
}

// WriteAtomic replaces one of Offstage's own files, whole or not at all, and creates the folders on the way.
// It passes no gate, so a path from an agent must never reach it.
func WriteAtomic(path string, data []byte, perm fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	draft := draftBeside(path)
	defer noteDraft(draft)()
	file, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft) }()
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return onceFree(func() error { return os.Rename(draft, path) })
}

// onceFree repeats for a moment what Windows refuses while a reader, a writer or a virus scanner has the file open.
func onceFree(try func() error) error {
	err := try()
	for pause := time.Millisecond; fault.MayBeInUse(err) && pause < 300*time.Millisecond; pause *= 2 {
		time.Sleep(pause)
		err = try()
	}
	return err
}

func isEmpty(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && len(entries) == 0
}
