package launch

import (
	"os/exec"
	"path/filepath"

	"offstage/internal/fault"
	"offstage/internal/setup/chromium"
)

// Find returns the program to launch: the one that the setting names, else the first Chromium or Chrome on PATH or
// in the usual places.
func Find(setting string) (string, error) {
	if setting != "" {
		path, err := exec.LookPath(setting)
		if err != nil {
			return "", fault.New(fault.NoBrowser, "--browser-path is %q, which is not a program that can be run. "+
				"Give the path of Chromium's or Chrome's executable file.", setting)
		}
		return filepath.Abs(path)
	}
	for _, b := range chromium.Known(chromium.Local()) {
		if path := b.Program(); b.Launchable && path != "" {
			return path, nil
		}
	}
	return "", fault.New(fault.NoBrowser, "there is no Chromium or Chrome on PATH or in the usual places. "+
		"Install one, or name it with --browser-path.")
}
