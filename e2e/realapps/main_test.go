//go:build realapps && linux

// Package realapps runs an agent's jobs in real applications, which scripts/test-apps.sh installs. A job does only
// what an agent would, and its verdict comes from the application's API or files.
package realapps

import (
	"os"
	"testing"

	"offstage/e2e/rig"
)

type args = rig.Args

// loadTimeoutMs is for the waits in which an application loads a large part of itself.
const loadTimeoutMs = 60_000

func TestMain(m *testing.M) { os.Exit(rig.Main(m)) }

// job runs the story as a subtest, in a hidden tab, and checks that the debugger stayed away and the person noticed
// nothing. Each job has its own browser, so that it starts signed out and is not blamed for another's banner.
//
// With OFFSTAGE_TEST_VISIBLE=1 the tab is in front, which tells a fault of hidden tabs from a fault of the job.
func (a *application) job(t *testing.T, name string, story func(t *testing.T, agent *rig.Agent)) {
	t.Run(name, func(t *testing.T) {
		person := rig.NewPerson(t)
		agent := person.Agent(t)
		agent.Page = person.PageAt(t, a.url("/"))
		isVisible := os.Getenv("OFFSTAGE_TEST_VISIBLE") == "1"
		if isVisible {
			agent.OK("browser_tabs", args{"action": "new"})
			agent.OK("browser_tabs", args{"action": "show"})
		}

		story(t, agent)

		agent.NeverAttached()
		if !isVisible {
			// A job can outlast a lease on the debugger, but the banner would have resized the person's page.
			person.Page(t).Has("noticed", []string{})
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
