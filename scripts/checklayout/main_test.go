package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestEachRuleFindsItsBreach(t *testing.T) {
	const comment = "// Package p may import some.\npackage p\n"
	for _, test := range []struct{ file, source, want string }{
		{"page/doc.go", comment + `import "offstage/internal/browser"`, ""},
		{"page/doc.go", comment + `import "offstage/internal/diag/logs"`, "higher layer"},
		{"steps/steps.go", comment + `import "offstage/internal/browser"`, "passed in"},
		{"page/doc.go", "package p", "needs a package comment"},
		{"extras/doc.go", comment, "in no layer"},
		{"page/doc.go", comment + "func f() { go f() }", "without a guard"},
		{"page/doc.go", comment + "var parts sync.WaitGroup", "without a guard"},
	} {
		breaches, err := check(fstest.MapFS{test.file: {Data: []byte(test.source)}})
		got := strings.Join(breaches, "\n")
		if err != nil || !strings.Contains(got, test.want) || test.want == "" && got != "" {
			t.Errorf("%s gave %q, %v", test.source, got, err)
		}
	}
}
