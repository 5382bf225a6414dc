package mcp

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage/e2e/rig"
)

func TestFilesGoToTheClientsRoot(t *testing.T) {
	for _, version := range []string{"2025-06-18", "2026-07-28"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			person, site, project := rig.SharedPerson(t), rig.NewSite(t), t.TempDir()
			t.Cleanup(person.PageAt(t, site.URL("/")).Close)
			site.Serve("/", "Page")
			server := rig.Command(person.Home)
			server.Dir = person.Home
			client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
			client.AddRoots(&mcp.Root{URI: "file:///no/such/folder"}, &mcp.Root{URI: "file://" + project}) //nolint:staticcheck // Clients still give them.
			session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: server}, &mcp.ClientSessionOptions{ProtocolVersion: version})
			rig.Must(t, err)
			defer session.Close()
			for _, call := range []*mcp.CallToolParams{
				{Name: "browser_navigate", Arguments: rig.Args{"url": site.URL("/")}}, {Name: "browser_read", Arguments: rig.Args{"filePath": "page.md"}},
			} {
				_, err := session.CallTool(t.Context(), call)
				rig.Must(t, err)
			}
			rig.WantText(t, rig.ReadFile(t, project, ".offstage", "page.md"), "Page")
		})
	}
}

func TestALongCallIsHandedBackAndGoesOn(t *testing.T) {
	agent := rig.Begin(t, "--reply-within-ms=700")
	released := make(chan bool)
	agent.Site.Handle("/slow", rig.AnswerWhenClosed(released))
	agent.Site.Serve("/", `<button onclick="hit('once')">Go</button>`)
	job := rig.Args{"args": rig.Args{"url": agent.Site.URL("/")}, "code": `
		await browser.navigate({ url: args.url });
		await browser.click({ target: "button" });
		console.log("clicked");
		await browser.read({ url: "/slow" });
		return "finished";`}
	rig.Eventually(t, "its progress", func() bool {
		return strings.Contains(agent.Fails("browser_script", job, "TIMEOUT", "still at work", "Repeat this call").Text, "So far: 2 calls: clicked")
	})
	close(released)
	rig.Eventually(t, "the news", func() bool {
		return strings.Contains(agent.Call("browser_tabs", rig.Args{"action": "status"}).Text, "The earlier browser_script has ended")
	})
	agent.OK("browser_script", job, `"finished"`)
	agent.Site.WasHit("once")

	// An argument that asks for a longer wait gets it.
	agent.OK("browser_wait_for", rig.Args{"timeMs": 900})
}

func TestACallHasOneIDInEveryPartOfTheLog(t *testing.T) {
	agent := rig.Open(t, `<input type="password" oninput="document.title = value">`, "--log-level=debug", "--element-timeout-ms=100")
	agent.Type("input", "dummy-pass-77")
	agent.Fails("browser_hover", rig.Args{"target": "text=dummy-pass-77 in the log's test"}, "NOT_FOUND")
	run := func(words ...string) string { return rig.Shell(t, agent.Person.Home, agent.Dir, 0, words...) }
	failure := run("logs", "in the log's test")
	rig.WantText(t, failure, "level=ERROR", "tool=browser_hover", "code=NOT_FOUND", "REDACTED")
	id := regexp.MustCompile(`call=(\w+)`).FindStringSubmatch(failure)[1]
	rig.WantText(t, run("logs", id), "part=server op=tab.begin", "part=relay", "part=worker op=tab.begin")

	report := run("doctor", "--report")
	rig.WantText(t, report, "Offstage report, version 1", "connected to", "call=")
	if all := report + run("logs", "--lines=100000"); strings.Contains(all, "dummy-pass-77") || strings.Contains(report, agent.Person.Home) {
		t.Errorf("the secret or the user's folder is in:\n%s", report)
	}
	if info, err := os.Stat(filepath.Join(agent.Person.Dir().Logs(), "offstage.log")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the log is %v, %v", info, err)
	}
}
