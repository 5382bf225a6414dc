package testrun

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"offstage/e2e/rig"
	"offstage/internal/setup/launch"
)

// playwrightVerdicts runs tests, which are given by their files' names, in one browser, and gives the status of each.
func playwrightVerdicts(t *testing.T, tests map[string]string, env ...string) map[string]string {
	t.Helper()
	project := t.TempDir()
	chromium, err := launch.Find("")
	rig.Must(t, err)
	rig.Must(t, os.Symlink(rig.Module(""), filepath.Join(project, "node_modules")))
	for name, source := range tests {
		saveText(t, filepath.Join(project, name), source)
	}
	// Playwright starts a browser anew after each failure, so failures wait side by side.
	saveText(t, filepath.Join(project, "playwright.config.js"), fmt.Sprintf(
		`export default { timeout: 120000, workers: %d, use: { actionTimeout: 5000, launchOptions: { executablePath: %q, args: [%q] } } };`,
		min(len(tests), 3), chromium, rig.LoopbackOnly))
	playwright := exec.Command("node", "node_modules/@playwright/test/cli.js", "test", "--reporter=json")
	playwright.Dir, playwright.Env = project, append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + project}, env...)
	output, _ := playwright.Output() // Its exit status is 1 if any test failed.
	var results struct {
		Suites []struct {
			File  string
			Specs []struct {
				Tests []struct {
					Results []struct {
						Status string
						Error  struct{ Message string }
					}
				}
			}
		}
	}
	if err := json.Unmarshal(output, &results); err != nil || len(results.Suites) != len(tests) {
		t.Fatalf("Playwright did not run every test: %v\n%s", err, output)
	}
	statuses := map[string]string{}
	for _, suite := range results.Suites {
		result := suite.Specs[0].Tests[0].Results[0]
		t.Logf("Playwright: %s %s %.600s", suite.File, result.Status, result.Error.Message)
		statuses[suite.File] = result.Status
	}
	return statuses
}
