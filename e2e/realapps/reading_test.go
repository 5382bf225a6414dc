//go:build realapps && linux

package realapps

import (
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// isReadWhole holds the page's snapshot against what Chrome has drawn.
func isReadWhole(t *testing.T, agent *rig.Agent, page string) {
	t.Helper()
	coverage := agent.Coverage()
	if t.Logf("%s: %s", page, coverage); !coverage.IsEnough() {
		t.Errorf("the snapshot of %s loses too much, or holds hidden text", page)
	}
}

func TestGiteaIsReadWhole(t *testing.T) {
	app := startGitea(t)
	issue := args{"title": "Steps to a release", "body": "1. Tag it\n2. Build it\n\n- [x] Tested\n\n| Os | Done |\n|---|---|\n| Linux | yes |"}
	callAPI(t, http.MethodPost, giteaAPI(app, "/repos/tester/notes/issues"), issue, nil)
	var commits []struct{ SHA string }
	callAPI(t, http.MethodGet, giteaAPI(app, "/repos/tester/notes/commits"), nil, &commits)

	app.job(t, "four pages", func(t *testing.T, agent *rig.Agent) {
		signInToGitea(app, agent)
		for _, path := range []string{"", "/issues/1", "/commit/" + commits[0].SHA, "/settings"} {
			agent.OK("browser_navigate", args{"url": app.url("/tester/notes" + path)}, `link "Code"`)
			isReadWhole(t, agent, "the repository's page "+path)
		}
	})
}

func TestJupyterLabIsReadWhole(t *testing.T) {
	app := startJupyterLab(t)
	app.writeFile(t, "notebooks/long.ipynb", strings.Replace(emptyNotebook, `"source": []`, `"source": ["total = sum(range(9))\n", "print(total)"]`, 1))

	app.job(t, "two pages", func(t *testing.T, agent *rig.Agent) {
		agent.OK("browser_navigate", args{"url": app.url("/lab?token=" + app.password)})
		agent.OK("browser_wait_for", args{"text": "long.ipynb", "timeoutMs": loadTimeoutMs})
		isReadWhole(t, agent, "the launcher")
		agent.OK("browser_click", args{"target": "text=long.ipynb", "clickCount": 2})
		agent.OK("browser_wait_for", args{"text": "Idle", "timeoutMs": loadTimeoutMs})
		isReadWhole(t, agent, "a notebook")
	})
}

func TestCodeServerIsReadWhole(t *testing.T) {
	app := startCodeServer(t)
	app.writeFile(t, "project/short.txt", "It fits in the view.\n")
	app.writeFile(t, "project/long.txt", strings.Repeat("    One line of many.\n", 500))

	app.job(t, "two pages", func(t *testing.T, agent *rig.Agent) {
		signInToCodeServer(app, agent)
		isReadWhole(t, agent, "the welcome page")
		agent.Click(`role=treeitem[name="short.txt"]`)
		agent.OK("browser_wait_for", args{"text": "It fits", "timeoutMs": loadTimeoutMs})
		agent.OK("browser_read", args{"target": "role=main"}, "It fits in the view.").Omits("Only some lines")
		agent.Click(`role=treeitem[name="long.txt"]`)
		agent.OK("browser_wait_for", args{"text": "One line of many", "timeoutMs": loadTimeoutMs})
		agent.OK("browser_read", args{"target": "role=main"}, "\n    One line of many.\n", "Only some lines")
		isReadWhole(t, agent, "an editor")
	})
}

func TestWordPressIsReadWhole(t *testing.T) {
	app := startWordPress(t)

	app.job(t, "four pages", func(t *testing.T, agent *rig.Agent) {
		signInToWordPress(app, agent)
		for _, path := range []string{"/wp-admin/edit.php", "/wp-admin/options-discussion.php", "/?p=1"} {
			agent.OK("browser_navigate", args{"url": app.url(path)})
			isReadWhole(t, agent, path)
		}
		agent.OK("browser_navigate", args{"url": app.url("/wp-admin/post-new.php")})
		agent.OK("browser_wait_for", args{"text": "Welcome to the block editor", "timeoutMs": loadTimeoutMs})
		agent.Click(`role=button[name="Close dialog"]`)
		agent.Type(`role=textbox[name="Add title"]`, "Opening hours")
		agent.Click(`role=button[name="Publish"]`)
		agent.OK("browser_snapshot", args{"target": `role=region[name="Editor publish"]`}, "Are you ready to publish")
		isReadWhole(t, agent, "the block editor")
	})
}
