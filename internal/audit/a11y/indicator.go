package a11y

import (
	"bytes"
	"context"
	"image"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

// halo is how far from an element its focus indicator is looked for, in CSS pixels.
const halo = 40

// showing is what the focus changes on the screen.
type showing int

const (
	shownNearby showing = iota
	shownElsewhere
	notShown
)

// showingOf captures a stop with and without the focus, unless its style has settled the matter. A ring may be
// drawn by a parent, a label, a pseudo-element or a script, and only the pixels know of them all.
func showingOf(ctx context.Context, tab *browser.Tab, here stop) (showing, error) {
	if here.Styled || here.OutOfScope || here.Cover != "" || here.IsFrame || here.Parts && here.Seen {
		return shownNearby, nil
	}
	var pictures [2]*image.RGBA
	for i := range pictures {
		shot, err := screenshot.Take(ctx, tab, screenshot.Request{Encoding: imaging.Encoding{Format: imaging.PNG}})
		if err == nil {
			pictures[i], err = shot.Pixels()
		}
		if err == nil {
			_, err = wire.ShowFocus.In(ctx, tab, here.frame, i == 1)
		}
		if err != nil {
			return 0, err
		}
	}
	box := here.Box
	near := image.Rect(int(box.X), int(box.Y), int(box.X+box.Width), int(box.Y+box.Height)).Inset(-halo)
	if here.frame != wire.MainFrame {
		near = pictures[0].Rect
	}
	switch {
	case differ(pictures, near):
		return shownNearby, nil
	case differ(pictures, pictures[0].Rect):
		return shownElsewhere, nil
	}
	// One that the page has replaced meanwhile cannot be judged.
	if _, err := wire.Query.In(ctx, tab, here.frame, wire.Selector{Ref: here.Ref}); fault.Is(err, fault.StaleRef) {
		return shownNearby, nil
	}
	return notShown, nil
}

func differ(pictures [2]*image.RGBA, area image.Rectangle) bool {
	a, b := pictures[0], pictures[1]
	area = area.Intersect(a.Rect).Intersect(b.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if !bytes.Equal(a.Pix[a.PixOffset(area.Min.X, y):][:4*area.Dx()], b.Pix[b.PixOffset(area.Min.X, y):][:4*area.Dx()]) {
			return true
		}
	}
	return false
}
