package rig

import (
	"regexp"
	"testing"
)

// Later makes a call that waits for the person, and returns the function that collects its reply.
func Later(agent *Agent, tool string, given Args) func() Reply {
	replies := make(chan Reply, 1)
	go func() {
		defer close(replies)
		replies <- agent.Call(tool, given)
	}()
	return func() Reply { return <-replies }
}

// HandleOf finds the tab at an address in the agent's list.
func HandleOf(agent *Agent, url string) string {
	return agent.OK("browser_tabs", Args{"action": "list"}).Match(`(?m)^(t\w+) ".*" ` + regexp.QuoteMeta(url) + `(?: |$)`)
}

// ToolNames lists the tools that the agent is offered, with a space after each.
func ToolNames(t *testing.T, agent *Agent) (names string) {
	for tool, err := range agent.Session.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		names += tool.Name + " "
	}
	return names
}

// TakeOverLoaded lets go of the agent's tab, has its page load again unheld, and takes it back.
func TakeOverLoaded(agent *Agent) {
	tab := agent.OK("browser_tabs", Args{"action": "release"}).Match(`\b(t\d+)\b`)
	agent.Page.Until(`setTimeout.toString().includes("setTimeout")`)
	agent.Page.Eval("window.isOld = true; location.reload()")
	agent.Page.Until(`!window.isOld && document.readyState === "complete" && setTimeout.toString().includes("setTimeout")`)
	agent.OK("browser_tabs", Args{"action": "select", "tab": tab})
}

// BadgeBecomes waits for the toolbar icon to show the text.
func BadgeBecomes(t *testing.T, person *Person, text string) {
	t.Helper()
	person.Worker(t).Until(`await chrome.action.getBadgeText({}) === "` + text + `"`)
}
