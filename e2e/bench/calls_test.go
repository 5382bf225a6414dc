package bench

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"offstage/e2e/rig"
)

// measure reports the median and the longest time of work, which checks its own result. prepare is not timed.
func measure(b *testing.B, prepare, work func()) {
	var times []time.Duration
	for b.Loop() {
		if prepare != nil {
			prepare()
		}
		began := time.Now()
		work()
		times = append(times, time.Since(began))
	}
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "longest-ms")
}

// BenchmarkCalls times each core call from the MCP client, in a hidden tab, on pages that grow tenfold.
func BenchmarkCalls(b *testing.B) {
	person := rig.NewPerson(b)
	for _, cards := range []int{60, 600, 6000} {
		run := func(name string, work func(agent *rig.Agent, page rig.Reply)) {
			b.Run(fmt.Sprintf("%s/%d cards", name, cards), func(b *testing.B) {
				agent := person.Agent(b)
				page := agent.Visit(rig.ShopPage(cards))
				measure(b, nil, func() { work(agent, page) })
			})
		}
		run("navigate", func(agent *rig.Agent, _ rig.Reply) {
			agent.OK("browser_navigate", args{"url": agent.Site.URL("/")}, `"Product 1"`)
		})
		run("snapshot", func(agent *rig.Agent, _ rig.Reply) {
			agent.OK("browser_snapshot", nil, fmt.Sprintf(`"Add %d"`, cards))
		})
		run("click", func(agent *rig.Agent, page rig.Reply) {
			agent.Click(page.Ref(`button "Add 1"`), "in the cart")
		})
		run("type", func(agent *rig.Agent, page rig.Reply) {
			agent.Type(page.Ref(`textbox "Search"`), "opera glasses").Omits("differs")
		})
	}
	b.Run("screenshot", func(b *testing.B) {
		agent := person.Agent(b)
		agent.Visit(rig.ShopPage(60))
		measure(b, nil, func() { agent.OK("browser_screenshot", args{"format": "jpeg"}) })
	})
	b.Run("start to tools listed", func(b *testing.B) {
		measure(b, nil, func() {
			if _, err := rig.Connect(b, rig.Command(person.Home)).Session.ListTools(b.Context(), nil); err != nil {
				b.Fatal(err)
			}
		})
	})
}

// BenchmarkShell makes the same click as a command and over MCP. Their difference is what a command adds.
func BenchmarkShell(b *testing.B) {
	agent := rig.NewPerson(b).Agent(b)
	button := agent.Visit(rig.ShopPage(60)).Ref(`button "Add 1"`)
	b.Run("over MCP", func(b *testing.B) { measure(b, nil, func() { agent.Click(button, "in the cart") }) })
	run := func(says string, words ...string) {
		if printed, err := rig.Command(agent.Person.Home, words...).Output(); err != nil || !strings.Contains(string(printed), says) {
			b.Fatalf("%v: %s", err, printed)
		}
	}
	run(`button "Add 1" [ref=`+button, "open", agent.Site.URL("/"))
	defer run("Closed", "close")
	b.Run("as a command", func(b *testing.B) { measure(b, nil, func() { run("in the cart", "click", button) }) })
}

func BenchmarkManyLines(b *testing.B) {
	agent := rig.NewPerson(b).Agent(b)
	var text strings.Builder
	for line := range 5000 {
		fmt.Fprintf(&text, "    const value%d = compute(%d);\n", line, line)
	}
	visit := func() { agent.Visit(`<textarea rows="20" cols="80">old</textarea>`) }
	measure(b, visit, func() { agent.Type("textarea", text.String()).Omits("differs") })
}

func BenchmarkAnEndlessRequest(b *testing.B) {
	agent := rig.NewPerson(b).Agent(b)
	agent.Site.Handle("/endless", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	measure(b, nil, func() { agent.Visit(`<button>Use</button><img src="/endless">`).Says(`button "Use"`) })
}

// BenchmarkRecovery times the first call after a fault, from when its cause is gone. It must succeed at once.
func BenchmarkRecovery(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(rig.Faults)) {
		b.Run(name, func(b *testing.B) {
			agent := rig.NewPerson(b).Agent(b)
			agent.Site.Serve("/", "Working")
			round := 0
			visit := func() {
				round++
				url := agent.Site.OtherURL(fmt.Sprintf("/?%d/", round))
				agent.Page = agent.Person.PageAt(b, url)
				agent.OK("browser_navigate", args{"url": url}, "Working")
			}
			visit()
			measure(b, func() { rig.Faults[name].Cause(b, agent) }, visit)
		})
	}
}

// BenchmarkRecording films 30 s of a page that never stops moving, for the default number of cards and the most.
func BenchmarkRecording(b *testing.B) {
	for _, cards := range []int{12, 30} {
		b.Run(fmt.Sprint(cards, " cards"), func(b *testing.B) { record(b, cards) })
	}
}

func record(b *testing.B, cards int) {
	agent := rig.SharedPerson(b).Agent(b)
	agent.Visit(`<style>@keyframes slide { to { translate: 900px; rotate: 1turn; filter: hue-rotate(1turn) } }</style>
		<div style="width: 300px; height: 300px; background: conic-gradient(red, blue, lime); animation: slide 3.3s linear infinite"></div>` +
		strings.Repeat("Some text to encode. ", 600))
	const duration = 30 * time.Second
	for b.Loop() {
		began := time.Now()
		agent.OK("browser_capture", args{"durationMs": duration.Milliseconds(), "maxFrames": cards}, fmt.Sprint(cards, " cards"))
		b.ReportMetric(float64((time.Since(began) - duration).Milliseconds()), "ms-late")
	}
	b.ReportMetric(rig.PeakMegabytes(b, agent.Process.Process.Pid), "peak-MB")
}
