package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

// The Go fonts keep their licence in a README.
var licenceFile = regexp.MustCompile(`(?i)(^|/)(licen[cs]e|copying|notice)[^/]*$|^font/gofont/ttfs/README$`)

// thirdPartyLicences gathers those of all that is in the binaries and the extension. One that is missing is an error.
func thirdPartyLicences(targets []string) ([]byte, error) {
	folders, err := npmPackages()
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		const format = "{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}"
		listed, err := goFor(target, "list", buildTags, "-deps", "-f", format, "./host")
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(listed) {
			if name, dir, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
				folders[name] = dir
			}
		}
	}
	root, err := output(exec.Command("go", "env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	text, err := appendLicence([]byte("Offstage holds the following software, under these licences.\n"), "The Go standard library",
		os.DirFS(root), "LICENSE")
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		if err == nil {
			text, err = appendLicences(text, name, os.DirFS(folders[name]))
		}
	}
	return text, err
}

// npmPackages gives the folder of each package that the extension may bundle, by its name and version. The optional ones
// are native code for Node.
func npmPackages() (map[string]string, error) {
	listed, err := output(exec.Command("npm", "query", "--prefix", "extension", ":root .prod:not(.optional)"))
	if err != nil {
		return nil, err
	}
	var packages []struct{ Name, Version, Path string }
	err = json.Unmarshal([]byte(listed), &packages)
	folders := map[string]string{}
	for _, described := range packages {
		folders[described.Name+"@"+described.Version] = described.Path
	}
	return folders, err
}

func appendLicences(text []byte, name string, folder fs.FS) ([]byte, error) {
	before := len(text)
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && slices.Contains([]string{"testdata", "test", "node_modules", "examples"}, entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && licenceFile.MatchString(path) && !strings.HasSuffix(path, ".go"):
			text, err = appendLicence(text, name, folder, path)
		}
		return err
	})
	if err == nil && len(text) == before {
		err = fmt.Errorf("%s has no licence file", name)
	}
	return text, err
}

func appendLicence(text []byte, name string, folder fs.FS, path string) ([]byte, error) {
	licence, err := fs.ReadFile(folder, path)
	return fmt.Appendf(text, "\n======== %s (%s)\n\n%s\n", name, path, licence), err
}
