//go:build realapps && linux

package realapps

import (
	"crypto/rand"
	"os"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

const codeServerSettings = `{
	"telemetry.telemetryLevel": "off",
	"update.mode": "none",
	"extensions.autoCheckUpdates": false,
	"extensions.autoUpdate": false,
	"workbench.enableExperiments": false,
	"chat.disableAIFeatures": true,
	"remote.autoForwardPorts": false
}`

// indentedFile has what an editor would indent again, close or trim if it saw it typed.
const indentedFile = "def greet(names):\n    for name in names:\n        print(\"Hello\", name)\n\n    return {\n      'ok': True}\ngreet([])\n"

// startCodeServer opens VS Code on the folder project.
func startCodeServer(t *testing.T) *application {
	app := newApplication(t, "CodeServer")
	app.writeFile(t, "data/User/settings.json", codeServerSettings)
	app.writeFile(t, "project/README.md", "# A project\n")
	server := app.command(app.program("code-server"), "--bind-addr", app.address, "--user-data-dir", app.path("data"),
		"--disable-telemetry", "--disable-update-check", "--disable-proxy", "--disable-workspace-trust", app.path("project"))
	// An empty gallery keeps it from asking the marketplace about extensions.
	server.Env = append(server.Env, "PASSWORD="+app.password, "EXTENSIONS_GALLERY={}")
	start(t, server)
	app.waitUntilServing(t, "/healthz")
	app.holdIfServing(t)
	return app
}

func signInToCodeServer(app *application, agent *rig.Agent) {
	agent.OK("browser_navigate", args{"url": app.url("/")})
	agent.OK("browser_type", args{"target": `role=textbox[name="Password"]`, "text": app.password, "submit": true})
	agent.OK("browser_wait_for", args{"target": `role=treeitem[name="README.md"]`, "timeoutMs": loadTimeoutMs})
}

func TestCodeServer(t *testing.T) {
	app := startCodeServer(t)

	app.job(t, "open a file from the tree and read it", func(t *testing.T, agent *rig.Agent) {
		first := "The release is called " + rand.Text() + "."
		second := "It ships on Thursday."
		app.writeFile(t, "project/plans/release.txt", first+"\n"+second+"\n")

		signInToCodeServer(app, agent)
		agent.Click(`role=treeitem[name="plans"]`)
		agent.Click(`role=treeitem[name="release.txt"]`)
		agent.OK("browser_wait_for", args{"text": "Thursday", "timeoutMs": loadTimeoutMs})
		agent.OK("browser_read", args{"target": "role=main", "format": "text"}, first, second)
	})

	app.job(t, "replace and save an indented file", func(t *testing.T, agent *rig.Agent) {
		app.writeFile(t, "project/greet.py", strings.Repeat("print('old')\n", 200))
		signInToCodeServer(app, agent)
		agent.Click(`role=treeitem[name="greet.py"]`)
		agent.OK("browser_wait_for", args{"text": "old", "timeoutMs": loadTimeoutMs})
		const editor = "role=main >> role=textbox"
		agent.Type(editor, indentedFile).Omits("differs", "could not")
		agent.OK("browser_type", args{"target": editor, "select": "Hello", "text": "Goodbye"}).Omits("differs", "could not")
		agent.Press("ControlOrMeta+s")

		rig.Eventually(t, "the new text in the file", func() bool {
			saved, _ := os.ReadFile(app.path("project/greet.py"))
			return string(saved) == strings.Replace(indentedFile, "Hello", "Goodbye", 1)
		})
	})
}
