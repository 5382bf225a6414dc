package screenshot

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"

	"offstage/internal/imaging"
	"offstage/internal/imaging/annotate"
	"offstage/internal/wire"
)

// sheet is a picture in pieces, measured in device pixels. Later tiles lie over earlier ones.
type sheet struct {
	scale   float64
	tiles   []tile
	caveats []string
}

// tile is a part of one screenful, and its place on the sheet.
type tile struct {
	picture *imaging.Image
	crop    image.Rectangle
	at      image.Point
	// controls are measured on the screen, like crop.
	controls []control
	// stretch, if set, is a height to fill with the commonest colour of crop, in place of its pixels.
	stretch int
}

func (t tile) place() image.Rectangle {
	return image.Rectangle{t.at, t.at.Add(image.Pt(t.crop.Dx(), max(t.crop.Dy(), t.stretch)))}
}

func (s *sheet) add(ctx context.Context, c *camera, t tile, request Request) (err error) {
	if request.isMarked() {
		err = promptly(ctx, func(ctx context.Context) (err error) {
			if len(request.Pins) > 0 {
				t.controls, err = pinsInView(ctx, c.tab, c.view, request.Pins)
			} else {
				t.controls, err = controlsInView(ctx, c.tab, c.view)
			}
			return err
		})
	}
	s.tiles = append(s.tiles, t)
	return err
}

func (s *sheet) caveat(format string, args ...any) {
	s.caveats = append(s.caveats, fmt.Sprintf(format, args...))
}

func (s *sheet) bounds() (all image.Rectangle) {
	for _, t := range s.tiles {
		all = all.Union(t.place())
	}
	return all
}

// surround puts the rest of the screen around what an inner element scrolls, as if the window were tall enough for
// all of it: what is above and beside it from the first screenful, and what is below it from the last.
func (s *sheet) surround() {
	first, last, content := s.tiles[0], s.tiles[len(s.tiles)-1], s.bounds()
	port, screen := first.crop, first.picture.Size()
	for i := range s.tiles {
		s.tiles[i].at = s.tiles[i].at.Sub(content.Min).Add(port.Min)
	}
	head, foot := first, last
	head.crop, head.at = image.Rect(0, 0, screen.X, port.Max.Y), image.Point{}
	foot.crop, foot.at = image.Rect(0, port.Max.Y, screen.X, screen.Y), image.Pt(0, port.Min.Y+content.Dy())
	around := []tile{head, foot}
	for _, side := range [][2]int{{0, port.Min.X}, {port.Max.X, screen.X}} {
		edge := image.Rect(side[0], port.Max.Y-1, side[1], port.Max.Y)
		if gap := content.Dy() - port.Dy(); gap > 0 && !edge.Empty() {
			around = append(around, tile{picture: first.picture, crop: edge, at: image.Pt(side[0], port.Max.Y), stretch: gap})
		}
	}
	s.tiles = append(around, s.tiles...)
}

// develop joins the tiles, scales them as asked and draws the labels.
func (s *sheet) develop(request Request) (*Shot, error) {
	picture, err := s.join()
	if err != nil {
		return nil, err
	}
	shot := &Shot{Image: picture, Scale: s.scale, Caveats: s.caveats}
	if !request.Device {
		err = shot.shrink(1 / s.scale)
	}
	if err == nil && request.isMarked() {
		err = shot.Mark(s.marks())
	}
	return shot, err
}

func (s *sheet) join() (*imaging.Image, error) {
	if only := s.tiles[0]; len(s.tiles) == 1 && only.crop.Size() == only.picture.Size() {
		return only.picture, nil
	}
	bounds := s.bounds()
	canvas := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	for _, t := range s.tiles {
		pixels, err := t.picture.Pixels()
		if err != nil {
			return nil, err
		}
		var source image.Image = pixels
		if t.stretch > 0 {
			source = image.NewUniform(commonest(pixels, t.crop))
		}
		draw.Draw(canvas, t.place().Sub(bounds.Min), source, t.crop.Min, draw.Src)
	}
	return imaging.Of(canvas), nil
}

// marks gives each control one box, of all its parts that the tiles show.
func (s *sheet) marks() []annotate.Mark {
	corner := s.bounds().Min
	var refs []string
	boxes := map[string]image.Rectangle{}
	for _, t := range s.tiles {
		for _, c := range t.controls {
			part := c.box.Intersect(t.crop)
			if part.Empty() {
				continue
			}
			if _, isKnown := boxes[c.ref]; !isKnown {
				refs = append(refs, c.ref)
			}
			boxes[c.ref] = boxes[c.ref].Union(part.Sub(t.crop.Min).Add(t.at).Sub(corner))
		}
	}
	marks := make([]annotate.Mark, len(refs))
	for i, ref := range refs {
		box := boxes[ref]
		css := func(pixels int) float64 { return float64(pixels) / s.scale }
		marks[i] = annotate.Mark{Label: ref, Box: wire.Rect{X: css(box.Min.X), Y: css(box.Min.Y), Width: css(box.Dx()), Height: css(box.Dy())}}
	}
	return marks
}

func commonest(pixels *image.RGBA, row image.Rectangle) (best color.RGBA) {
	counts := map[color.RGBA]int{}
	for x := row.Min.X; x < row.Max.X; x++ {
		colour := pixels.RGBAAt(x, row.Min.Y)
		if counts[colour]++; counts[colour] > counts[best] {
			best = colour
		}
	}
	return best
}
