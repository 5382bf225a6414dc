package page

import (
	"net/http"
	"testing"

	"offstage/e2e/rig"
)

// A partition's key has two halves. With the wrong second half the cookie is loaded, and never sent.
func TestAPartitionedCookieIsSavedAndSentAgain(t *testing.T) {
	agent := rig.Begin(t)
	agent.Site.Handle("/enter", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "partitioned", Value: "1", Path: "/parted", Secure: true, Partitioned: true, SameSite: http.SameSiteNoneMode})
		_, _ = w.Write([]byte("<p>Entered"))
	})
	agent.Site.Handle("/parted", func(w http.ResponseWriter, r *http.Request) {
		if _, err := r.Cookie("partitioned"); err == nil {
			_, _ = w.Write([]byte("<p>Known"))
		}
	})
	agent.OK("browser_navigate", args{"url": agent.Site.URL("/enter")})
	path := agent.OK("browser_storage", args{"area": "state", "action": "save", "filePath": "parted.json"}).Match(` to (.*)`)
	rig.WantText(t, rig.ReadFile(t, path), `"_crHasCrossSiteAncestor": false`)

	private := rig.Connect(t, rig.Command(t.TempDir(), "--storage-state", path, "--browser-path", rig.LoopbackBrowser(t)))
	private.OK("browser_navigate", args{"url": agent.Site.URL("/parted")}, "Known")
}
