package bench

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"offstage/e2e/rig"
)

// BenchmarkCrawl audits 200 pages behind a sign-in, and fails if the person's tab loses the focus or memory grows
// with the pages. Run it with -benchtime 1x.
func BenchmarkCrawl(b *testing.B) {
	const pages = 200
	m := rig.NewMembersSite(b, rig.NewPerson(b).Agent(b))
	// A sample is taken as every tenth page reports in.
	samples := make(chan [2]float64, pages)
	m.Site.Handle("/sample", func(http.ResponseWriter, *http.Request) {
		samples <- [2]float64{rig.Megabytes(b, m.Process.Process.Pid), m.Person.Megabytes(b)}
	})
	var index strings.Builder
	for n := 1; n < pages; n++ {
		fmt.Fprintf(&index, `<a href="/page/%d">Page %[1]d</a>`, n)
		m.ServePage(fmt.Sprint("/page/", n),
			strings.ReplaceAll(rig.ShopPage(20), `"/p/`, `"/page/`)+map[bool]string{true: `<img alt="" src="/sample">`}[n%10 == 0])
	}
	m.ServePage("/", index.String())
	m.SignIn()
	for b.Loop() {
		report := rig.SavedReport(b, m.OK("audit_site", args{"maxPages": pages}, fmt.Sprintf("Audited %d pages", pages)))
		if logo := report.Of("image-alt"); len(logo) != 1 || len(logo[0].Pages) != pages {
			b.Fatalf("the header's logo is not one finding on every page: %v", logo)
		}
	}
	m.Person.Page(b).Has(`[document.hasFocus(), noticed.filter((type) => type !== "resize")]`, []any{true, []string{}})

	var taken [][2]float64
	for len(samples) > 0 {
		taken = append(taken, <-samples)
	}
	b.Logf("megabytes of the server and the browser: %.0f", taken)
	for i, name := range []string{"server", "browser"} {
		peak := func(part [][2]float64) (most float64) {
			for _, sample := range part {
				most = max(most, sample[i])
			}
			return most
		}
		early, late := peak(taken[:len(taken)/2]), peak(taken[len(taken)/2:])
		b.ReportMetric(early, name+"-first-half-MB")
		b.ReportMetric(late, name+"-second-half-MB")
		if late > 1.2*early {
			b.Errorf("the %s grew from %.0f to %.0f MB", name, early, late)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*pages), "ms/page")
}
