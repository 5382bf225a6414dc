package rig

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"

	"github.com/gofrs/flock"
)

// build puts an up-to-date binary at Binary. Each package of tests is a process of its own, so they take turns under a
// lock: the first builds, and the others find nothing left to do.
func build() error {
	dir := filepath.Join(Root(), "bin", "test")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "build.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	if err := buildExtension(); err != nil {
		return err
	}

	// Under go test -race the server and relay are checked too, and end at their first race.
	info, _ := debug.ReadBuildInfo()
	race := slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
	built := filepath.Join(dir, "offstage")
	if race {
		built += "-race"
	}
	if err := Run(Root(), "go", "build", fmt.Sprint("-race=", race), "-tags=nodynamic", "-buildvcs=false", "-ldflags=-w", "-o", built, "./host"); err != nil {
		return err
	}
	return copyToBinary(built)
}

// buildExtension leaves a current bundle alone, because the compiler may be embedding it in another package's tests.
func buildExtension() error {
	dir := filepath.Join(Root(), "extension")
	worker := filepath.Join(dir, "dist", "worker.js")
	if isNewerThanSources(worker, dir) {
		return nil
	}
	err := Run(dir, "node", "build.mjs")
	if err != nil {
		_ = os.Remove(worker) // Half a build must not pass for a current one.
	}
	return err
}

// isNewerThanSources counts folders too, since only its folder shows that a file was removed.
func isNewerThanSources(bundle, dir string) bool {
	built, err := os.Stat(bundle)
	if err != nil {
		return false
	}
	isNewer := true
	err = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (entry.Name() == "dist" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		source, err := entry.Info()
		if err == nil && source.ModTime().After(built.ModTime()) {
			isNewer = false
		}
		return err
	})
	return err == nil && isNewer
}

// copyToBinary gives this process a copy, which no later build changes under its tests.
func copyToBinary(built string) error {
	// Linux caches a file that was written in one piece in large blocks, and counts 8 MB more of it as resident.
	return Run(Root(), "cp", built, Binary)
}
