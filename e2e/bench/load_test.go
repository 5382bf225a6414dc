package bench

import (
	"fmt"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"offstage/e2e/rig"
)

// BenchmarkHooks reloads a page while an agent holds its tab and while none does, by turns. It is one tab, since two
// differ by themselves. The page's own clock gives the times.
func BenchmarkHooks(b *testing.B) {
	for name, visit := range map[string]func(*rig.Agent){
		"60 cards":   func(agent *rig.Agent) { agent.Visit(rig.ShopPage(60)) },
		"2000 cards": func(agent *rig.Agent) { agent.Visit(rig.ShopPage(2000)) },
		"MUI app":    func(agent *rig.Agent) { agent.VisitApp("mui") },
	} {
		b.Run(name, func(b *testing.B) {
			agent := rig.NewPerson(b).Agent(b)
			visit(agent)
			tab := agent.OK("browser_tabs", args{"action": "show"}).Match(`\b(t\d+)\b`)
			var times [2][]float64
			for b.Loop() {
				for i, action := range []string{"select", "release"} {
					agent.OK("browser_tabs", args{"action": action, "tab": tab})
					reload(agent.Page) // A load includes the end of the page before, which must be of its own kind.
					times[i] = append(times[i], reload(agent.Page))
				}
			}
			held, free := median(times[0]), median(times[1])
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(free, "free-ms")
			b.ReportMetric(held, "held-ms")
			b.ReportMetric(100*(held-free)/free, "added-%")
		})
	}
}

// reload returns the milliseconds to the end of the load event.
func reload(page *rig.Page) float64 {
	page.Eval("window.isOld = true, void setTimeout(() => location.reload(), 200)")
	time.Sleep(time.Second) // Asking would slow the load.
	page.Until(`!window.isOld && document.readyState === "complete"`)
	return page.Eval(`((load) => load.loadEventEnd - load.startTime)(performance.getEntriesByType("navigation")[0])`).(float64)
}

// BenchmarkSoak has four agents make 10,000 calls, and fails if anything is left behind.
func BenchmarkSoak(b *testing.B) {
	const stages, agents, callsInARound = 5, 4, 20
	person := rig.NewPerson(b)
	connect := func() *rig.Agent {
		command := rig.Command(person.Home, "--lease-ms=200")
		command.Stderr = new(strings.Builder)
		agent := rig.Connect(b, command)
		agent.Site = rig.NewSite(b)
		return agent
	}
	team := make([]*rig.Agent, agents)
	for i := range team {
		team[i] = connect()
	}

	fmt.Println("\n| Calls | Server | Relay | Worker's heap |\n|---|---|---|---|")
	for stage := 1; stage <= stages; stage++ {
		var working sync.WaitGroup
		for _, agent := range team {
			working.Go(func() {
				for range 10_000 / stages / agents / callsInARound {
					soakRound(agent)
				}
			})
		}
		working.Wait()
		var heap struct{ UsedSize float64 }
		person.Worker(b).Session(func(call func(string, args, any)) {
			call("HeapProfiler.collectGarbage", nil, nil)
			call("Runtime.getHeapUsage", nil, &heap)
		})
		fmt.Printf("| %d | %.0f MB | %.0f MB | %.1f MB |\n", stage*10_000/stages,
			rig.Megabytes(b, team[0].Process.Process.Pid), rig.Megabytes(b, rig.RelayOf(b, person)), heap.UsedSize/1e6)
	}

	person.Worker(b).Until(`(await chrome.tabs.query({})).length === 1 &&
			!(await chrome.debugger.getTargets()).some(({type, attached}) => type === "page" && attached)`)
	person.Page(b).Has("document.hasFocus()", true)
	fresh := connect()
	fresh.OK("browser_tabs", args{"action": "list"})
	want := goroutinesOf(b, fresh)
	for _, agent := range team {
		if got := goroutinesOf(b, agent); got != want {
			b.Errorf("a server has %d goroutines of ours, and a fresh one %d:\n%s", got, want, agent.Process.Stderr)
		}
	}
	b.ReportMetric(float64(want), "goroutines")
}

// goroutinesOf ends a server with the signal that has Go print every stack, and counts those that run our code.
func goroutinesOf(b *testing.B, agent *rig.Agent) (count int) {
	rig.Must(b, agent.Process.Process.Signal(syscall.SIGQUIT))
	_ = agent.Session.Wait()
	_ = agent.Session.Close()
	for stack := range strings.SplitSeq(fmt.Sprint(agent.Process.Stderr), "\n\n") {
		if strings.Contains(stack, "offstage/internal/") {
			count++
		}
	}
	return count
}

// soakRound makes 20 calls in a tab of its own, and closes it.
func soakRound(agent *rig.Agent) {
	agent.Site.Serve("/", rig.ShopPage(60)+`<script>console.log("loaded")</script>`)
	page := agent.OK("browser_tabs", args{"action": "new", "url": agent.Site.URL("/")})
	for count := 1; count <= 3; count++ {
		agent.Click(page.Ref(`button "Add 1"`), fmt.Sprint(count, " in the cart"))
		agent.Type("input", fmt.Sprint("text ", count))
		agent.OK("browser_snapshot", nil, fmt.Sprint("text ", count))
	}
	agent.OK("browser_find", args{"text": "Add 60"}, `button "Add 60"`)
	agent.OK("browser_read", nil, "Product 60")
	agent.OK("browser_eval", args{"expression": "count"}, "3")
	agent.OK("browser_get_console_logs", nil, "loaded")
	agent.OK("browser_network_requests", nil, "200")
	agent.OK("browser_screenshot", args{"format": "jpeg"})
	agent.OK("browser_inspect", args{"targets": []string{"#cart"}}, "contrast 21")
	agent.OK("browser_inspect", args{"viewport": "300x300"}, "fonts")
	agent.OK("browser_navigate", args{"action": "reload"}, "Empty")
	agent.OK("browser_tabs", args{"action": "close"})
}
