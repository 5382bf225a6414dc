package compare

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"time"

	"offstage/internal/browser"
	"offstage/internal/imaging/pixeldiff"
	"offstage/internal/timing"
)

const (
	// RestTime is how long a page is given to stop changing.
	RestTime = 5 * time.Second
	// stillTime is how long it must then look the same.
	stillTime = 300 * time.Millisecond
)

// CaptureAtRest is Capture once two pictures in a row agree outside the masks. A chart that a script draws in, or a
// banner that slides down, would otherwise be caught halfway.
func CaptureAtRest(ctx context.Context, tab *browser.Tab, framing Framing) (*Side, error) {
	last, err := Capture(ctx, tab, framing)
	for giveUp := time.Now().Add(RestTime); err == nil; {
		if err := timing.Sleep(ctx, stillTime); err != nil {
			return nil, err
		}
		before := last
		if last, err = Capture(ctx, tab, framing); err != nil || looksSame(before, last, framing.Masks) {
			break
		}
		if time.Now().After(giveUp) {
			last.caveats = append(last.caveats, fmt.Sprintf("%s was still changing after %v. Mask what moves, or give waitFor.", last.Name, RestTime))
			break
		}
	}
	return last, err
}

func looksSame(a, b *Side, masks []Mask) bool {
	var areas []image.Rectangle
	for _, mask := range masks {
		areas = append(areas, mask.areas(a, b, b.scale)...)
	}
	pixelsA, errA := a.picture.Pixels()
	pixelsB, errB := b.picture.Pixels()
	return cmp.Or(errA, errB) == nil && pixelsA.Rect == pixelsB.Rect && pixeldiff.Quick(pixelsA, pixelsB, 0, areas...).Pixels == 0
}
