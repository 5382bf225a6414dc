package bench

import (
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
