package rig

import (
	"net/http"
	"os"
	"path/filepath"
	"sync"
)

// appBuilds holds, for the name of each app that a test has asked for, the function that bundles it once.
var appBuilds sync.Map

// VisitApp opens one of the apps in e2e/apps, which are built on real libraries.
func (a *Agent) VisitApp(name string) Reply {
	a.t.Helper()
	return a.Visit(a.Site.ServeApp(name))
}

// ServeApp puts an app's script and styles on the site, and returns the HTML of a page that runs it.
func (s *Site) ServeApp(name string) string {
	s.t.Helper()
	dir := filepath.Join(filepath.Dir(Binary), "apps")
	build, _ := appBuilds.LoadOrStore(name, sync.OnceValue(func() error {
		return Run(filepath.Join(Root(), "e2e"), "node", "apps/build.mjs", dir, name)
	}))
	Must(s.t, build.(func() error)())
	for _, extension := range []string{".js", ".css"} {
		s.Handle("/"+name+extension, func(w http.ResponseWriter, r *http.Request) {
			http.ServeFile(w, r, filepath.Join(dir, name+".app"+extension))
		})
	}
	html := `<div id="app"></div><script src="/` + name + `.js"></script>`
	if _, err := os.Stat(filepath.Join(dir, name+".app.css")); err == nil {
		html = `<link rel="stylesheet" href="/` + name + `.css">` + html
	}
	return html
}
