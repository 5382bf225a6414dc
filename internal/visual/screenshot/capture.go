// Package screenshot captures a tab: never another tab, and never an old frame of this one.
//
// All that Chrome is ever asked for is the viewport. A region is cut from it, and whatever does not fit in it is
// scrolled through it and stitched, so the page keeps its size and loads what a reader would have it load.
package screenshot

import (
	"context"
	"fmt"
	"image"
	"math"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/imaging/annotate"
	"offstage/internal/page/emulate"
	"offstage/internal/page/target"
	"offstage/internal/wire"
)

// Request is what to capture. The zero value is the viewport.
type Request struct {
	// Target is an element. With FullPage it is all that the element scrolls.
	Target   *target.Element
	FullPage bool
	// Region is a part of the viewport.
	Region *wire.Rect
	// Labels marks each control with its ref.
	Labels bool
	// Pins are marked instead, if there are any.
	Pins []Pin
	// Device keeps every device pixel. Otherwise the picture has at most one pixel to a CSS pixel.
	Device bool
	// Inline stops where a reply would have no more room.
	Inline bool
	// Encoding is what the picture will become, so that Chrome can make it that at once.
	Encoding imaging.Encoding
}

// Shot is a picture, and how it maps to the page.
type Shot struct {
	*imaging.Image
	// Scale is pixels of the picture to a CSS pixel.
	Scale float64
	// Marked counts the marks drawn on it.
	Marked int
	// Caveats say what the picture lacks, a sentence each.
	Caveats []string
}

// Take captures the tab, and leaves it scrolled as it was.
func Take(ctx context.Context, tab *browser.Tab, request Request) (*Shot, error) {
	c := &camera{tab: tab, why: browser.Draw}
	var s *sheet
	err := c.attempt(ctx, func() (err error) {
		// A phone's scrollbars lie over the page for a moment after it loads or scrolls, so two pictures of it would differ.
		if emulate.Of(tab).IsMobile() {
			defer restore(ctx, tab, wire.MainFrame)
			if _, err := wire.HideScrollbars.In(ctx, tab, wire.MainFrame, wire.None{}); err != nil {
				return err
			}
		}
		if request.Target != nil || request.FullPage {
			s, err = stitch(ctx, c, request)
		} else {
			s, err = screenful(ctx, c, request)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if c.unfinished != "" {
		s.caveat("The page was still waiting for %s, so some of it may be missing.", c.unfinished)
	}
	return s.develop(request)
}

func screenful(ctx context.Context, c *camera, request Request) (*sheet, error) {
	picture, err := c.shoot(ctx, request.direct(c.view))
	if err != nil {
		return nil, err
	}
	s := &sheet{scale: c.view.Scale}
	whole := tile{picture: picture, crop: image.Rectangle{Max: picture.Size()}}
	if request.Region != nil {
		if whole.crop, err = s.region(*request.Region, c.view, whole.crop); err != nil {
			return nil, err
		}
	}
	return s, s.add(ctx, c, whole, request)
}

func (r Request) isMarked() bool { return r.Labels || len(r.Pins) > 0 }

// direct is the encoding to ask Chrome for: the final one, unless Go must work on the pixels first.
func (r Request) direct(view wire.View) imaging.Encoding {
	if r.Target != nil || r.Region != nil || r.isMarked() || !r.Device && view.Scale > 1 {
		return imaging.Encoding{Format: imaging.PNG}
	}
	return r.Encoding
}

// region returns the part of the screen that a rectangle of the viewport covers.
func (s *sheet) region(region wire.Rect, view wire.View, screen image.Rectangle) (image.Rectangle, error) {
	wanted := onScreen(region, view)
	crop := wanted.Intersect(screen)
	viewport := fmt.Sprintf("the viewport, which is %v×%v", view.Viewport.Width, view.Viewport.Height)
	if crop.Empty() {
		return crop, fault.New(fault.BadArgs, "region %v,%v,%v,%v holds no pixel of %s. Scroll first, or use target or fullPage.",
			region.X, region.Y, region.Width, region.Height, viewport)
	}
	if crop != wanted {
		s.caveat("The region was cut to %s.", viewport)
	}
	return crop, nil
}

// onScreen gives the device pixels in which a box of the viewport is drawn. Chrome rounds each edge by itself, half
// up, from a layout in 64ths of a pixel.
func onScreen(box wire.Rect, view wire.View) image.Rectangle {
	edge := func(at float64) int { return int(math.Floor(at*view.Scale + 0.5 + 1.0/128)) }
	x, y := box.X-view.Corner.X, box.Y-view.Corner.Y
	return image.Rect(edge(x), edge(y), edge(x+box.Width), edge(y+box.Height))
}

// Mark draws on the picture. The boxes are in CSS pixels from its top left corner.
func (s *Shot) Mark(marks []annotate.Mark) error {
	pixels, err := s.Pixels()
	if err != nil {
		return err
	}
	drawn, err := annotate.Draw(pixels, marks, s.Scale)
	s.Image, s.Marked = imaging.Of(pixels), s.Marked+drawn
	return err
}

func (s *Shot) shrink(factor float64) error {
	if factor >= 1 {
		return nil
	}
	pixels, err := s.Pixels()
	if err == nil {
		s.Image, s.Scale = imaging.Of(imaging.Shrink(pixels, factor)), s.Scale*factor
	}
	return err
}
