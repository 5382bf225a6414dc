package replay

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"offstage/internal/files"
	"offstage/internal/testrun/flow"
)

// maxFlowBytes has room for tens of thousands of steps.
const maxFlowBytes = 4 << 20

// Collect returns the files named and the flows in the folders named, sorted, so that every shard sees the same list.
func Collect(paths []string) (found []string, err error) {
	for _, root := range paths {
		info, err := os.Stat(root)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", root, errors.Unwrap(err))
		}
		before := len(found)
		if !info.IsDir() {
			found = append(found, filepath.Clean(root))
			continue
		}
		err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
			case entry.IsDir() && path != "." && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
				return fs.SkipDir
			case !entry.IsDir() && strings.HasSuffix(path, flow.Suffix):
				found = append(found, filepath.Join(root, path))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", root, err)
		}
		if len(found) == before {
			return nil, fmt.Errorf("%s holds no *%s file", root, flow.Suffix)
		}
	}
	slices.Sort(found)
	return slices.Compact(found), nil
}

// Shard returns the part of a list that "i/n" names. The n parts hold each item once between them.
func Shard(all []string, shard string) (part []string, err error) {
	var index, count int
	if _, err := fmt.Sscanf(shard, "%d/%d", &index, &count); err != nil || index < 1 || index > count || shard != fmt.Sprintf("%d/%d", index, count) {
		return nil, fmt.Errorf("--shard %q will not do. Give this shard's number and how many there are, such as 2/4", shard)
	}
	for i := index - 1; i < len(all); i += count {
		part = append(part, all[i])
	}
	return part, nil
}

// Read reads a flow's file. One without a label is called by its name.
func Read(path string) (flow.Flow, error) {
	data, err := files.ReadAtMost(path, maxFlowBytes)
	if err != nil {
		return flow.Flow{}, fmt.Errorf("%s: %w", path, err)
	}
	f, err := flow.Parse(data)
	if err != nil {
		return f, fmt.Errorf("%s: %w", path, err)
	}
	if f.Label == "" {
		f.Label = strings.TrimSuffix(filepath.Base(path), flow.Suffix)
	}
	return f, nil
}
