package recording

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"offstage/internal/imaging/pixeldiff"
)

const screen = 1000 * 1000

var (
	clock = image.Rect(0, 0, 80, 40)
	panel = image.Rect(200, 200, 600, 600)
	dot   = image.Rect(900, 900, 910, 910)
)

// every is a change in the box at each step from one time to another, in milliseconds.
func every(box image.Rectangle, from, to, step int) (moments []moment) {
	for at := from; at <= to; at += step {
		moments = append(moments, moment{at: time.Duration(at) * time.Millisecond, changes: []pixeldiff.Region{{Box: box}}})
	}
	return moments
}

func driven(moments []moment) []moment {
	for i := range moments {
		moments[i].isDriven = true
	}
	return moments
}

func TestWhichMomentsBecomeCards(t *testing.T) {
	for name, c := range map[string]struct {
		moments []moment
		most    int
		want    string
	}{
		"nothing":                    {nil, 30, "[0 5000]"},
		"a clock":                    {every(clock, 500, 4500, 500), 30, "[0 5000]"},
		"a change beside a clock":    {slices.Concat(every(clock, 500, 4500, 100), every(panel, 2050, 2050, 1)), 30, "[0 2050 5000]"},
		"typing is no clock":         {driven(every(clock, 500, 4500, 2000)), 30, "[0 500 2500 4500 5000]"},
		"a brief small animation":    {every(clock, 1000, 1200, 100), 30, "[0 1200 5000]"},
		"too small":                  {every(dot, 1000, 1000, 1), 30, "[0 5000]"},
		"one change in two frames":   {every(panel, 1000, 1100, 100), 30, "[0 1100 5000]"},
		"motion is thinned":          {every(panel, 1000, 2000, 100), 30, "[0 1300 1600 1900 2000 5000]"},
		"what settled outlasts that": {slices.Concat(every(panel, 1000, 2000, 100), every(panel, 3000, 3000, 1)), 4, "[0 2000 3000 5000]"},
	} {
		moments := slices.Concat([]moment{{events: []string{"first"}}}, c.moments, []moment{{at: 5 * time.Second, events: []string{"last"}}})
		slices.SortStableFunc(moments, func(a, b moment) int { return int(a.at - b.at) })
		var ignored []image.Rectangle
		for _, area := range busyAreas(moments, screen) {
			ignored = append(ignored, area.reach())
		}
		cuts, _ := choose(moments, ignored, screen/500, c.most)
		var times []int64
		for _, cut := range cuts {
			times = append(times, cut.at.Milliseconds())
		}
		if got := fmt.Sprint(times); got != c.want {
			t.Errorf("%s: the cards are at %s, not %s", name, got, c.want)
		}
	}
}

func TestAFullReelKeepsItsEventsAndEveryChange(t *testing.T) {
	r := frameStore{moments: slices.Concat(every(panel, 0, 100, 1), every(dot, 101, 101, 1), every(panel, 102, 1000, 1))}
	r.moments[500].events = []string{"step"}
	for r.isOverfull() && r.thin() {
	}
	hasDot := func(m moment) bool { return slices.Contains(m.changes, pixeldiff.Region{Box: dot}) }
	hasEvents := func(m moment) bool { return len(m.events) > 0 }
	if len(r.moments) != maxMoments || !slices.ContainsFunc(r.moments, hasDot) || !slices.ContainsFunc(r.moments, hasEvents) {
		t.Errorf("%d moments are left, or something was lost", len(r.moments))
	}
}

func TestADigestKeepsWhatIsGrave(t *testing.T) {
	events := []event{{text: "a"}, {text: "a"}, {text: "b"}, {text: "c"}, {text: "c"}, {text: "failed", isGrave: true}}
	if got := fmt.Sprint(summariseEvents(events, 2)); got != "[a ×2 failed … and 3 more]" {
		t.Error(got)
	}
}
