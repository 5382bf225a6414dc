package doctor

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"offstage"
	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/home"
	"offstage/internal/lenient"
	"offstage/internal/setup/chromium"
	"offstage/internal/setup/install"
	"offstage/internal/transport/link"
	"offstage/internal/transport/pairing"
	"offstage/internal/wire"
)

const (
	probeLimit     = 2 * time.Second
	maxPreferences = 256 << 20
)

type facts struct {
	dir home.Dir
	// own is this binary's.
	own            wire.Versions
	installed      bool
	pairedPort     int
	pairingProblem string
	// homeProblem says why the home cannot be written.
	homeProblem string
	// receiptProblem says why the receipt cannot be read, and what to do.
	receiptProblem string
	// The versions of the installed copies. One that is missing has none.
	binaryVersion, extensionVersion string
	browsers                        []browserFacts
	// live holds an answer for each socket that gave one. The others are stale or silent.
	live          []wire.Profile
	stale, silent []string
}

type browserFacts struct {
	name, sandbox string
	// customDir is set for a browser that was registered with --user-data-dir.
	customDir string
	// target is the program that it would start as the host.
	target                     string
	targetExists, targetIsOurs bool
	running                    bool
	extension                  extensionState
}

type extensionState int

const (
	absent extensionState = iota
	// unreadable is for a profile that the system keeps from us, as macOS does without Full Disk Access.
	unreadable
	disabled
	enabled
	// twice is for one profile with two copies, such as the store's and the unpacked one.
	twice
)

func gather(ctx context.Context, system chromium.System, dir home.Dir) facts {
	f := facts{
		dir:              dir,
		own:              wire.Versions{Protocol: wire.Protocol, Version: offstage.Version},
		installed:        dir.Installed(),
		extensionVersion: install.ExtensionVersion(dir),
	}
	receipt, err := install.ReadReceipt(dir)
	if err != nil {
		f.receiptProblem = err.Error()
	}
	if paired, err := pairing.Load(dir); err != nil {
		f.pairingProblem = err.Error()
	} else if paired != nil {
		f.pairedPort = paired.Port
	}
	if probe, err := os.CreateTemp(string(dir), ".probe"); err == nil {
		_, _ = probe.Close(), os.Remove(probe.Name())
	} else if fault.IsForbidden(err) {
		f.homeProblem = errors.Unwrap(err).Error()
	}
	if canRun(dir.Binary()) {
		f.binaryVersion = receipt.Release
	}
	for _, dataDir := range receipt.UserDataDirs {
		b := examine(chromium.Custom(system, dataDir), dir, receipt.AllExtensionIDs())
		b.customDir = dataDir
		f.browsers = append(f.browsers, b)
	}
	for _, b := range chromium.Present(system) {
		f.browsers = append(f.browsers, examine(b, dir, receipt.AllExtensionIDs()))
	}
	f.probe(ctx, dir.Sockets())
	return f
}

func (f *facts) probe(ctx context.Context, sockets []string) {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	profiles, failures := make([]wire.Profile, len(sockets)), make([]error, len(sockets))
	var probes fault.Group
	for i, socket := range sockets {
		probes.Go(func() { profiles[i], failures[i] = link.Probe(ctx, socket) })
	}
	probes.Wait()
	for i, err := range failures {
		switch {
		case err == nil:
			f.live = append(f.live, profiles[i])
		case errors.Is(err, ctx.Err()):
			f.silent = append(f.silent, sockets[i])
		default:
			f.stale = append(f.stale, sockets[i])
		}
	}
}

func examine(b chromium.Browser, dir home.Dir, ids []string) browserFacts {
	found := browserFacts{name: b.Name, sandbox: b.Sandbox, running: isRunning(b.DataDir), extension: extensionIn(b.DataDir, ids)}
	// Where a browser is registered twice, either may be the one that it reads, so the first fault counts.
	for _, host := range install.HostsOf(b, dir) {
		found.target = host.Target()
		found.targetExists, found.targetIsOurs = canRun(found.target), dir.IsBinary(found.target)
		if !found.targetIsOurs {
			break
		}
	}
	return found
}

func canRun(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil
}

// extensionIn is the extension's best state in any profile of a user data directory.
func extensionIn(dataDir string, ids []string) (best extensionState) {
	profiles := []string{dataDir} // Opera's only profile can be the directory itself.
	entries, err := os.ReadDir(dataDir)
	if fault.IsForbidden(err) {
		return unreadable
	}
	for _, entry := range entries {
		profiles = append(profiles, filepath.Join(dataDir, entry.Name()))
	}
	for _, profile := range profiles {
		for _, name := range []string{"Preferences", "Secure Preferences"} {
			data, err := files.ReadAtMost(filepath.Join(profile, name), maxPreferences)
			if fault.IsForbidden(err) {
				best = max(best, unreadable)
			}
			best = max(best, stateOfAll(data, ids))
		}
	}
	return best
}

func stateOfAll(preferences []byte, ids []string) (best extensionState) {
	for _, id := range ids {
		state := stateIn(preferences, id)
		if state == enabled && best == enabled {
			return twice
		}
		best = max(best, state)
	}
	return best
}

// stateIn reads a preferences file. Chrome has marked a disabled extension by a state of 0, by a mask of reasons
// and, lately, by a list of them.
func stateIn(preferences []byte, id string) extensionState {
	var file struct {
		Extensions struct{ Settings map[string]jsontext.Value }
	}
	var ours struct {
		Path    string
		State   jsontext.Value
		Reasons jsontext.Value `json:"disable_reasons"`
	}
	// Only our own entry is decoded, since another extension's odd one says nothing of ours. What cannot be read is absent.
	_ = lenient.Unmarshal(preferences, &file)
	_ = lenient.Unmarshal(file.Extensions.Settings[id], &ours)
	reasons := strings.Join(strings.Fields(string(ours.Reasons)), "")
	switch {
	case ours.Path == "":
		return absent
	case string(ours.State) == "0" || !slices.Contains([]string{"", "0", "[]"}, reasons):
		return disabled
	}
	return enabled
}
