package transport

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"offstage"
	"offstage/e2e/rig"
)

const fragile = `<button onclick="hit('pay')">Pay</button><button
	onclick="hit('stuck'); const wait = new XMLHttpRequest(); wait.open('GET', '/held', false); wait.send()">Stuck</button>`

func TestFaults(t *testing.T) {
	t.Parallel()
	for name, fault := range rig.Faults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			agent := rig.NewPerson(t).Agent(t)
			released := make(chan bool)
			agent.Site.Handle("/held", rig.AnswerWhenClosed(released))
			agent.Site.Serve("/", fragile)
			var hits []string
			for round, midCall := range []bool{false, true} {
				// Another name for the site gives the tab a process of its own to lose.
				url := agent.Site.OtherURL("/?" + strings.Repeat("i", round+1) + "/")
				agent.Page = agent.Person.PageAt(t, url)
				pay := agent.OK("browser_navigate", args{"url": url}).Ref(`button "Pay"`)
				if midCall {
					answer := rig.Later(agent, "browser_click", args{"target": "text=Stuck"})
					hits = append(hits, "stuck")
					rig.Eventually(t, "the click to land", func() bool { return len(agent.Site.Hits()) == len(hits) })
					fault.Cause(t, agent)
					answer().Says("OUTCOME_UNKNOWN")
					close(released)
				} else {
					fault.Cause(t, agent)
				}

				if fault.Next == "" {
					agent.Click(pay)
					hits = append(hits, "pay")
				} else if reply := agent.Call("browser_click", args{"target": pay}); !regexp.MustCompile("^" + fault.Next).MatchString(reply.Text) {
					t.Fatalf("the next call did not say %s", fault.Next)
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
	rig.WriteFile(t, person.Dir().Extension(), "manifest.json", []byte(strings.Replace(string(current), offstage.Version, "0.0.1", 1)))
	person.StartBrowser(t)
	person.Worker(t).Has(running, "0.0.1")
	rig.WantText(t, rig.Shell(t, person.Home, person.Home, 1, "doctor"), "0.0.1", "offstage install")
	person.Popup(t).Shows("The relay is version " + offstage.Version)

	rig.Shell(t, person.Home, person.Home, 0, "install", "--user-data-dir", filepath.Join(person.Home, "profile"))
	person.Agent(t).Visit("Upgraded").Says("Upgraded")
	person.Worker(t).Has(running, offstage.Version)
}
