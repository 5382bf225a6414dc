package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"offstage/e2e/rig"
)

func TestPauseAndTakeBack(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--debugger=always", "--agent=<b>Ariel</b>")
	agent.Visit(`<title>Its page</title><button onclick="hit('click')">Go</button>`)
	rig.BadgeBecomes(t, person, "1")
	waiting := rig.Later(agent, "browser_wait_for", args{"text": "never", "timeoutMs": 60_000})
	popup := person.Popup(t)
	for _, text := range []string{"Connected to 1 agent", "<b>Ariel</b>", "Its page", "Debugger attached for advanced mode", "wait for"} {
		popup.Shows(text)
	}

	popup.Press("Pause all")
	waiting().Says("POLICY_DENIED", "paused")
	rig.BadgeBecomes(t, person, "II")
	for tool, given := range map[string]args{"browser_click": {"target": "button"}, "browser_tabs": {"action": "list"}, "browser_screenshot": nil} {
		agent.Fails(tool, given, "POLICY_DENIED", "paused")
	}
	person.Agent(t).Fails("browser_navigate", args{"url": agent.Site.URL("/")}, "POLICY_DENIED", "paused")
	rig.Eventually(t, "the debugger to detach", func() bool { return !agent.Page.IsDebugged() })
	agent.Site.WasHit()
	popup.Press("Resume")
	popup.Shows("Pause all")
	agent.Click("button")

	handle := rig.HandleOf(agent, agent.Site.URL("/"))
	popup.Press("Take back")
	rig.BadgeBecomes(t, person, "")
	agent.Fails("browser_click", args{"target": "button"}, "POLICY_DENIED", "The person has taken tab "+handle)
	agent.Fails("browser_tabs", args{"action": "select", "tab": handle, "force": true}, "POLICY_DENIED", "Only they can")
	agent.Site.WasHit("click")

	popup.Eval("setTimeout(window.close), 0")
	agent.Page.Activate()
	person.Popup(t).Press("Hand over this tab: to <b>Ariel")
	rig.BadgeBecomes(t, person, "1")
	agent.Click("button", "The person has handed you tab "+handle)
	agent.Site.WasHit("click", "click")
}

func TestBlockedSitesAreEnforcedInTheExtension(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--allow-origin=localhost", "--allow-origin=127.0.0.1")
	agent.Site.Serve("/bank", `<title>Balance</title><script>hit("bank")</script>`)
	bank := agent.OK("browser_navigate", args{"url": agent.Site.OtherURL("/bank")}).Match(`Tab (\w+)`)
	popup := person.Popup(t)
	popup.Submit("addSite", "not a site")
	popup.Shows("Enter a site")
	popup.Submit("addSite", "http://LOCALHOST/bank")
	popup.Shows("Remove")

	for _, tool := range []string{"browser_snapshot", "browser_screenshot", "browser_network_requests"} {
		agent.Fails(tool, nil, "POLICY_DENIED", "the person has blocked localhost")
	}
	agent.Fails("browser_navigate", args{"action": "reload"}, "POLICY_DENIED")
	agent.OK("browser_tabs", args{"action": "list"}, bank).Omits("Balance", "/bank")
	agent.Visit("Elsewhere").Says("Elsewhere")
	agent.Fails("browser_navigate", args{"url": agent.Site.OtherURL("/bank")}, "POLICY_DENIED", "the person has blocked")
	agent.Site.WasHit("bank")

	popup.Press("Remove")
	popup.Shows("All: Allow")
	agent.OK("browser_navigate", args{"url": agent.Site.OtherURL("/bank")}, "Balance")
}

func TestHandoffTakesNoFocusAndWaitsForDone(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Visit("Enter your code")
	ask := args{"action": "handoff", "message": "Please enter the <i>code</i>"}

	answer := rig.Later(agent, "browser_tabs", ask)
	rig.BadgeBecomes(t, person, "!")
	person.Page(t).Has("noticed", []string{})
	popup := person.Popup(t)
	popup.Shows("Please enter the <i>code</i>")
	popup.Press("Done")
	answer().Says("The person pressed Done")
	rig.BadgeBecomes(t, person, "1")

	answer = rig.Later(agent, "browser_tabs", ask)
	popup.Press("Decline")
	answer().Says("POLICY_DENIED", "declined")
}

// checkLooks runs axe on one of the extension's pages, light and dark, after each of the scripts. With
// OFFSTAGE_TEST_PICTURES set to a folder, it also saves pictures there.
func checkLooks(t *testing.T, page *rig.Page, name string, scripts ...string) {
	axe, err := os.ReadFile(rig.Module("axe-core/axe.min.js"))
	rig.Must(t, err)
	for _, scheme := range []string{"light", "dark"} {
		page.Session(func(call func(string, args, any)) {
			evaluate := func(expression string) any {
				var evaluated struct{ Result struct{ Value any } }
				call("Runtime.evaluate", args{"expression": expression, "awaitPromise": true, "returnByValue": true}, &evaluated)
				return evaluated.Result.Value
			}
			call("Emulation.setEmulatedMedia", args{"features": []args{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
			evaluate(string(axe) + ";0")
			for i, script := range scripts {
				found := evaluate(script + `;
					axe.run().then(({passes, violations}) => (passes.length > 10) + violations.map(({id, nodes}) => " " + id + " " + nodes[0].html).join())`)
				if found != "true" {
					t.Errorf("axe, in the %s scheme: %v", scheme, found)
				}
				if folder := os.Getenv("OFFSTAGE_TEST_PICTURES"); folder != "" {
					var shot struct{ Data []byte }
					evaluate(`new Promise((resolve) => setTimeout(resolve, 500))`)
					call("Page.captureScreenshot", nil, &shot)
					rig.WriteFile(t, filepath.Clean(folder), fmt.Sprintf("%s-%s-%d.png", name, scheme, i), shot.Data)
				}
			}
		})
	}
}

func TestThePopupIsCleanUnderAxeAndWorksByKeyboard(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	coder, tester := person.Agent(t, "--agent=coding agent"), person.Agent(t, "--agent=test agent")
	coder.Visit(`<title>Checkout · Box office</title><button>Pay</button>`)
	coder.Click("button")
	coder.OK("browser_screenshot", nil)
	tester.Visit(`<title>Sign in · Box office</title>`)
	answer := rig.Later(tester, "browser_tabs", args{"action": "handoff", "message": "Enter the code from your authenticator app, then press Done."})
	popup := person.Popup(t)
	popup.Shows("needs you")
	checkLooks(t, popup.Page, "popup-first-run", "0")
	for _, label := range []string{"Pause all", "Go to tab", "Decline", "Done"} {
		person.Xdotool(t, "key", "Tab")
		popup.Until(`document.activeElement.textContent === "` + label + `"`)
	}
	person.Xdotool(t, "key", "Return")
	answer().Says("The person pressed Done")

	popup.Press("Keep it that way")
	popup.SetAccess("bank.localhost", "block")
	popup.SetAccess("mail.localhost", "ask")
	mail := args{"url": named(coder, "mail", "/")}
	coder.Fails("browser_navigate", mail, "APPROVAL_PENDING")
	const open = `document.querySelectorAll("details").forEach((section, i) => { section.open = i === %d; section.open && section.scrollIntoView() })`
	checkLooks(t, popup.Page, "popup", fmt.Sprintf(open, 0), fmt.Sprintf(open, 1), fmt.Sprintf(open, -1)+"; scrollTo(0, 0)")
	popup.Eval(`document.getElementById("pause").focus()`)
	person.Xdotool(t, "key", "Tab", "Return")
	popup.Shows("allowed this time")
	coder.OK("browser_navigate", mail)
}
