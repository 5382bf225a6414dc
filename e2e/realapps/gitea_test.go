//go:build realapps && linux

package realapps

import (
	"fmt"
	"maps"
	"net"
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

const giteaConfig = `
[server]
HTTP_ADDR = %s
HTTP_PORT = %s
ROOT_URL = %s
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[service]
DISABLE_REGISTRATION = true
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
`

// startGitea gives the user a repository, notes, with three labels.
func startGitea(t *testing.T) *application {
	app := newApplication(t, "Gitea")
	host, port, err := net.SplitHostPort(app.address)
	must(t, err)
	app.writeFile(t, "custom/conf/app.ini", fmt.Sprintf(giteaConfig, host, port, app.url("/")))
	gitea := app.program("gitea")
	workPath := "--work-path=" + app.dataDir
	app.run(t, gitea, workPath, "migrate")
	app.run(t, gitea, workPath, "admin", "user", "create", "--must-change-password=false",
		"--username", username, "--password", app.password, "--email", username+"@example.test")
	start(t, app.command(gitea, workPath, "web"))
	app.waitUntilServing(t, "/api/healthz")

	callAPI(t, http.MethodPost, giteaAPI(app, "/user/repos"), args{"name": "notes", "auto_init": true}, nil)
	for _, label := range []string{"bug", "enhancement", "question"} {
		callAPI(t, http.MethodPost, giteaAPI(app, "/repos/tester/notes/labels"), args{"name": label, "color": "#3366ff"}, nil)
	}
	app.holdIfServing(t)
	return app
}

func giteaAPI(app *application, path string) string {
	return fmt.Sprintf("http://%s:%s@%s/api/v1%s", username, app.password, app.address, path)
}

func signInToGitea(app *application, agent *rig.Agent) {
	agent.OK("browser_navigate", args{"url": app.url("/user/login")})
	agent.Type(`role=textbox[name="Username"]`, username)
	agent.OK("browser_type", args{"target": `role=textbox[name="Password"]`, "text": app.password, "submit": true})
	agent.OK("browser_wait_for", args{"text": "Repositories"})
}

// labelByRule reads the list's two pages as tables, and labels each issue on its own page.
const labelByRule = `
	const issues = [];
	for (const page of [1, 2]) {
		await browser.navigate({ url: args.url + "?page=" + page });
		const { rows, links } = await browser.read({ format: "table" });
		const column = Object.keys(links[0]).find((name) => /issues\/\d+$/.test(links[0][name]));
		issues.push(...rows.map((row, i) => ({ title: row[column], url: links[i][column] })));
	}
	await browser.each(issues, async ({ title, url }, tab) => {
		const label = title.includes("crash") ? "bug" : title.endsWith("?") ? "question" : "enhancement";
		await tab.navigate({ url });
		await tab.click({ target: "text=Labels" });
		await tab.click({ target: 'role=listbox >> role=link[name="' + label + '"]' });
		await tab.click({ target: "text=Labels" });
		await tab.waitFor({ text: "added the" });
	}, { tabs: 3 });
	return issues.length;`

func TestGitea(t *testing.T) {
	app := startGitea(t)

	app.job(t, "open an issue and label it", func(t *testing.T, agent *rig.Agent) {
		const title, body = "The export loses accents", "Zoë becomes Zo.\n\nIt happens every time."
		signInToGitea(app, agent)
		agent.OK("browser_navigate", args{"url": app.url("/tester/notes/issues")})
		agent.Click(`role=link[name="New Issue"]`)
		agent.Type(`role=textbox[name="Title"]`, title)
		agent.Type(`role=textbox[name="Leave a comment"]`, body)
		agent.Click(`role=button[name="Create Issue"]`, "Sent: POST /tester/notes/issues/new 200")
		agent.OK("browser_wait_for", args{"url": "/issues/1"})

		menu := agent.Click("text=Labels")
		agent.Click(menu.Ref(`link "bug"`))
		// Gitea saves the labels when their menu closes.
		agent.OK("browser_click", args{"target": menu.Ref("listbox"), "outside": true})
		agent.OK("browser_wait_for", args{"text": "added the"})

		var issue struct {
			Title, Body string
			Labels      []struct{ Name string }
		}
		callAPI(t, http.MethodGet, giteaAPI(app, "/repos/tester/notes/issues/1"), nil, &issue)
		// A form sends each line break as CRLF.
		if issue.Title != title || issue.Body != strings.ReplaceAll(body, "\n", "\r\n") {
			t.Errorf("the issue is %q with the text %q", issue.Title, issue.Body)
		}
		if len(issue.Labels) != 1 || issue.Labels[0].Name != "bug" {
			t.Errorf("the issue's labels are %v, not bug alone", issue.Labels)
		}
	})

	app.job(t, "replace and save an indented file", func(t *testing.T, agent *rig.Agent) {
		path := giteaAPI(app, "/repos/tester/notes/contents/greet.py")
		callAPI(t, http.MethodPost, path, args{"content": []byte(strings.Repeat("print('old')\n", 200))}, nil)
		signInToGitea(app, agent)
		agent.OK("browser_navigate", args{"url": app.url("/tester/notes/_edit/main/greet.py")})
		const editor = `role=textbox[name="Editor content"]`
		agent.OK("browser_wait_for", args{"target": editor, "timeoutMs": loadTimeoutMs})
		agent.Type(editor, indentedFile).Omits("differs", "could not")
		agent.Click(`role=button[name="Commit Changes"]`)
		agent.OK("browser_wait_for", args{"url": "/src/branch/main/greet.py"})

		var file struct{ Content []byte }
		callAPI(t, http.MethodGet, path, nil, &file)
		if string(file.Content) != indentedFile {
			t.Errorf("the file holds %q", file.Content)
		}
	})

	app.job(t, "label 30 issues by a rule in one call", func(t *testing.T, agent *rig.Agent) {
		const repository = "/repos/tester/triage"
		callAPI(t, http.MethodPost, giteaAPI(app, "/user/repos"), args{"name": "triage"}, nil)
		for _, label := range []string{"bug", "question", "enhancement"} {
			callAPI(t, http.MethodPost, giteaAPI(app, repository+"/labels"), args{"name": label, "color": "#3366ff"}, nil)
		}
		want := map[string]string{}
		for n := range 30 {
			title := fmt.Sprintf([]string{"Report %d crashes", "How do I share report %d?", "Add colour to report %d"}[n%3], n)
			want[title] = []string{"bug", "question", "enhancement"}[n%3]
			callAPI(t, http.MethodPost, giteaAPI(app, repository+"/issues"), args{"title": title}, nil)
		}
		signInToGitea(app, agent)
		agent.OK("browser_script", args{"code": labelByRule, "args": args{"url": app.url("/tester/triage/issues")}}).Omits("failed")

		var issues []struct {
			Title  string
			Labels []struct{ Name string }
		}
		callAPI(t, http.MethodGet, giteaAPI(app, repository+"/issues?limit=50"), nil, &issues)
		got := map[string]string{}
		for _, issue := range issues {
			for _, label := range issue.Labels {
				got[issue.Title] += label.Name
			}
		}
		if !maps.Equal(got, want) {
			t.Errorf("the labels are %v", got)
		}
	})
}
