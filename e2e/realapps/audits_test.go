//go:build realapps && linux

package realapps

import (
	"flag"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

var (
	findingsDir  = flag.String("findings", "", "run the audits on each application, and save their replies in this folder to be judged")
	chosenAudits = flag.String("audits", ".", "with -findings, run only the audits whose names match")
	savedReport  = regexp.MustCompile(`Saved (\S+\.json)`)
)

// survey runs each audit on a page, and saves its reply. No audit is let ask another origin.
func survey(t *testing.T, agent *rig.Agent, name string, page args) {
	t.Helper()
	must(t, os.MkdirAll(*findingsDir, 0o700))
	for _, audit := range []struct {
		name, tool string
		args       args
	}{
		{"rtl", "audit_rtl", nil},
		{"accessibility", "audit_accessibility", args{"checks": []string{"axe", "keyboard", "screenReader"}, "maxElements": 40, "maxNodes": 40}},
		{"seo", "audit_seo", nil},
		{"links", "audit_links", args{"external": false, "maxLinks": 60}},
		{"site", "audit_site", args{"maxPages": 2, "maxNodes": 40}},
		{"forms", "audit_forms", args{"submit": true, "strategies": []string{"valid", "empty"}}},
		{"clicks", "audit_dead_clicks", args{"maxElements": 20}},
	} {
		if !regexp.MustCompile(*chosenAudits).MatchString(audit.name) {
			continue
		}
		given := maps.Clone(page)
		maps.Copy(given, audit.args)
		answer := agent.CallToEnd(audit.tool, given)
		must(t, os.WriteFile(filepath.Join(*findingsDir, name+"-"+audit.name+".txt"), []byte(answer.Text), 0o600))
		// A reply lists ten elements for each rule, and saves the whole report if there are more.
		if saved := savedReport.FindStringSubmatch(answer.Text); saved != nil {
			rig.WriteFile(t, *findingsDir, name+"-"+audit.name+".json", []byte(rig.ReadFile(t, saved[1])))
		}
		if answer.IsError && !strings.Contains(answer.Text, "there is no field to fill") {
			t.Errorf("%s could not audit %s", audit.tool, name)
		}
	}
}

func surveyor(t *testing.T) *rig.Agent {
	t.Helper()
	if *findingsDir == "" {
		t.Skip("the audits run only with -findings")
	}
	// With a longer wait for elements, a long audit would not be handed back unfinished, and would outlast the rig's call.
	return rig.NewPerson(t).Agent(t, "--element-timeout-ms=40000")
}

func TestComponentLibrariesAreAudited(t *testing.T) {
	agent := surveyor(t)
	for _, name := range []string{"mui-gallery", "antd-gallery"} {
		agent.Site = rig.NewSite(t)
		agent.VisitApp(name)
		survey(t, agent, name, args{"waitFor": "h1"})
	}
}

func TestGiteaIsAudited(t *testing.T) {
	agent, app := surveyor(t), startGitea(t)
	callAPI(t, http.MethodPost, giteaAPI(app, "/repos/tester/notes/issues"), args{"title": "Steps to a release"}, nil)
	signInToGitea(app, agent)
	survey(t, agent, "gitea", args{"url": app.url("/tester/notes/issues")})
}

func TestWordPressIsAudited(t *testing.T) {
	agent, app := surveyor(t), startWordPress(t)
	signInToWordPress(app, agent)
	survey(t, agent, "wordpress", args{"url": app.url("/wp-admin/edit.php")})
}

func TestJupyterLabIsAudited(t *testing.T) {
	agent, app := surveyor(t), startJupyterLab(t)
	agent.OK("browser_navigate", args{"url": app.url("/lab?token=" + app.password)})
	agent.OK("browser_wait_for", args{"text": "Launcher", "timeoutMs": loadTimeoutMs})
	survey(t, agent, "jupyterlab", args{"waitFor": ".jp-LauncherCard"})
}

func TestCodeServerIsAudited(t *testing.T) {
	agent, app := surveyor(t), startCodeServer(t)
	signInToCodeServer(app, agent)
	// VS Code remembers which of its views a click has closed, so the wait is for what is always there.
	survey(t, agent, "codeserver", args{"waitFor": `role=button[name="Notifications"]`})
}
