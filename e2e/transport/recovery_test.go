package e2e

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage"
	"offstage/e2e/rig"
)

// held answers once the channel is closed.
func held(released <-chan bool) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-released:
		case <-r.Context().Done():
		}
	}
}

// A fault is caused while the agent is idle, and again in the middle of a click whose handler has run and is stuck.
type testFault struct {
	cause func(t testing.TB, agent *rig.Agent)
	// next matches what a call on the old tab says afterwards. If it is empty, the tab and its refs still work.
	next string
}

// relayOf returns the id of the relay's process, which names its socket.
func relayOf(t testing.TB, person *rig.Person) (id int) {
	_, err := fmt.Sscanf(filepath.Base(person.Dir().Sockets()[0]), "%d.sock", &id)
	mustDo(t, err)
	return id
}

var faults = map[string]testFault{
	"the relay is killed": {cause: func(t testing.TB, agent *rig.Agent) {
		id := relayOf(t, agent.Person)
		if relay, err := os.FindProcess(id); err != nil || relay.Kill() != nil {
			t.Fatal("the relay could not be killed")
		}
		rig.Eventually(t, "the relay to be gone", func() bool { return !slices.Contains(processesWith(agent.Person.Dir().Binary()), id) })
	}},
	"the worker is stopped": {cause: func(t testing.TB, agent *rig.Agent) {
		agent.Person.Page(t).Session(func(call func(string, args, any)) {
			call("ServiceWorker.enable", nil, nil)
			call("ServiceWorker.stopAllWorkers", nil, nil)
		})
	}},
	"the extension is reloaded": {next: "TAB_GONE", cause: func(t testing.TB, agent *rig.Agent) {
		before := agent.Person.Dir().Sockets()[0]
		agent.Person.Worker(t).Eval("setTimeout(() => chrome.runtime.reload(), 50)")
		rig.Eventually(t, "a new relay", func() bool {
			now := agent.Person.Dir().Sockets()
			return len(now) == 1 && now[0] != before
		})
	}},
	"the browser restarts": {next: "TAB_GONE", cause: func(t testing.TB, agent *rig.Agent) {
		agent.Person.QuitBrowser()
		agent.Person.StartBrowser(t)
	}},
	"the tab is closed": {next: "TAB_GONE", cause: func(t testing.TB, agent *rig.Agent) {
		agent.Page.Close()
		rig.Eventually(t, "the tab to close", func() bool { return !agent.Page.IsOpen() })
	}},
	"the tab crashes": {next: "RESTRICTED_PAGE: .*crashed", cause: func(_ testing.TB, agent *rig.Agent) { agent.Page.Crash() }},
}

const fragile = `<button onclick="hit('pay')">Pay</button><button onclick="hit('stuck'); const wait = new XMLHttpRequest(); wait.open('GET', '/held', false); wait.send()">Stuck</button>`

func TestFaults(t *testing.T) {
	t.Parallel()
	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			agent := rig.NewPerson(t).Agent(t)
			released := make(chan bool)
			agent.Site.Handle("/held", held(released))
			agent.Site.Serve("/", fragile)
			var hits []string
			for round, midCall := range []bool{false, true} {
				// Another name for the site gives the tab a process of its own to lose.
				url := agent.Site.OtherURL("/?" + strings.Repeat("i", round+1) + "/")
				agent.Page = agent.Person.PageAt(t, url)
				pay := agent.OK("browser_navigate", args{"url": url}).Ref(`button "Pay"`)
				if midCall {
					answer := later(agent, "browser_click", args{"target": "text=Stuck"})
					hits = append(hits, "stuck")
					rig.Eventually(t, "the click to land", func() bool { return len(agent.Site.Hits()) == len(hits) })
					fault.cause(t, agent)
					answer().Says("OUTCOME_UNKNOWN")
					close(released)
				} else {
					fault.cause(t, agent)
				}

				if fault.next == "" {
					agent.Click(pay)
					hits = append(hits, "pay")
				} else if reply := agent.Call("browser_click", args{"target": pay}); !regexp.MustCompile("^" + fault.next).MatchString(reply.Text) {
					t.Fatalf("the next call did not say %s", fault.next)
				}
				agent.Site.WasHit(hits...)
			}
			agent.Click(agent.Visit(fragile).Ref(`button "Pay"`))
			agent.Site.WasHit(append(hits, "pay")...)
		})
	}
}

func TestAPageThatSpinsForEver(t *testing.T) {
	t.Parallel()
	agent := rig.NewPerson(t).Agent(t, "--element-timeout-ms=100")
	agent.Site.Serve("/", `<button onclick="hit('spin'); for (;;) {}">Spin</button>`)
	agent.OK("browser_navigate", args{"url": agent.Site.OtherURL("/")})
	agent.Fails("browser_click", args{"target": "button"}, "OUTCOME_UNKNOWN", "did not confirm")
	agent.Fails("browser_click", args{"target": "button"}, "TIMEOUT", "close the tab") // Nothing was sent this time.
	agent.OK("browser_tabs", args{"action": "status"}, "[current]")
	agent.OK("browser_tabs", args{"action": "close"})
	agent.Visit("Calm").Says("Calm")
	agent.Site.WasHit("spin")
}

func TestACancelledCallDoesNothingLater(t *testing.T) {
	agent := rig.Open(t, `<button disabled onclick="hit('late')">Soon</button>`, "--element-timeout-ms=60000")
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := agent.Session.CallTool(ctx, &mcp.CallToolParams{Name: "browser_batch", Arguments: args{"steps": []args{
			{"tool": "browser_eval", "args": args{"expression": "hit('begun')"}}, {"tool": "browser_click", "args": args{"target": "button"}},
		}}})
		ended <- err
	}()
	rig.Eventually(t, "the call to begin", func() bool { return len(agent.Site.Hits()) == 1 })
	cancel()
	if err := <-ended; err == nil {
		t.Fatal("the cancelled call was answered")
	}
	// This call gets the tab only once the cancelled one has let it go.
	agent.OK("browser_eval", args{"expression": `document.querySelector("button").disabled = false`})
	agent.OK("browser_wait_for", args{"target": "button", "state": "enabled"})
	agent.Site.WasHit("begun")
}

func TestAnOldExtensionReloadsItselfAfterAnUpgrade(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	manifest := filepath.Join(person.Dir().Extension(), "manifest.json")
	current, err := os.ReadFile(manifest)
	if err != nil {
		t.Fatal(err)
	}
	const running = "chrome.runtime.getManifest().version"
	person.QuitBrowser()
	writeFile(t, person.Dir().Extension(), "manifest.json", []byte(strings.Replace(string(current), offstage.Version, "0.0.1", 1)))
	person.StartBrowser(t)
	person.Worker(t).Has(running, "0.0.1")
	wantText(t, shell(t, person.Home, person.Home, 1, "doctor"), "0.0.1", "offstage install")
	person.Popup(t).Shows("The relay is version " + offstage.Version)

	shell(t, person.Home, person.Home, 0, "install", "--user-data-dir", filepath.Join(person.Home, "profile"))
	person.Agent(t).Visit("Upgraded").Says("Upgraded")
	person.Worker(t).Has(running, offstage.Version)
}
