package screenshot

import (
	"context"
	"fmt"
	"image"
	"math"
	"time"

	"offstage/internal/imaging"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	// The most of a subject that is captured, in CSS pixels.
	maxHeight = 50_000
	maxWidth  = 8_000
	// A page that grows as it is scrolled is followed until it has doubled, or for this many screens if that is more.
	feedScreens = 10
	// Each tile is laid over this much of the one before, whose last pixel may be a scrollbar's.
	overlap = 2
	// StitchTime is how long the scrolling may go on.
	StitchTime = 90 * time.Second
)

// limit is how far down a subject the picture may go, and what to say if it gets there.
type limit struct {
	height float64
	why    string
}

// stitch scrolls the subject through the viewport, row by row, and captures each screenful.
func stitch(ctx context.Context, c *camera, request Request) (*sheet, error) {
	subject, err := newSubject(ctx, c, request)
	if err != nil {
		return nil, err
	}
	defer restore(ctx, c.tab, subject.frames...)
	sight, err := subject.show(ctx, wire.Point{})
	if err != nil {
		return nil, err
	}
	if onScreen(sight.Seen, c.view).Empty() {
		return nil, subject.unseen()
	}
	s := &sheet{scale: c.view.Scale}
	end := limitFor(request, sight, c.view)
	if err := request.fits(sight.Box, end, s.scale); err != nil {
		return nil, err
	}

	giveUp := time.Now().Add(StitchTime)
	var from, reached wire.Point
	for {
		sight.Seen.Height = min(sight.Seen.Height, sight.Box.Y+end.height-sight.Seen.Y)
		// A part that cannot be reached leaves the cursor where it was, which ends the row or the picture.
		reached.X = from.X
		if crop := onScreen(sight.Seen, c.view); sight.Seen.Height > 0 && !crop.Empty() {
			picture, err := c.shoot(ctx, imaging.Encoding{Format: imaging.PNG})
			if err != nil {
				return nil, err
			}
			crop = crop.Intersect(image.Rectangle{Max: picture.Size()})
			at := crop.Min.Sub(onScreen(sight.Box, c.view).Min)
			if err := s.add(ctx, c, tile{picture: picture, crop: crop, at: at}, request); err != nil {
				return nil, err
			}
			reached = wire.Point{X: sight.Seen.X + sight.Seen.Width - sight.Box.X, Y: sight.Seen.Y + sight.Seen.Height - sight.Box.Y}
		}
		if time.Now().After(giveUp) {
			end = limit{min(end.height, reached.Y), fmt.Sprintf("scrolling stops after %v", StitchTime)}
		}
		if len(request.Pins) > 0 && len(s.marks()) == len(request.Pins) {
			break
		}
		var hasMore bool
		if from, hasMore = advance(from, reached, min(sight.Box.Width, maxWidth), min(sight.Box.Height, end.height)); !hasMore {
			break
		}
		reply.Progress(ctx, int(from.Y), int(min(sight.Box.Height, end.height)), "Scrolling through the page")
		if sight, err = subject.show(ctx, from); err != nil {
			return nil, err
		}
	}
	if len(request.Pins) > 0 && len(s.marks()) > 0 {
		end = s.endAtLastMark()
	}
	s.account(sight, end, subject)
	return s, nil
}

// advance moves along the row, then to the start of the next. Less than a pixel is not worth a tile.
func advance(from, reached wire.Point, width, height float64) (next wire.Point, hasMore bool) {
	if reached.X > from.X+2*overlap && reached.X <= width-1 {
		return wire.Point{X: reached.X - overlap, Y: from.Y}, true
	}
	return wire.Point{Y: reached.Y - overlap}, reached.Y > from.Y+2*overlap && reached.Y <= height-1
}

func limitFor(request Request, sight wire.Revealed, view wire.View) limit {
	box := sight.Box
	pixelsPerRow := (min(box.Width, maxWidth) + view.Viewport.Width/2) * view.Scale * view.Scale
	limits := []limit{
		{box.Height + max(box.Height, feedScreens*view.Viewport.Height), "the page kept growing, as an endless feed does"},
		{math.Floor(imaging.MaxPixels / pixelsPerRow), fmt.Sprintf("a picture holds %d megapixels", imaging.MaxPixels/1_000_000)},
	}
	if request.Inline {
		room := float64(imaging.MaxSlices * imaging.MaxHeight)
		if sight.Scroller != nil && request.Target == nil {
			room -= math.Ceil(view.Viewport.Height - sight.Seen.Height)
		}
		limits = append(limits, limit{room, "a reply holds no more, but filePath does"})
	}
	least := limit{maxHeight, "that is the most that a picture holds"}
	for _, other := range limits {
		if other.height < least.height {
			least = other
		}
	}
	return least
}

// fits refuses, before the scrolling, a file whose format cannot hold the subject.
func (r Request) fits(box wire.Rect, end limit, scale float64) error {
	if r.Inline {
		return nil
	}
	if !r.Device {
		scale = min(1, scale)
	}
	return r.Encoding.Holds(image.Pt(int(min(box.Width, maxWidth)*scale), int(min(box.Height, end.height)*scale)))
}

// account says what the tiles do not cover, and gives an app that scrolls inside its surroundings.
func (s *sheet) account(sight wire.Revealed, end limit, subject *subject) {
	covered := s.bounds().Size()
	width, height := float64(covered.X)/s.scale, float64(covered.Y)/s.scale
	const slack = 2
	switch {
	case height < sight.Box.Height-slack && height >= end.height-slack:
		s.caveat("It stops at %.0f of %.0f CSS pixels: %s.", height, sight.Box.Height, end.why)
	case width < sight.Box.Width-slack && width >= maxWidth-slack:
		s.caveat("It stops at %.0f of %.0f CSS pixels across, which is the most that a picture holds.", width, sight.Box.Width)
	case height < sight.Box.Height-slack || width < sight.Box.Width-slack:
		s.caveat("Only %.0f×%.0f of its %.0f×%.0f CSS pixels can be scrolled into view.", width, height, sight.Box.Width, sight.Box.Height)
	}
	if sight.Scroller == nil || subject.element != nil {
		return
	}
	scroller := target.Element{Element: *sight.Scroller}
	scroller.Name = ""
	if covered.X > s.tiles[0].crop.Dx() {
		s.caveat("The page scrolls inside %s, both ways, so this is its content alone.", scroller)
		return
	}
	s.surround()
	s.caveat("The page scrolls inside %s, which is shown unrolled.", scroller)
}
