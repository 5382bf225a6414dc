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
	"offstage/internal/home"
	"offstage/internal/lenient"
	"offstage/internal/setup/chromium"
	"offstage/internal/setup/install"
	"offstage/internal/transport/link"
	"offstage/internal/transport/pairing"
	"offstage/internal/wire"
)

const probeLimit = 2 * time.Second

type facts struct {
	dir home.Dir
	// own is this binary's.
	own            wire.Versions
	installed      bool
	pairedPort     int
	pairingProblem string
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
	disabled
	enabled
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
	if canRun(dir.Binary()) {
		f.binaryVersion = receipt.Release
	}
	for _, dataDir := range receipt.UserDataDirs {
		b := examine(chromium.Custom(system, dataDir), dir)
		b.customDir = dataDir
		f.browsers = append(f.browsers, b)
	}
	for _, b := range chromium.Present(system) {
		f.browsers = append(f.browsers, examine(b, dir))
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

func examine(b chromium.Browser, dir home.Dir) browserFacts {
	found := browserFacts{name: b.Name, sandbox: b.Sandbox, running: isRunning(b.DataDir), extension: extensionIn(b.DataDir)}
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
func extensionIn(dataDir string) (best extensionState) {
	profiles := []string{dataDir} // Opera's only profile can be the directory itself.
	entries, _ := os.ReadDir(dataDir)
	for _, entry := range entries {
		profiles = append(profiles, filepath.Join(dataDir, entry.Name()))
	}
	for _, profile := range profiles {
		for _, name := range []string{"Preferences", "Secure Preferences"} {
			if data, err := os.ReadFile(filepath.Join(profile, name)); err == nil {
				best = max(best, stateIn(data))
			}
		}
	}
	return best
}

// stateIn reads a preferences file. Chrome has marked a disabled extension by a state of 0, by a mask of reasons
// and, lately, by a list of them.
func stateIn(preferences []byte) extensionState {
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
	_ = lenient.Unmarshal(file.Extensions.Settings[offstage.ExtensionID], &ours)
	reasons := strings.Join(strings.Fields(string(ours.Reasons)), "")
	switch {
	case ours.Path == "":
		return absent
	case string(ours.State) == "0" || !slices.Contains([]string{"", "0", "[]"}, reasons):
		return disabled
	}
	return enabled
}
