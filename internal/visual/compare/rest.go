package compare

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"offstage/internal/browser"
	"offstage/internal/imaging/pixeldiff"
	"offstage/internal/page/emulate"
	"offstage/internal/timing"
	"offstage/internal/wire"
)

const (
	// RestTime is how long a page is given to stop changing.
	RestTime = 5 * time.Second
	// stillTime is how long it must then look the same.
	stillTime = 300 * time.Millisecond
	// bannerHeight is the most that the debugger's banner takes from a page, in CSS pixels.
	bannerHeight = 57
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

// CaptureLike is CaptureAtRest for a page that is to be compared with a file. The debugger's banner takes some of
// the window's height, and may have shown for only one of the two, so the page is given the file's height for the picture.
func CaptureLike(ctx context.Context, tab *browser.Tab, framing Framing, file *Side) (*Side, error) {
	side, err := CaptureAtRest(ctx, tab, framing)
	own := emulate.Of(tab)
	if err != nil || own.Size() != (emulate.Viewport{}) || side.Width != file.Width {
		return side, err
	}
	lacking := int(math.Round(float64(file.Height-side.Height) / side.scale))
	resized := own
	resized.Viewport, err = emulate.ParseViewport(side.Viewport)
	if err != nil || lacking == 0 || max(lacking, -lacking) > bannerHeight || tab.Settings().Debugger == "never" {
		return side, nil
	}
	resized.Viewport.Height += lacking
	debugger, err := tab.Wake(ctx, browser.Draw)
	zoom, unzoomed := wire.Zoom.On(ctx, tab, wire.None{})
	if err = cmp.Or(err, unzoomed); err == nil {
		err = emulate.Set(ctx, tab, debugger, resized, zoom)
	}
	if err != nil {
		return nil, err
	}
	again, err := CaptureAtRest(ctx, tab, framing)
	restoring, cancel := context.WithTimeout(context.WithoutCancel(ctx), RestTime)
	defer cancel()
	if err = cmp.Or(err, emulate.Set(restoring, tab, debugger, own, zoom)); err != nil {
		return nil, err
	}
	// If the heights still differ, it is the content that has changed.
	if again.Height != file.Height {
		return side, nil
	}
	again.caveats = append(again.caveats, "The page was given the baseline's height for the picture, since the debugger's banner changes the window's.")
	return again, nil
}
