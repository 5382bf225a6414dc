// Command checklayout holds the rules of the folder internal, which docs/architecture.md explains. It runs from the
// project's root, and prints each breach.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"log"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	maxFolders = 22
	prefix     = "offstage/internal/"
)

// layers has the folders of each layer, lowest first. A package may import its own layer and those below it.
var layers = [][]string{
	{"config", "fault", "files", "home", "imaging", "lenient", "origin", "redact", "reply", "storagestate", "timing", "wire"},
	{"transport"},
	{"setup"},
	{"browser"},
	{"steps"},
	{"page"},
	{"diag"},
	{"visual"},
	{"audit"},
	{"testrun"},
	{"mcp"},
}

// unwanted are imports that the layers allow, but that would tie a small package to a large one.
var unwanted = map[string][]string{
	"browser":           {"setup/doctor", "setup/install", "setup/clients"},
	"steps":             {"browser"},
	"diag/logs":         {"page/act"},
	"visual/recording":  {"page/act"},
	"testrun/devserver": {"browser"},
	"mcp/dispatch":      {"testrun/session", "testrun/devserver"},
}

func main() {
	breaches, err := check(os.DirFS("internal"))
	if err != nil {
		log.Fatal(err)
	}
	for _, breach := range breaches {
		fmt.Fprintln(os.Stderr, "internal/"+breach)
	}
	if len(breaches) > 0 {
		os.Exit(1)
	}
}

func check(internal fs.FS) (breaches []string, err error) {
	// For each top folder, whether its package comment says what it may import.
	isDocumented := map[string]bool{}
	err = fs.WalkDir(internal, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(internal, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments)
		if err != nil {
			return err
		}
		folder := topFolder(name)
		saysImports := path.Dir(name) == folder && strings.Contains(file.Doc.Text(), "may import")
		isDocumented[folder] = isDocumented[folder] || saysImports
		breaches = slices.Concat(breaches, checkImports(name, file), checkGoroutines(name, file))
		return nil
	})
	for folder, is := range isDocumented {
		if layerOf(folder) < 0 {
			breaches = append(breaches, folder+" is in no layer. Move it into one, or add it to scripts/checklayout.")
		}
		if !is {
			breaches = append(breaches, folder+` needs a package comment that says what it owns and "may import".`)
		}
	}
	if len(isDocumented) > maxFolders {
		breaches = append(breaches, fmt.Sprintf(" has %d folders, and the limit is %d.", len(isDocumented), maxFolders))
	}
	slices.Sort(breaches)
	return breaches, err
}

func checkImports(name string, file *ast.File) (breaches []string) {
	for _, spec := range file.Imports {
		full, _ := strconv.Unquote(spec.Path.Value) // The parser has checked it.
		imported, isOurs := strings.CutPrefix(full, prefix)
		switch {
		case !isOurs:
		case layerOf(topFolder(imported)) > layerOf(topFolder(name)):
			breaches = append(breaches, fmt.Sprintf("%s imports %s, which is in a higher layer.", name, imported))
		case slices.Contains(unwanted[path.Dir(name)], imported):
			breaches = append(breaches, fmt.Sprintf("%s imports %s. Have what it needs passed in instead.", name, imported))
		}
	}
	return breaches
}

// checkGoroutines finds those that a panic would escape from, ending the server.
func checkGoroutines(name string, file *ast.File) (breaches []string) {
	if path.Dir(name) == "fault" {
		return nil
	}
	ast.Inspect(file, func(node ast.Node) bool {
		_, isUnguarded := node.(*ast.GoStmt)
		if selector, ok := node.(*ast.SelectorExpr); ok {
			owner, _ := selector.X.(*ast.Ident)
			isUnguarded = owner != nil && (owner.Name == "errgroup" || owner.Name == "sync" && selector.Sel.Name == "WaitGroup")
		}
		if isUnguarded {
			breaches = append(breaches, name+" starts a goroutine without a guard. Use fault.Go, fault.Group or fault.ErrorGroup.")
		}
		return true
	})
	return breaches
}

func topFolder(name string) string {
	folder, _, _ := strings.Cut(name, "/")
	return folder
}

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, folder) })
}
