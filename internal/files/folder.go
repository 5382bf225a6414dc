package files

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"offstage/internal/fault"
)

// Listed is a file to pass to Open. Its Name is its path from the folder above what was asked for, with slashes.
type Listed struct{ Path, Name string }

// FilesAt lists the file at a path, or up to limit regular files in and below the folder there. Within a folder it
// follows no link, and passes over whatever has a name that begins with a dot, as .env and .git do.
func (g *Gate) FilesAt(given string, limit int) (found []Listed, err error) {
	if given != "" {
		given = filepath.Clean(given) // A folder is often named with a slash at its end.
	}
	from, err := g.locate(given, Artifact)
	if err != nil {
		return nil, err
	}
	base := filepath.Base(from.path)
	if info, err := os.Stat(from.path); err != nil || !info.IsDir() {
		return []Listed{{Path: given, Name: filepath.Base(given)}}, nil // Open says what is wrong with it.
	}
	err = fs.WalkDir(os.DirFS(from.path), ".", func(name string, entry fs.DirEntry, err error) error {
		isHidden := name != "." && strings.HasPrefix(path.Base(name), ".")
		switch {
		case err != nil:
			return explain(filepath.Join(from.path, name), err)
		case isHidden && entry.IsDir():
			return fs.SkipDir
		case isHidden || !entry.Type().IsRegular():
			return nil
		case len(found) == limit:
			return fault.New(fault.LimitExceeded, "%q holds more than %d files. Name a smaller folder.", from.path, limit)
		}
		found = append(found, Listed{Path: filepath.Join(from.path, name), Name: path.Join(base, name)})
		return nil
	})
	if err == nil && len(found) == 0 {
		err = fault.New(fault.BadArgs, "the folder %q holds no files. Name another.", from.path)
	}
	return found, err
}
