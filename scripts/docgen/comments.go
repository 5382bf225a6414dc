package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"path/filepath"
	"reflect"
	"strings"
)

// comments reads the doc comments of the project's types from their source.
type comments struct {
	root string
	// byPackage has each comment under "Type." or "Type.Field".
	byPackage map[string]map[string]string
}

func (c comments) of(t reflect.Type, field string) string {
	if c.byPackage[t.PkgPath()] == nil {
		c.byPackage[t.PkgPath()] = readComments(filepath.Join(c.root, strings.TrimPrefix(t.PkgPath(), "offstage")))
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	return c.byPackage[t.PkgPath()][name+"."+field]
}

func readComments(folder string) map[string]string {
	found := map[string]string{}
	paths, _ := filepath.Glob(filepath.Join(folder, "*.go"))
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if general, ok := declaration.(*ast.GenDecl); ok && general.Tok == token.TYPE {
				addComments(found, general)
			}
		}
	}
	return found
}

func addComments(found map[string]string, declaration *ast.GenDecl) {
	for _, spec := range declaration.Specs {
		named := spec.(*ast.TypeSpec)
		found[named.Name.Name+"."] = declaration.Doc.Text() + named.Doc.Text()
		if structure, ok := named.Type.(*ast.StructType); ok {
			for _, field := range structure.Fields.List {
				if len(field.Names) > 0 {
					found[named.Name.Name+"."+field.Names[0].Name] = field.Doc.Text() + field.Comment.Text()
				}
			}
		}
	}
}
