package browser

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/wire"
)

// A handle is "t", the tab's number in its profile, and the profile's suffix: t3 in the first profile that this
// machine ever connected, t3b in the second.
var handlePattern = regexp.MustCompile(`^t([1-9]\d{0,8})([a-z]*)$`)

// isolatedMark begins the suffix of an isolated browser, as it begins no profile's: t3a in the first, t3ab in the second.
const isolatedMark = "a"

func parseHandle(handle string) (number int, suffix string, ok bool) {
	match := handlePattern.FindStringSubmatch(strings.ToLower(strings.TrimSpace(handle)))
	if match == nil {
		return 0, "", false
	}
	number, _ = strconv.Atoi(match[1])
	return number, match[2], true
}

func suffixOf(slot int) (suffix string) {
	for rest := slot - 1; rest > 0; rest /= 26 {
		suffix = string(rune('a'+rest%26)) + suffix
	}
	return suffix
}

// nameOf turns "Microsoft Edge 140" into "edge", or "edge-2" in the second slot.
func nameOf(browser string, slot int) string {
	name := "browser"
	if words := strings.Fields(strings.ToLower(browser)); len(words) > 1 {
		name = words[len(words)-2]
	}
	if slot > 1 {
		name += "-" + strconv.Itoa(slot)
	}
	return name
}

type slotFile struct {
	Version int    `json:"version"`
	Profile string `json:"profile"`
}

// claimSlot returns the profile's number on this machine, giving it the first free one if it has none.
// A hard link appears whole and never replaces a file, so servers that race agree.
func claimSlot(dir home.Dir, profile string) (int, error) {
	folder := filepath.Join(string(dir), "profiles")
	for slot := 1; ; {
		path := filepath.Join(folder, strconv.Itoa(slot)+".json")
		data, err := files.ReadAtMost(path, files.MaxSmall)
		if errors.Is(err, fs.ErrNotExist) {
			if err := offerSlot(path, profile); err != nil {
				return 0, err
			}
			continue
		}
		if err != nil {
			return 0, fmt.Errorf("%s: %w", path, err)
		}
		var taken slotFile
		if wire.Unmarshal(data, &taken) == nil && taken.Profile == profile {
			return slot, nil
		}
		slot++
	}
}

func offerSlot(path, profile string) error {
	data, _ := wire.Marshal(slotFile{Version: 1, Profile: profile})
	draft := fmt.Sprintf("%s.%x", path, rand.Uint64())
	if err := files.WriteAtomic(draft, data, 0o600); err != nil {
		return err
	}
	defer os.Remove(draft)
	if err := os.Link(draft, path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
