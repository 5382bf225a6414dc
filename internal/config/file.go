package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"offstage/internal/files"
	"offstage/internal/files/jsonfile"
)

// fileVersion is the newest format of config.json that this binary reads.
const fileVersion = 1

// applyNamedFile is applyFile for a file that must exist.
func applyNamedFile(settings *Settings, path string) error {
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("--config %s: %w", path, errors.Unwrap(err))
	}
	if err := applyFile(settings, path); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func applyFile(settings *Settings, path string) error {
	data, err := files.ReadAtMost(path, files.MaxSmall)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return cmp.Or(errors.Unwrap(err), err) // The caller names the file.
	}
	text, err := jsonfile.Read(data)
	if err != nil || text.IsBlank() {
		return err
	}
	entries, err := parseFile(text)
	if err != nil {
		return err
	}
	// The version comes first, since a newer file's keys are not mistakes.
	if err := checkVersion(entries["version"].value); err != nil {
		return err
	}
	if _, ok := entries["environments"]; ok {
		if err := applyEnvironments(settings, text); err != nil {
			return err
		}
	}
	delete(entries, "version")
	delete(entries, "environments")
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if err := entries[name].apply(settings); err != nil {
			return err
		}
	}
	return nil
}

// entry is one member of the file, with its key as the person spelled it.
type entry struct {
	key   string
	value any
}

// parseFile returns the file's entries by folded key.
func parseFile(text jsonfile.Text) (map[string]entry, error) {
	var object map[string]any
	if err := text.Decode(&object); err != nil {
		return nil, err
	}
	entries := map[string]entry{}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		if twin, taken := entries[fold(key)]; taken {
			return nil, fmt.Errorf("%q and %q are the same setting. Keep one", twin.key, key)
		}
		entries[fold(key)] = entry{key, object[key]}
	}
	return entries, nil
}

// fold makes leaseMs, LEASE_MS and lease-ms one key.
func fold(key string) string {
	return strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(key))
}

func checkVersion(value any) error {
	if value == nil {
		return nil
	}
	text, _ := scalar(value)
	switch version, err := strconv.Atoi(text); {
	case err != nil || version < 1:
		return fmt.Errorf("version: %v is not a version. Use %d", value, fileVersion)
	case version > fileVersion:
		return fmt.Errorf("it has version %d, and this Offstage reads up to version %d. Update Offstage", version, fileVersion)
	}
	return nil
}

func (e entry) apply(settings *Settings) error {
	index := slices.IndexFunc(declared, func(s setting) bool { return fold(s.key) == fold(e.key) })
	if index < 0 {
		keys := []string{"version"}
		for _, s := range declared {
			keys = append(keys, s.key)
		}
		keys = append(keys, "environments")
		return fmt.Errorf("%q is not a setting. The keys are %s", e.key, strings.Join(keys, ", "))
	}
	if e.value == nil {
		return nil
	}
	s := declared[index]
	values, isList := e.value.([]any)
	if !isList || !s.isList() {
		values = []any{e.value}
	}
	texts := make([]string, len(values))
	for i, value := range values {
		var ok bool
		if texts[i], ok = scalar(value); !ok {
			return fmt.Errorf("%s: %v is not a single value. Give text, a number, true or false", e.key, value)
		}
	}
	if err := s.assign(settings, texts...); err != nil {
		return fmt.Errorf("%s: %w", e.key, err)
	}
	return nil
}

// scalar spells a JSON value as a flag would.
func scalar(value any) (text string, ok bool) {
	switch value := value.(type) {
	case string:
		return value, true
	case bool:
		return strconv.FormatBool(value), true
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64), true
	}
	return "", false
}
