// Package heap watches a page's JavaScript heap, without the debugger.
package heap

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/reply"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	interval = 500 * time.Millisecond
	// A trend of fewer megabytes a second is within what an idle page shows.
	steady = 0.05
)

// Sample is the heap at one moment.
type Sample struct {
	Seconds float64 `json:"seconds"`
	MB      float64 `json:"mb"`
}

// Report is a heap over time.
type Report struct {
	Samples []Sample `json:"samples"`
	// Trend is the least-squares slope in MB a second. A collection can leave a leaking heap lower than it began, so the
	// ends alone would mislead.
	Trend  float64 `json:"trend"`
	Hidden bool    `json:"hidden,omitzero"`
}

// Watch samples the heap for a while.
func Watch(ctx context.Context, tab *browser.Tab, duration time.Duration) (r Report, err error) {
	var first wire.Heap
	began, count := time.Now(), int(duration/interval)+1
	for i := range count {
		if err := timing.Sleep(ctx, time.Until(began.Add(time.Duration(i)*interval))); err != nil {
			return r, err
		}
		now, err := wire.ReadHeap.In(ctx, tab, wire.MainFrame, wire.None{})
		if err != nil {
			return r, err
		}
		if i == 0 {
			first = now
		}
		if now.Document != first.Document {
			return r, fault.New(fault.PageChanged, "the page was replaced while its heap was watched. Watch the new one.")
		}
		r.Samples = append(r.Samples, Sample{Seconds: (now.AtMs - first.AtMs) / 1000, MB: now.Bytes / 1e6})
		r.Hidden = now.Hidden
		reply.Progress(ctx, i+1, count, "sampling the heap")
	}
	r.Trend = slope(r.Samples)
	return r, nil
}

func slope(samples []Sample) float64 {
	var mean Sample
	for _, s := range samples {
		mean.Seconds += s.Seconds / float64(len(samples))
		mean.MB += s.MB / float64(len(samples))
	}
	var covariance, variance float64
	for _, s := range samples {
		covariance += (s.Seconds - mean.Seconds) * (s.MB - mean.MB)
		variance += (s.Seconds - mean.Seconds) * (s.Seconds - mean.Seconds)
	}
	if variance == 0 {
		return 0
	}
	return covariance / variance
}

// restsOnOneStep tells whether the trend would be gone without one of the changes between two samples. An idle page's heap
// moves by half a megabyte at a time, which is enough to tilt a short watch.
func (r Report) restsOnOneStep() bool {
	direction := math.Copysign(1, r.Trend)
	for i := 1; i < len(r.Samples); i++ {
		without, step := slices.Clone(r.Samples), r.Samples[i].MB-r.Samples[i-1].MB
		for later := i; later < len(without); later++ {
			without[later].MB -= step
		}
		if direction*slope(without) <= steady {
			return true
		}
	}
	return false
}

// Text gives the trend, the samples, and what they cannot show.
func (r Report) Text() string {
	first, last := r.Samples[0], r.Samples[len(r.Samples)-1]
	verdict, caveat := "steady", "A slow leak, or one that only an action causes, shows by comparing calls before and after repeated actions."
	switch {
	case math.Abs(r.Trend) > steady && r.restsOnOneStep():
		verdict, caveat = "without a clear trend", "The slope rests on a single step between two readings. A longer durationMs shows whether more follow."
	case r.Trend > steady:
		verdict, caveat = "rising", "That is no proof of a leak: it may be garbage that has not been collected yet, or come from "+
			"another tab of this site, which can share the heap. If it keeps rising, "+
			"a person can find what grows by comparing two snapshots in DevTools' Memory panel, which no extension can take."
	case r.Trend < -steady:
		verdict = "falling"
	case !slices.ContainsFunc(r.Samples, func(s Sample) bool { return s.MB != first.MB }):
		caveat = "Every reading is the same; for some pages Chrome updates the figure only rarely."
	}
	readings := make([]string, len(r.Samples))
	for i, s := range r.Samples {
		readings[i] = fmt.Sprintf("%.1f", s.MB)
	}
	return reply.Lines(
		fmt.Sprintf("The JavaScript heap is %s: %+.2f MB/s by least squares, from %.1f MB to %.1f MB in %.1f s.", verdict, r.Trend,
			first.MB, last.MB, last.Seconds),
		fmt.Sprintf("MB every %.0f ms: %s", 1000*last.Seconds/float64(len(r.Samples)-1), strings.Join(readings, " ")),
		caveat)
}
