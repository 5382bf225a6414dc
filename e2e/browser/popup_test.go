package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// later makes a call that waits for the person, and returns the function that collects its reply.
func later(agent *rig.Agent, tool string, given args) func() rig.Reply {
	replies := make(chan rig.Reply, 1)
	go func() {
		defer close(replies)
		replies <- agent.Call(tool, given)
	}()
	return func() rig.Reply { return <-replies }
}

func badgeBecomes(t *testing.T, person *rig.Person, text string) {
	t.Helper()
	person.Worker(t).Until(`await chrome.action.getBadgeText({}) === "` + text + `"`)
}

func TestPauseAndTakeBack(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t, "--debugger=always", "--agent=<b>Ariel</b>")
	agent.Visit(`<title>Its page</title><button onclick="hit('click')">Go</button>`)
	badgeBecomes(t, person, "1")
	waiting := later(agent, "browser_wait_for", args{"text": "never", "timeoutMs": 60_000})
	popup := person.Popup(t)
	for _, text := range []string{"Connected to 1 agent", "<b>Ariel</b>", "Its page", "Debugger attached for advanced mode", "wait for"} {
		popup.Shows(text)
	}

	popup.Press("Pause all")
	waiting().Says("POLICY_DENIED", "paused")
	badgeBecomes(t, person, "II")
	for tool, given := range map[string]args{"browser_click": {"target": "button"}, "browser_tabs": {"action": "list"}, "browser_screenshot": nil} {
		agent.Fails(tool, given, "POLICY_DENIED", "paused")
	}
	person.Agent(t).Fails("browser_navigate", args{"url": agent.Site.URL("/")}, "POLICY_DENIED", "paused")
	rig.Eventually(t, "the debugger to detach", func() bool { return !agent.Page.IsDebugged() })
	agent.Site.WasHit()
	popup.Press("Resume")
	popup.Shows("Pause all")
	agent.Click("button")

	handle := handleOf(agent, agent.Site.URL("/"))
	popup.Press("Take back")
	badgeBecomes(t, person, "")
	agent.Fails("browser_click", args{"target": "button"}, "POLICY_DENIED", "The person has taken tab "+handle)
	agent.Fails("browser_tabs", args{"action": "select", "tab": handle, "force": true}, "POLICY_DENIED", "Only they can")
	agent.Site.WasHit("click")

	popup.Eval("setTimeout(window.close), 0")
	agent.Page.Activate()
	person.Popup(t).Press("Hand over this tab: to <b>Ariel")
	badgeBecomes(t, person, "1")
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
	popup.Submit("block", "not a site")
	popup.Shows("Enter a site")
	popup.Submit("block", "http://LOCALHOST/bank")
	popup.Shows("Unblock")

	for _, tool := range []string{"browser_snapshot", "browser_screenshot", "browser_network_requests"} {
		agent.Fails(tool, nil, "POLICY_DENIED", "the person has blocked localhost")
	}
	agent.Fails("browser_navigate", args{"action": "reload"}, "POLICY_DENIED")
	agent.OK("browser_tabs", args{"action": "list"}, bank).Omits("Balance", "/bank")
	agent.Visit("Elsewhere").Says("Elsewhere")
	agent.Fails("browser_navigate", args{"url": agent.Site.OtherURL("/bank")}, "POLICY_DENIED", "the person has blocked")
	agent.Site.WasHit("bank")

	popup.Press("Unblock")
	popup.Until(`!document.querySelector("#blocked li")`)
	agent.OK("browser_navigate", args{"url": agent.Site.OtherURL("/bank")}, "Balance")
}

func TestHandoffTakesNoFocusAndWaitsForDone(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.Visit("Enter your code")
	ask := args{"action": "handoff", "message": "Please enter the <i>code</i>"}

	answer := later(agent, "browser_tabs", ask)
	badgeBecomes(t, person, "!")
	person.Page(t).Has("noticed", []string{})
	popup := person.Popup(t)
	popup.Shows("Please enter the <i>code</i>")
	popup.Press("Done")
	answer().Says("The person pressed Done")
	badgeBecomes(t, person, "1")

	answer = later(agent, "browser_tabs", ask)
	popup.Press("Decline")
	answer().Says("POLICY_DENIED", "declined")
}

// With OFFSTAGE_TEST_PICTURES set to a folder, it also saves the popup's pictures there.
func TestThePopupIsCleanUnderAxeAndWorksByKeyboard(t *testing.T) {
	t.Parallel()
	axe, err := os.ReadFile("node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Fatal(err)
	}
	person := rig.NewPerson(t)
	coder, tester := person.Agent(t, "--agent=coding agent"), person.Agent(t, "--agent=test agent")
	coder.Visit(`<title>Checkout · Box office</title><button>Pay</button>`)
	coder.Click("button")
	coder.OK("browser_screenshot", nil)
	tester.Visit(`<title>Sign in · Box office</title>`)
	answer := later(tester, "browser_tabs", args{"action": "handoff", "message": "Enter the code from your authenticator app, then press Done."})
	popup := person.Popup(t)
	popup.Shows("needs you")

	for _, scheme := range []string{"light", "dark"} {
		popup.Session(func(call func(string, args, any)) {
			evaluate := func(expression string) any {
				var evaluated struct{ Result struct{ Value any } }
				call("Runtime.evaluate", args{"expression": expression, "awaitPromise": true, "returnByValue": true}, &evaluated)
				return evaluated.Result.Value
			}
			call("Emulation.setEmulatedMedia", args{"features": []args{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
			if folder := os.Getenv("OFFSTAGE_TEST_PICTURES"); folder != "" {
				var shot struct{ Data []byte }
				evaluate(`new Promise((resolve) => setTimeout(resolve, 500))`)
				call("Page.captureScreenshot", nil, &shot)
				writeFile(t, filepath.Clean(folder), "popup-"+scheme+".png", shot.Data)
			}
			evaluate(string(axe) + ";0")
			for _, section := range []string{"0", "1"} {
				found := evaluate(`document.querySelectorAll("details")[` + section + `].open = true;
					axe.run().then(({passes, violations}) => (passes.length > 10) + violations.map(({id, nodes}) => " " + id + " " + nodes[0].html).join())`)
				if found != "true" {
					t.Errorf("axe, in the %s scheme: %v", scheme, found)
				}
			}
			evaluate(`document.querySelectorAll("details")[1].open = false`)
		})
	}

	for _, label := range []string{"Pause all", "Go to tab", "Decline", "Done"} {
		person.Xdotool(t, "key", "Tab")
		popup.Until(`document.activeElement.textContent === "` + label + `"`)
	}
	person.Xdotool(t, "key", "Return")
	answer().Says("The person pressed Done")
}

func TestPairing(t *testing.T) {
	t.Parallel()
	person := rig.NewPairedPerson(t)
	if len(person.Dir().Sockets()) > 0 {
		t.Fatal("a relay runs before any server needs one")
	}
	agent := person.Agent(t)
	agent.Visit(`<button onclick="hit('paired')">Go</button>`).Omits("private browser")
	agent.Click("button")
	agent.Site.WasHit("paired")
	popup := person.Popup(t)
	popup.Shows("Connected by websocket to 1 agent")
	wantText(t, shell(t, person.Home, person.Home, 0, "pair"), person.PairingCode)
	port, _, _ := strings.Cut(person.PairingCode, "-")
	person.Page(t).Has(`new Promise((resolve) => Object.assign(new WebSocket("ws://127.0.0.1:`+port+`/"), {
		onopen: () => resolve("admitted"), onerror: () => resolve("refused")}))`, "refused")
	for _, private := range append(person.Dir().Sockets(), filepath.Join(string(person.Dir()), "pairing.json")) {
		folder, _ := os.Stat(filepath.Dir(private))
		if file, _ := os.Stat(private); folder.Mode().Perm()&0o077 != 0 && file.Mode().Perm()&0o077 != 0 {
			t.Errorf("others can reach %s", private)
		}
	}

	renewed := shell(t, person.Home, person.Home, 0, "pair", "--new", "--port", port)
	rig.Eventually(t, "the old relay to leave", func() bool { return len(person.Dir().Sockets()) == 0 })
	agent.Fails("browser_snapshot", nil, "NO_BROWSER", "no paired browser has connected")
	popup.Shows("The pairing code was refused")
	popup.Press("Unpair")
	popup.Shows("Not set up for this browser")
	popup.Submit("pair", "1234")
	popup.Shows("That is not a pairing code")
	popup.Submit("pair", " "+strings.ToLower(regexp.MustCompile(port+`-\S+`).FindString(renewed))+" ")
	agent.OK("browser_tabs", args{"action": "status"}, "Connected")
}
