package browser

import (
	"fmt"

	"strings"
	"sync"
	"testing"
	"time"

	"offstage/e2e/rig"
)

func TestAClaimedTabNamesItsHolder(t *testing.T) {
	first := rig.Open(t, `<button onclick="hit('click')">Go</button>`, "--agent=First")
	second := first.Person.Agent(t, "--agent=Second")
	tab := rig.HandleOf(second, first.Site.URL("/"))
	second.OK("browser_tabs", args{"action": "list"}, first.Site.URL("/")+` [held by "First"]`)
	second.Fails("browser_tabs", args{"action": "select", "tab": tab}, "TAB_CLAIMED", `"First"`, "force")
	second.Fails("browser_click", args{"tab": tab, "target": "button"}, "TAB_CLAIMED")
	first.OK("browser_advanced_mode", args{"enable": true})

	second.OK("browser_tabs", args{"action": "select", "tab": tab, "force": true})
	first.Fails("browser_click", args{"target": "button"}, "TAB_CLAIMED", `Agent "Second" has taken tab `+tab)
	rig.Eventually(t, "the loser's lease to end", func() bool { return !first.Page.IsDebugged() })
	second.Click("button")
	first.Site.WasHit("click")
}

func TestCallsQueueOnOneTabAndRunSideBySideOnTwo(t *testing.T) {
	agent := rig.Open(t, `<script>const line = new BroadcastChannel("line"); window.order = []</script>`)
	first := agent.OK("browser_snapshot", nil).Match(`Tab (\w+)`)
	second := agent.OK("browser_tabs", args{"action": "new", "url": agent.Site.OtherURL("/")}).Match(`Tab (\w+)`)
	released := make(chan bool)
	agent.Site.Handle("/held", rig.AnswerWhenClosed(released))

	var calls sync.WaitGroup
	calls.Go(func() {
		agent.Call("browser_eval", args{"tab": first, "timeoutMs": 60_000, "expression": `hit("begun"); await fetch("/held"); order.push("slow")`})
	})
	rig.Eventually(t, "the slow call to begin", func() bool { return len(agent.Site.Hits()) == 1 })
	calls.Go(func() { agent.Call("browser_eval", args{"tab": first, "expression": `order.push("queued")`}) })
	agent.OK("browser_eval", args{"tab": second, "expression": "1 + 1"}, "2")
	close(released)
	calls.Wait()
	agent.Page.Has("order", []string{"slow", "queued"})
}

func TestEightAgentsMake200CallsEach(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	var working sync.WaitGroup
	for n := range 8 {
		agent := person.Agent(t)
		agent.Visit(fmt.Sprintf(`<button onclick="this.textContent = 'Agent %d count ' + ++count">Start</button><script>var count = 0</script>`, n))
		working.Go(func() {
			for count := 1; count <= 100; count++ {
				want := fmt.Sprintf(`"Agent %d count %d"`, n, count)
				for _, reply := range []rig.Reply{agent.Call("browser_click", args{"target": "e1"}), agent.Call("browser_snapshot", nil)} {
					if reply.IsError || !strings.Contains(reply.Text, want) {
						t.Errorf("a reply that should hold %s is:\n%s", want, reply.Text)
						return
					}
				}
			}
		})
		defer agent.Page.Has("count", 100)
	}
	working.Wait()
	person.Page(t).Has("noticed", []string{})
}

func TestWhenAnAgentLeaves(t *testing.T) {
	t.Parallel()
	for _, how := range []string{"it says goodbye", "it is killed"} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			person := rig.NewPerson(t)
			agent := person.Agent(t)
			agent.Site.Serve("/", `<p id="host"></p><script>host.attachShadow({mode: "closed"}).innerHTML = "<input>"</script>`)
			agent.Site.Serve("/api", "real")
			page := func(name string) *rig.Page { return person.PageAt(t, agent.Site.URL("/?"+name)) }
			open := func(name string) { agent.OK("browser_tabs", args{"action": "new", "url": agent.Site.URL("/?" + name)}) }
			open("plain")
			open("unsaved")
			agent.Type("input", "a draft")
			open("seen")
			page("seen").Activate()
			theirs := person.Opens(t, agent.Site.URL("/?theirs"))
			agent.OK("browser_tabs", args{"action": "select", "tab": rig.HandleOf(agent, agent.Site.URL("/?theirs"))})
			agent.OK("browser_advanced_mode", args{"enable": true})
			agent.OK("browser_emulate", args{"colorScheme": "dark"})
			agent.OK("browser_mock", args{"mocks": []args{{"urlPattern": "**/api", "body": "mocked"}}})
			const changed = `fetch("/api").then((r) => r.text()).then((text) => [text === "mocked", matchMedia("(prefers-color-scheme: dark)").matches])`
			theirs.Has(changed, []bool{true, true})
			const undiscardable = `chrome.tabs.query({autoDiscardable: false}).then((tabs) => tabs.length)`
			person.Worker(t).Has(undiscardable, 4)

			if how == "it is killed" {
				_ = agent.Process.Process.Kill()
			} else {
				_ = agent.Session.Close()
			}
			rig.Eventually(t, "the debugger to detach", func() bool { return !theirs.IsDebugged() })
			theirs.Has(changed, []bool{false, false})
			rig.Within(t, 50*time.Second, "its plain tab to close, after any grace period", func() bool { return !page("plain").IsOpen() })
			person.Worker(t).Until("await " + undiscardable + " === 0")
			for _, kept := range []string{"unsaved", "seen", "theirs"} {
				if !page(kept).IsOpen() {
					t.Errorf("the %s tab was closed", kept)
				}
			}
		})
	}
}

func TestSeveralBrowsers(t *testing.T) {
	t.Parallel()
	person := rig.NewPerson(t)
	agent := person.Agent(t)
	agent.OK("browser_tabs", args{"action": "status"}, "Connected: chromium (")
	other := person.SecondProfile(t)
	agent.Site.Serve("/", "Page")
	url := agent.Site.URL("/")

	agent.Fails("browser_navigate", args{"url": url}, "AMBIGUOUS", "chromium, chromium-2")
	popup := other.Popup(t)
	popup.Submit("rename", "Work")
	popup.Shows("Saved.")
	second := agent.OK("browser_tabs", args{"action": "new", "url": url + "?second", "browser": "work"}).Match(`Tab (t\d+b):`)
	first := agent.OK("browser_tabs", args{"action": "new", "url": url + "?first", "browser": "chromium"}).Match(`Tab (t\d+):`)
	if !other.PageAt(t, url+"?second").IsOpen() || !person.PageAt(t, url+"?first").IsOpen() {
		t.Error("a tab opened in the wrong browser")
	}
	agent.OK("browser_snapshot", args{"tab": second}, "?second")
	agent.OK("browser_snapshot", args{"tab": first}, "?first")

	person.Agent(t, "--browser=work").OK("browser_tabs", args{"action": "list"}, "?second").Omits("?first")
	person.Agent(t, "--browser=play").Fails("browser_tabs", args{"action": "list"}, "NO_BROWSER", `"play"`)
}
