package bench

import (
	"slices"
	"testing"

	"offstage/e2e/rig"
)

// BenchmarkAFloodOfLines reports what each further 100,000 lines add to the heaps of a page and of the worker.
func BenchmarkAFloodOfLines(b *testing.B) {
	agent := rig.NewPerson(b).Agent(b)
	agent.Visit(`<h1>Noisy</h1>`)
	flood := func() (page, worker float64) {
		agent.Page.Eval(`(async () => { for (let i = 0; i < 100000; i++) { console.debug("line", i, {i}); await null } })()`)
		agent.OK("browser_get_console_logs", nil, "line 99999")
		return heapOf(agent.Page), heapOf(agent.Person.Worker(b))
	}
	page, worker := flood()
	for b.Loop() {
		pageNow, workerNow := flood()
		b.ReportMetric((pageNow-page)/1e3, "page-kB-grown")
		b.ReportMetric((workerNow-worker)/1e3, "worker-kB-grown")
		b.ReportMetric(workerNow/1e3, "worker-kB")
	}
}

func heapOf(page *rig.Page) float64 {
	var heap struct{ UsedSize float64 }
	page.Session(func(call func(string, args, any)) {
		call("HeapProfiler.collectGarbage", nil, nil)
		call("Runtime.getHeapUsage", nil, &heap)
	})
	return heap.UsedSize
}

// BenchmarkAFloodsTime reports how many times as long a flood takes in a held page as in one that no agent holds. The
// two take turns, and each is judged by its median.
func BenchmarkAFloodsTime(b *testing.B) {
	person := rig.NewPerson(b)
	agent := person.Agent(b)
	agent.Visit(`<h1>Noisy</h1>`)
	agent.OK("browser_tabs", args{"action": "show"})
	agent.Site.Serve("/free", `<h1>Noisy</h1>`)
	free := person.Opens(b, agent.Site.OtherURL("/free"))
	for name, calls := range map[string]string{
		"lines":  `for (let i = 0; i < 20000; i++) console.log("line", i, {i})`,
		"errors": `for (let i = 0; i < 20000; i++) console.error("failed", i, {i})`,
	} {
		b.Run(name, func(b *testing.B) {
			flood := func(page *rig.Page) float64 {
				page.Activate()
				return page.Eval(`(async () => { const began = performance.now(); ` + calls + `; await null; return performance.now() - began })()`).(float64)
			}
			var held, usual []float64
			for b.Loop() {
				held, usual = append(held, flood(agent.Page)), append(usual, flood(free))
			}
			slices.Sort(held)
			slices.Sort(usual)
			middle := len(held) / 2
			b.ReportMetric(held[middle], "held-ms")
			b.ReportMetric(usual[middle], "usual-ms")
			b.ReportMetric(held[middle]/usual[middle], "times")
		})
	}
}
