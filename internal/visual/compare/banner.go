package compare

import (
	"cmp"
	"context"
	"math"

	"offstage/internal/browser"
	"offstage/internal/page/emulate"
	"offstage/internal/wire"
)

// bannerHeight is what the debugger's banner takes from a page, in CSS pixels. It may be one more.
const bannerHeight = 56

// CaptureLike is CaptureAtRest for a page that is to be compared with a file. The debugger's banner takes some of
// the window's height, and may have shown for only one of the two, so the page is given the height that it had for the file.
func CaptureLike(ctx context.Context, tab *browser.Tab, framing Framing, file *Side) (*Side, error) {
	side, err := CaptureAtRest(ctx, tab, framing)
	if err != nil || emulate.Of(tab).Size() != (emulate.Viewport{}) || side.Width != file.Width || tab.Settings().Debugger == "never" {
		return side, err
	}
	viewport, err := emulate.ParseViewport(side.Viewport)
	if err != nil {
		return side, nil // No such size can be emulated.
	}
	lacking := int(math.Round(float64(file.Height-side.Height) / side.scale))
	var guesses []int
	isRight := func(again *Side) bool { return looksSame(file, again, framing.Masks) }
	switch {
	case lacking != 0 && max(lacking, -lacking) <= bannerHeight+1 && (framing.Target == nil || max(lacking, -lacking) >= bannerHeight):
		// If the heights then still differ, it is the content that has changed.
		guesses, isRight = []int{lacking}, func(again *Side) bool { return again.Height == file.Height }
	case (framing.FullPage || framing.Target != nil) && !isRight(side) && isAttached(ctx, tab):
		// Such a picture does not tell the window's height.
		guesses = []int{bannerHeight, -bannerHeight}
	}
	for _, more := range guesses {
		again, err := captureTaller(ctx, tab, framing, viewport, more)
		if err != nil {
			return nil, err
		}
		if isRight(again) {
			again.caveats = append(again.caveats, "The page was given the baseline's height for the picture, since the debugger's banner changes the window's.")
			return again, nil
		}
	}
	return side, nil
}

func isAttached(ctx context.Context, tab *browser.Tab) bool {
	info, err := wire.Describe.On(ctx, tab, wire.None{})
	return err == nil && info.Debugger != ""
}

// captureTaller leaves the tab as it was.
func captureTaller(ctx context.Context, tab *browser.Tab, framing Framing, viewport emulate.Viewport, more int) (*Side, error) {
	own := emulate.Of(tab)
	resized := own
	resized.Viewport = viewport
	resized.Viewport.Height += more
	debugger, err := tab.Wake(ctx, browser.Draw)
	zoom, unzoomed := wire.Zoom.On(ctx, tab, wire.None{})
	if err = cmp.Or(err, unzoomed); err == nil {
		err = emulate.Set(ctx, tab, debugger, resized, zoom)
	}
	if err != nil {
		return nil, err
	}
	side, err := CaptureAtRest(ctx, tab, framing)
	restoring, cancel := context.WithTimeout(context.WithoutCancel(ctx), RestTime)
	defer cancel()
	return side, cmp.Or(err, emulate.Set(restoring, tab, debugger, own, zoom))
}
