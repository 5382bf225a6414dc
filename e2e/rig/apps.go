package rig

import (
	"net/http"
	"path/filepath"
	"sync"
)

// appsDir holds the bundles of e2e/apps, which are built once and only if a test asks.
var appsDir = sync.OnceValues(func() (string, error) {
	dir := filepath.Join(filepath.Dir(Binary), "apps")
	return dir, Run(filepath.Join(Root(), "e2e"), "node", "apps/build.mjs", dir)
})

// VisitApp opens one of the apps in e2e/apps, which are built on real libraries.
func (a *Agent) VisitApp(name string) Reply {
	a.t.Helper()
	dir, err := appsDir()
	Must(a.t, err)
	a.Site.Handle("/"+name+".js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, filepath.Join(dir, name+".app.js"))
	})
	return a.Visit(`<div id="app"></div><script src="/` + name + `.js"></script>`)
}
