package bench

import (
	"flag"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"time"

	"offstage/e2e/rig"
)

var idle = flag.Duration("idle", 90*time.Second, "how long BenchmarkHiddenCaptures leaves its tab hidden first")

// BenchmarkHiddenCaptures repaints a hidden tab before each screenshot, and counts those that show an older colour or
// stall. "held" keeps the debugger between them, and "cold" attaches and wakes the tab for each.
//
//	go test -tags nodynamic ./e2e -run '^$' -bench HiddenCaptures -benchtime 200x
func BenchmarkHiddenCaptures(b *testing.B) {
	for _, lease := range []struct{ name, flag string }{{"held", "--lease-ms=15000"}, {"cold", "--lease-ms=0"}} {
		b.Run(lease.name, func(b *testing.B) {
			agent := rig.SharedPerson(b).Agent(b, lease.flag)
			agent.Visit(strings.Repeat("<p style='width: 500px'>All the world's a stage, and all the men and women merely players.</p>", 40))
			// The idleness is what is measured: Chrome throttles a tab harder once it has been hidden for a minute.
			time.Sleep(*idle)
			agent.Page.Has("document.hidden", true)

			var stale, stalled int
			var times []time.Duration
			capture := func() {
				want := rig.StripeColour(len(times))
				agent.Page.Eval(fmt.Sprintf(`document.body.style.background = "rgb(%d %d %d)"`, want.R, want.G, want.B))
				began := time.Now()
				reply := agent.Call("browser_screenshot", nil)
				times = append(times, time.Since(began))
				switch {
				case strings.HasPrefix(reply.Text, "CAPTURE_STALLED"):
					stalled++
				case color.RGBAModel.Convert(reply.Picture().At(900, 400)) != want:
					stale++
				}
			}
			for b.Loop() {
				capture()
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(stale), "stale")
			b.ReportMetric(float64(stalled), "stalled")
			b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "median-ms")
			b.ReportMetric(float64(times[len(times)-1].Milliseconds()), "max-ms")
			if stale+stalled > 0 {
				b.Errorf("of %d captures, %d were stale and %d stalled", len(times), stale, stalled)
			}
		})
	}
}
