// Command release writes the archives and packages of a release. scripts/package.sh runs it from the root of the checkout, once the
// extension is built, with a folder and the targets as its arguments.
package main

import (
	"crypto/sha256"
	"errors"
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
	legal := contents{notices: licences}
	if err := legal.add(os.DirFS("."), "LICENSE"); err != nil {
		return err
	}
	written, err := forEverySystem(targets, legal)
	for _, target := range targets {
		if err == nil {
			err = written.addSystem(target, legal)
		}
	}
	if err != nil {
		return err
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(written)) {
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(written[name]), name)
	}
	written["SHA256SUMS"] = sums
	for _, name := range slices.Sorted(maps.Keys(written)) {
		if err := files.WriteAtomic(filepath.Join(dir, name), written[name], 0o644); err != nil {
			return err
		}
		fmt.Println(filepath.Join(dir, name))
	}
	return nil
}

// forEverySystem returns the files of a release that hold no binary.
func forEverySystem(targets []string, legal contents) (contents, error) {
	built, err := offstage.Extension()
	if err != nil {
		return nil, err
	}
	extension := maps.Clone(legal)
	if err := extension.add(built, "."); err != nil {
		return nil, err
	}
	store, storeErr := forTheStore(extension)
	npm, npmErr := mainPackage(targets)
	listing, listingErr := os.ReadFile("packaging/store-listing.md")
	return contents{
		"offstage-extension-" + offstage.Version + ".zip": extension.zip(""),
		"offstage-web-store-" + offstage.Version + ".zip": store.zip(""),
		"web-store-listing.md":                            listing,
		npmName + "-" + offstage.Version + ".tgz":         npm.tarball("package"),
		"server.json": registryEntry(),
	}, errors.Join(storeErr, npmErr, listingErr)
}

// addSystem adds a target's archive, its npm package and its bundle.
func (c contents) addSystem(target string, legal contents) error {
	b, err := compile(target)
	if err != nil {
		return fmt.Errorf("%s: %w", target, err)
	}
	archive := maps.Clone(legal)
	archive[b.fileName()] = b.program
	icon, err := os.ReadFile("extension/icons/128.png")
	if err := errors.Join(err, archive.add(os.DirFS("."), "README.md", "docs")); err != nil {
		return err
	}
	name := fmt.Sprintf("offstage-%s-%s", offstage.Version, strings.ReplaceAll(target, "/", "-"))
	if b.isWindows() {
		c[name+".zip"] = archive.zip(name)
	} else {
		c[name+".tar.gz"] = archive.tarball(name)
	}
	c[name+".mcpb"] = b.bundle(legal, icon).zip("")
	c[platformPackageName(target)+"-"+offstage.Version+".tgz"] = b.platformPackage(legal).tarball("package")
	return nil
}

func compile(target string) (build, error) {
	temporary, err := os.MkdirTemp("", "offstage-release")
	if err != nil {
		return build{}, err
	}
	defer func() { _ = os.RemoveAll(temporary) }()
	path, linking := filepath.Join(temporary, binary), "-ldflags=-s -w -X offstage.StoreID="+os.Getenv("OFFSTAGE_STORE_ID")
	if _, err := goFor(target, "build", buildTags, "-trimpath", "-buildvcs=false", linking, "-o", path, "./host"); err != nil {
		return build{}, err
	}
	program, err := os.ReadFile(path)
	return build{target, program}, err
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
