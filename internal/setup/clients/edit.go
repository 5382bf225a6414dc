package clients

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"offstage/internal/files"
	"offstage/internal/lenient"
)

// maxFile has room for Claude Code's, which also holds its history.
const maxFile = 64 << 20

const byteOrderMark = "\ufeff"

// Add writes the entry that starts binary, and returns what to tell the person.
func (f File) Add(binary string) (string, error) {
	c, err := Named(f.Client)
	if err != nil {
		return "", err
	}
	backup, hasChanged, err := rewrite(f.Path, func(text string) (string, error) {
		if c.section == "" {
			return addToTOML(text, binary)
		}
		return addToJSON(text, c.section, c.entry(binary))
	})
	switch {
	case err != nil:
		return "", fmt.Errorf("%s was left as it is: %w. Mend it and install again, or add the entry that `offstage config %s` prints", f.Path, err, c.Name)
	case !hasChanged:
		return fmt.Sprintf("%s has Offstage already, in %s\n", c.Name, f.Path), nil
	}
	return fmt.Sprintf("Added Offstage to %s, in %s\n%s", c.Name, f.Path, backup), nil
}

// Remove takes the entry out if its command passes isOurs, and returns what to tell the person.
func (f File) Remove(isOurs func(command string) bool) (string, error) {
	c, err := Named(f.Client)
	if err != nil {
		return "", err
	}
	backup, hasChanged, err := rewrite(f.Path, func(text string) (string, error) {
		if c.section == "" {
			return removeFromTOML(text, isOurs)
		}
		return removeFromJSON(text, c.section, isOurs)
	})
	if err != nil {
		return "", fmt.Errorf("%s was left as it is: %w. Take Offstage's entry out of it yourself", f.Path, err)
	} else if !hasChanged {
		return "", nil
	}
	return fmt.Sprintf("Took Offstage out of %s, in %s\n%s", c.Name, f.Path, backup), nil
}

// rewrite edits a file that may not exist yet, and keeps its byte order mark, line ends, permissions and links. The edit
// sees line feeds. backup is a line that says where the old content is.
func rewrite(path string, edit func(text string) (string, error)) (backup string, hasChanged bool, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := files.ReadAtMost(path, maxFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", false, err
	}
	decoded, err := lenient.Bytes(old)
	if err != nil {
		return "", false, err
	}
	before := strings.ReplaceAll(string(decoded), "\r\n", "\n")
	after, err := edit(before)
	if err != nil || after == before {
		return "", false, err
	}
	if bytes.Contains(decoded, []byte("\r\n")) {
		after = strings.ReplaceAll(after, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte(byteOrderMark)) {
		after = byteOrderMark + after
	}
	perm := fs.FileMode(0o600)
	if info, err := os.Stat(path); err == nil {
		if perm = info.Mode().Perm(); perm&0o200 == 0 {
			return "", false, errors.New("it is read-only")
		}
		if backup, err = backUp(path, old, perm); err != nil {
			return "", false, err
		}
	}
	return backup, true, files.WriteAtomic(path, []byte(after), perm)
}

// backUp replaces no earlier backup.
func backUp(path string, content []byte, perm fs.FileMode) (string, error) {
	for n, backup := 2, path+".offstage.bak"; ; n++ {
		kept, err := files.ReadAtMost(backup, maxFile)
		if errors.Is(err, fs.ErrNotExist) {
			kept, err = content, files.WriteAtomic(backup, content, perm)
		}
		if err != nil || bytes.Equal(kept, content) {
			return "  What it held before is in " + backup + "\n", err
		}
		backup = fmt.Sprintf("%s.offstage-%d.bak", path, n)
	}
}

// InstallSkill writes a skill where Claude Code looks, and where Codex and most other agents do.
func InstallSkill(s System, skill string) (string, error) {
	claude := s.Getenv("CLAUDE_CONFIG_DIR")
	if claude == "" {
		claude = s.join(s.home(), ".claude")
	}
	var told strings.Builder
	for _, folder := range []string{claude, s.join(s.home(), ".agents")} {
		path := s.join(folder, "skills", serverName, "SKILL.md")
		backup, _, err := rewrite(path, func(string) (string, error) { return skill, nil })
		if err != nil {
			return "", fmt.Errorf("writing %s: %w", path, err)
		}
		told.WriteString("The skill is in " + path + "\n" + backup)
	}
	return told.String(), nil
}
