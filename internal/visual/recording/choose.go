package recording

import (
	"image"
	"slices"
	"time"

	"offstage/internal/imaging/pixeldiff"
)

const (
	// A picture that stays for rest has settled. While none does, one is kept for every stride.
	rest   = 300 * time.Millisecond
	stride = 250 * time.Millisecond
	// An area is busy if it is this small, and changes this often over half of the recording or more.
	restlessShare   = 0.02
	restlessChanges = 3
	// restlessMargin lets a clock's other digits, which change less often, count as the same clock.
	restlessMargin = 24
)

// busyArea is a small area that never stops changing, such as a clock, a spinner or a caret.
type busyArea struct {
	box         image.Rectangle
	changes     int
	first, last time.Duration
}

// busyAreas finds them in a screen of that many pixels.
func busyAreas(moments []moment, screen int) (areas []busyArea) {
	isSmall := func(box image.Rectangle) bool { return float64(box.Dx()*box.Dy()) <= restlessShare*float64(screen) }
	for _, m := range moments {
		for _, change := range m.changes {
			// What a step changed is no clock.
			if !isSmall(change.Box) || len(m.events) > 0 || m.isDriven {
				continue
			}
			i := slices.IndexFunc(areas, func(area busyArea) bool { return area.box.Overlaps(change.Box) })
			if i < 0 {
				i, areas = len(areas), append(areas, busyArea{first: m.at})
			}
			if area := &areas[i]; area.last != m.at {
				area.changes++
			}
			areas[i].box, areas[i].last = areas[i].box.Union(change.Box), m.at
		}
	}
	length := moments[len(moments)-1].at
	areas = slices.DeleteFunc(areas, func(area busyArea) bool {
		return !isSmall(area.box) || area.changes < restlessChanges || 2*(area.last-area.first) < length
	})
	return areas
}

func (r busyArea) reach() image.Rectangle {
	return image.Rect(r.box.Min.X-restlessMargin, r.box.Min.Y-4, r.box.Max.X+restlessMargin, r.box.Max.Y+4)
}

// cut is a moment that has been chosen.
type cut struct {
	moment
	isSettled bool
}

// choose picks at most so many of the moments: those with events, then those after which least pixels' worth of the
// screen has changed. left counts the ones that had no room.
func choose(moments []moment, ignored []image.Rectangle, least, most int) (cuts []cut, left int) {
	var changed []pixeldiff.Region
	var shown time.Duration
	for i, m := range moments {
		changed = joined(changed, slices.DeleteFunc(slices.Clone(m.changes), func(change pixeldiff.Region) bool { return isIn(change, ignored) }))
		// The first frame of a motion waits a stride, so that one change drawn in two frames is one card.
		if i > 0 && m.at-lastMotion(moments[:i], ignored) >= rest {
			shown = m.at
		}
		isSettled := nextMotion(moments[i+1:], ignored)-m.at >= rest
		isDue := len(changed) > 0 && area(changed) >= least && (isSettled || m.at-shown >= stride)
		if len(m.events) > 0 || isDue {
			cuts, changed, shown = append(cuts, cut{m, isSettled}), nil, m.at
		}
	}
	all := len(cuts)
	for len(cuts) > most {
		i := leastInformative(cuts)
		cuts[i+1].events = append(cuts[i].events, cuts[i+1].events...)
		cuts = slices.Delete(cuts, i, i+1)
	}
	return cuts, all - len(cuts)
}

// leastInformative is a frame of motion rather than a settled one, and that rather than an event's; of its kind, the one
// whose neighbours are closest. It is never the first or the last, unless there are no others.
func leastInformative(cuts []cut) (least int) {
	worth := func(i int) time.Duration {
		span := cuts[i+1].at - cuts[i-1].at
		switch {
		case len(cuts[i].events) > 0:
			return span + 2*time.Hour
		case cuts[i].isSettled:
			return span + time.Hour
		}
		return span
	}
	for i := 1; i < len(cuts)-1; i++ {
		if least == 0 || worth(i) < worth(least) {
			least = i
		}
	}
	return least
}

func lastMotion(before []moment, ignored []image.Rectangle) time.Duration {
	for _, m := range slices.Backward(before) {
		if m.moves(ignored) {
			return m.at
		}
	}
	return -time.Hour
}

func nextMotion(after []moment, ignored []image.Rectangle) time.Duration {
	for _, m := range after {
		if m.moves(ignored) {
			return m.at
		}
	}
	return time.Hour
}

func (m moment) moves(ignored []image.Rectangle) bool {
	return slices.ContainsFunc(m.changes, func(change pixeldiff.Region) bool { return !isIn(change, ignored) })
}

func isIn(change pixeldiff.Region, areas []image.Rectangle) bool {
	return slices.ContainsFunc(areas, change.Box.In)
}

func area(regions []pixeldiff.Region) (pixels int) {
	for _, region := range regions {
		pixels += region.Area()
	}
	return pixels
}
