package screenshot

import (
	"context"
	"image"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/wire"
)

// Pin is an element to outline and label. It is measured anew for each screenful, so its mark is where it was drawn,
// whatever scrolls or stays.
type Pin struct {
	wire.Pin
	Frame int
	// Label is the pin's own: those that share one share a box.
	Label string
}

// ShowPins captures the viewport or, if that shows more of the pins, the whole page.
func ShowPins(ctx context.Context, tab *browser.Tab, pins []Pin, as imaging.Encoding) (Photo, error) {
	request := Request{Pins: pins, Inline: true, Encoding: as}
	shot, err := Take(ctx, tab, request)
	if err == nil && shot.Marked < len(pins) {
		request.FullPage = true
		if whole, err := Take(ctx, tab, request); err == nil && whole.Marked > shot.Marked {
			shot = whole
		}
	}
	if err != nil {
		return Photo{}, err
	}
	return shot.Show(request.Encoding)
}

// pinsInView asks each frame where its pins are, then the frames above it where that is in them.
func pinsInView(ctx context.Context, tab *browser.Tab, view wire.View, pins []Pin) (seen []control, err error) {
	parents, err := parentFrames(ctx, tab)
	for len(pins) > 0 && err == nil {
		frame := pins[0].Frame
		var here, rest []Pin
		var asked []wire.Pin
		for _, pin := range pins {
			if pin.Frame == frame {
				here, asked = append(here, pin), append(asked, pin.Pin)
			} else {
				rest = append(rest, pin)
			}
		}
		var boxes []wire.Rect
		if boxes, err = wire.Sight.In(ctx, tab, frame, asked); frame != wire.MainFrame && fault.Is(err, fault.StaleRef, fault.PageChanged) {
			err = nil
		}
		for i, box := range boxes {
			switch {
			case box.Width == 0:
			case frame == wire.MainFrame:
				seen = append(seen, control{here[i].Label, atLeastAPixel(onScreen(box, view))})
			default:
				rest = append(rest, Pin{wire.Pin{Inner: frame, Box: box}, parents[frame], here[i].Label})
			}
		}
		pins = rest
	}
	return seen, err
}

func atLeastAPixel(box image.Rectangle) image.Rectangle {
	return box.Union(image.Rectangle{box.Min, box.Min.Add(image.Pt(1, 1))})
}

func parentFrames(ctx context.Context, tab *browser.Tab) (map[int]int, error) {
	listed, err := wire.ListFrames.On(ctx, tab, wire.None{})
	parents := map[int]int{}
	for _, frame := range listed {
		parents[frame.Frame] = frame.Parent
	}
	return parents, err
}

// endAtLastMark drops the screenfuls below the last that has a mark.
func (s *sheet) endAtLastMark() limit {
	for len(s.tiles[len(s.tiles)-1].controls) == 0 {
		s.tiles = s.tiles[:len(s.tiles)-1]
	}
	return limit{float64(s.bounds().Dy()) / s.scale, "nothing below is marked"}
}
