//go:build realapps && linux

package realapps

import (
	"encoding/json"
	"net"
	"os"
	"slices"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

const emptyNotebook = `{
	"nbformat": 4, "nbformat_minor": 5,
	"metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
	"cells": [{"id": "first", "cell_type": "code", "metadata": {}, "source": [], "outputs": [], "execution_count": null}]
}`

// startJupyterLab serves a folder with one empty notebook, sums.ipynb.
func startJupyterLab(t *testing.T) *application {
	app := newApplication(t, "JupyterLab")
	host, port, err := net.SplitHostPort(app.address)
	must(t, err)
	app.writeFile(t, "notebooks/sums.ipynb", emptyNotebook)
	app.writeFile(t, ".jupyter/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings",
		`{"fetchNews": "false", "checkForUpdates": false}`)
	server := app.command(app.program("jupyter-lab"), "--no-browser", "--ip="+host, "--port="+port, "--port-retries=0",
		"--ServerApp.root_dir="+app.path("notebooks"), "--LabApp.extension_manager=readonly",
		"--LabApp.news_url=None", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
	server.Env = append(server.Env, "JUPYTER_TOKEN="+app.password)
	start(t, server)
	app.waitUntilServing(t, "/api")
	app.holdIfServing(t)
	return app
}

// savedOutput returns the lines that the notebook's cells printed, as its file has them.
func savedOutput(path string) (lines []string) {
	var notebook struct {
		Cells []struct {
			Outputs []struct{ Text []string }
		}
	}
	// A file that is being saved is missing or incomplete for a moment, and then has no output.
	data, _ := os.ReadFile(path)
	_ = json.Unmarshal(data, &notebook)
	for _, cell := range notebook.Cells {
		for _, output := range cell.Outputs {
			lines = append(lines, output.Text...)
		}
	}
	return lines
}

func TestJupyterLab(t *testing.T) {
	app := startJupyterLab(t)

	app.job(t, "run a notebook cell", func(t *testing.T, agent *rig.Agent) {
		agent.OK("browser_navigate", args{"url": app.url("/lab?token=" + app.password)})
		agent.OK("browser_wait_for", args{"text": "sums.ipynb", "timeoutMs": loadTimeoutMs})
		agent.OK("browser_click", args{"target": "text=sums.ipynb", "clickCount": 2})
		agent.OK("browser_wait_for", args{"text": "Idle", "timeoutMs": loadTimeoutMs})
		editor := agent.OK("browser_find", args{"role": "textbox", "target": "role=main"}).Ref("textbox")
		agent.Type(editor, `print("The sum is", sum(range(1000)))`)
		agent.Press("Shift+Enter")
		agent.OK("browser_wait_for", args{"text": "The sum is 499500"})
		agent.Press("Control+s")

		rig.Eventually(t, "the cell's output in the notebook's file", func() bool {
			return slices.Equal(savedOutput(app.path("notebooks/sums.ipynb")), []string{"The sum is 499500\n"})
		})
	})

	app.job(t, "run a command in a terminal", func(t *testing.T, agent *rig.Agent) {
		agent.OK("browser_navigate", args{"url": app.url("/lab?reset&token=" + app.password)})
		agent.OK("browser_wait_for", args{"text": "Launcher", "timeoutMs": loadTimeoutMs})
		agent.Click(`role=main >> text=Terminal`)
		const terminal = `role=textbox[name="Terminal input"]`
		agent.OK("browser_wait_for", args{"target": terminal, "timeoutMs": loadTimeoutMs})
		rig.Eventually(t, "the shell's prompt", func() bool { return strings.Contains(agent.Type(terminal, "").Text, "$") })
		agent.OK("browser_type", args{"target": terminal, "text": `echo "Sum $((6 * 7))" | tee -a ~/sum.txt`, "submit": true}, "Sum 42")

		saved, err := os.ReadFile(app.path("sum.txt"))
		if err != nil || string(saved) != "Sum 42\n" {
			t.Errorf("the command wrote %q: %v", saved, err)
		}
	})
}
