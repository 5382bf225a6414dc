package recording

import (
	"image"
	"slices"
	"time"

	"offstage/internal/imaging"
	"offstage/internal/imaging/pixeldiff"
)

const (
	// noise is what JPEG makes of the pixels beside a change.
	noise = 12
	// A frameStore holds no more than this, however long it runs.
	maxMoments = 240
	maxBytes   = 12 << 20
	maxRegions = 12
)

// moment is a frame that showed something new, or that an event asked for.
type moment struct {
	at time.Duration
	// events are why it must be shown.
	events  []string
	picture *imaging.Image
	bytes   int
	// changes are those since the moment before.
	changes []pixeldiff.Region
	// isDriven is set while a step works the pointer or the keys.
	isDriven bool
}

// frameStore judges frames as they arrive. It keeps the pixels of one, and the others as Chrome encoded them.
type frameStore struct {
	moments []moment
	last    *image.RGBA
	seen    int
}

// add keeps the frame if it differs from the last one kept, or has events.
func (r *frameStore) add(at time.Duration, jpeg []byte, events ...string) error {
	picture, err := imaging.Read(imaging.JPEG, jpeg)
	if err != nil {
		return err
	}
	pixels, err := picture.Pixels()
	if err != nil {
		return err
	}
	r.seen++
	now := moment{at: at, events: events, picture: picture, bytes: len(jpeg)}
	if r.last != nil {
		if now.changes = fewer(pixeldiff.Quick(r.last, pixels, noise).Regions); len(now.changes)+len(events) == 0 {
			return nil
		}
	}
	r.last, r.moments = pixels, append(r.moments, now)
	for r.isOverfull() && r.thin() {
	}
	return nil
}

func (r *frameStore) isOverfull() bool {
	bytes := 0
	for _, m := range r.moments {
		bytes += m.bytes
	}
	return len(r.moments) > maxMoments || bytes > maxBytes
}

// thin drops the moment that was on the screen for the shortest time, counted with the one before so that the gaps
// stay even. Its changes pass to the next.
func (r *frameStore) thin() bool {
	span := func(i int) time.Duration { return r.moments[i+1].at - r.moments[i-1].at }
	briefest := 0
	for i := 1; i < len(r.moments)-1; i++ {
		if len(r.moments[i].events) == 0 && (briefest == 0 || span(i) < span(briefest)) {
			briefest = i
		}
	}
	if briefest == 0 {
		return false
	}
	next := &r.moments[briefest+1]
	next.changes = fewer(joined(next.changes, r.moments[briefest].changes))
	r.moments = slices.Delete(r.moments, briefest, briefest+1)
	return true
}

// joined adds regions to a list in which none overlap.
func joined(regions, more []pixeldiff.Region) []pixeldiff.Region {
	regions = slices.Clone(regions)
	for _, added := range more {
		for {
			i := slices.IndexFunc(regions, func(other pixeldiff.Region) bool { return other.Box.Overlaps(added.Box) })
			if i < 0 {
				break
			}
			added = pixeldiff.Region{Box: added.Box.Union(regions[i].Box), Pixels: max(added.Pixels, regions[i].Pixels)}
			regions = slices.Delete(regions, i, i+1)
		}
		regions = append(regions, added)
	}
	return regions
}

// fewer makes one region of those past the limit.
func fewer(regions []pixeldiff.Region) []pixeldiff.Region {
	if len(regions) <= maxRegions {
		return regions
	}
	var rest pixeldiff.Region
	for _, region := range regions[maxRegions-1:] {
		rest = pixeldiff.Region{Box: rest.Box.Union(region.Box), Pixels: rest.Pixels + region.Pixels}
	}
	return append(regions[:maxRegions-1:maxRegions-1], rest)
}
