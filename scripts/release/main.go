// Command release writes the archives of a release. scripts/package.sh runs it from the root of the checkout, once the
// extension is built, with a folder and the targets as its arguments.
package main

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"offstage"
	"offstage/internal/files"
)

const (
	buildTags = "-tags=nodynamic"
	notices   = "THIRD-PARTY-LICENSES.txt"
)

// contents are files by their paths.
type contents map[string][]byte

func main() {
	log.SetFlags(0)
	if err := release(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal(err)
	}
}

func release(dir string, targets []string) error {
	licences, err := thirdPartyLicences(targets)
	if err != nil {
		return err
	}
	archives := contents{}
	if archives["offstage-extension-"+offstage.Version+".zip"], err = extension(licences); err != nil {
		return err
	}
	for _, target := range targets {
		name, data, err := archive(target, licences)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		archives[name] = data
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(archives)) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archives[name]), name)
	}
	archives["SHA256SUMS"] = sums
	for _, name := range slices.Sorted(maps.Keys(archives)) {
		if err := files.WriteAtomic(filepath.Join(dir, name), archives[name], 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(dir, name))
	}
	return nil
}

func extension(licences []byte) ([]byte, error) {
	built, err := offstage.Extension()
	if err != nil {
		return nil, err
	}
	all := contents{notices: licences}
	if err := all.add(built, "."); err != nil {
		return nil, err
	}
	if err := all.add(os.DirFS("."), "LICENSE"); err != nil {
		return nil, err
	}
	return all.zip("")
}

func archive(target string, licences []byte) (name string, data []byte, err error) {
	temporary, err := os.MkdirTemp("", "offstage-release")
	if err != nil {
		return "", nil, err
	}
	defer func() { _ = os.RemoveAll(temporary) }()
	output := filepath.Join(temporary, binary)
	if _, err := goFor(target, "build", buildTags, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "./host"); err != nil {
		return "", nil, err
	}
	program, err := os.ReadFile(filepath.Join(temporary, binary))
	if err != nil {
		return "", nil, err
	}
	all := contents{notices: licences}
	if err := all.add(os.DirFS("."), "README.md", "LICENSE", "docs"); err != nil {
		return "", nil, err
	}
	name = fmt.Sprintf("offstage-%s-%s", offstage.Version, strings.ReplaceAll(target, "/", "-"))
	if strings.HasPrefix(target, "windows/") {
		all[binary+".exe"] = program
		data, err = all.zip(name)
		return name + ".zip", data, err
	}
	all[binary] = program
	data, err = all.tarball(name)
	return name + ".tar.gz", data, err
}

// add reads files and whole folders, without their hidden files.
func (c contents) add(from fs.FS, roots ...string) error {
	for _, root := range roots {
		err := fs.WalkDir(from, root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				c[path], err = fs.ReadFile(from, path)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// goFor runs Go for a target such as linux/amd64.
func goFor(target string, args ...string) (string, error) {
	system, processor, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	return output(cmd)
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	return strings.TrimSpace(string(out)), err
}
