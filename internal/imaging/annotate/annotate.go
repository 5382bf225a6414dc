// Package annotate draws labelled boxes on a picture. Nothing is ever drawn into the page itself.
package annotate

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"offstage/internal/wire"
)

// In CSS pixels.
const (
	stroke   = 2
	textSize = 12
	padding  = 2
)

// Palette is what marks are drawn in, by turns, so that a label can be matched to its box among close neighbours.
// White text has a contrast of at least 4.5 on each.
var Palette = []color.RGBA{
	{0xd0, 0x10, 0x50, 0xff}, {0x10, 0x58, 0xd8, 0xff}, {0x08, 0x78, 0x38, 0xff},
	{0x88, 0x28, 0xc8, 0xff}, {0xb0, 0x48, 0x00, 0xff}, {0x00, 0x70, 0x80, 0xff},
}

var typeface = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(gobold.TTF) })

// Mark is a box in CSS pixels, measured from the picture's top left corner.
type Mark struct {
	Box   wire.Rect
	Label string
	// Colour defaults to the next of the Palette.
	Colour color.RGBA
}

// Draw draws the marks on a canvas that has scale pixels to a CSS pixel, and returns how many lay within it. Labels
// keep a readable size on a canvas that was shrunk.
func Draw(canvas *image.RGBA, marks []Mark, scale float64) (drawn int, err error) {
	parsed, err := typeface()
	if err != nil {
		return 0, err
	}
	weight := max(1, scale)
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: textSize * weight, DPI: 72, Hinting: font.HintingFull})
	if err != nil {
		return 0, err
	}
	defer face.Close()

	var boxes []image.Rectangle
	var shown []Mark
	for _, mark := range marks {
		box := pixelsOf(mark.Box, scale).Add(canvas.Rect.Min)
		if !box.Overlaps(canvas.Rect) {
			continue
		}
		// The outline goes around the box, where it hides none of a link's letters.
		box = box.Inset(-round(stroke * weight)).Intersect(canvas.Rect)
		if mark.Colour.A == 0 {
			mark.Colour = Palette[len(shown)%len(Palette)]
		}
		outline(canvas, box, round(stroke*weight), mark.Colour)
		boxes, shown = append(boxes, box), append(shown, mark)
	}
	// Labels go on after every outline, so that none is struck through.
	var labels []image.Rectangle
	pad, ascent := round(padding*weight), face.Metrics().CapHeight.Ceil()
	for i, mark := range shown {
		if mark.Label == "" {
			continue
		}
		size := image.Pt(font.MeasureString(face, mark.Label).Ceil()+2*pad, ascent+2*pad)
		label := place(size, boxes[i], canvas.Rect, labels, boxes)
		labels = append(labels, label)
		fill(canvas, label, mark.Colour)
		pen := font.Drawer{Dst: canvas, Src: image.White, Face: face, Dot: fixed.P(label.Min.X+pad, label.Min.Y+pad+ascent)}
		pen.DrawString(mark.Label)
	}
	return len(shown), nil
}

// place puts a label against its box where it hides least: of other labels above all, then of any box.
func place(size image.Point, box, bounds image.Rectangle, labels, boxes []image.Rectangle) (best image.Rectangle) {
	corners := []image.Point{
		{box.Min.X, box.Min.Y - size.Y}, {box.Max.X - size.X, box.Min.Y - size.Y},
		{box.Min.X - size.X, box.Min.Y}, {box.Max.X, box.Min.Y},
		{box.Min.X, box.Max.Y}, {box.Max.X - size.X, box.Max.Y},
		{box.Max.X - size.X, box.Min.Y}, box.Min,
	}
	least := math.MaxInt
	for _, corner := range corners {
		corner.X = max(bounds.Min.X, min(corner.X, bounds.Max.X-size.X))
		corner.Y = max(bounds.Min.Y, min(corner.Y, bounds.Max.Y-size.Y))
		label := image.Rectangle{corner, corner.Add(size)}
		if cost := 100*hidden(label, labels) + hidden(label, boxes); cost < least {
			best, least = label, cost
		}
		if least == 0 {
			break
		}
	}
	return best
}

func hidden(label image.Rectangle, others []image.Rectangle) (area int) {
	for _, other := range others {
		shared := label.Intersect(other)
		area += shared.Dx() * shared.Dy()
	}
	return area
}

func outline(canvas *image.RGBA, box image.Rectangle, width int, colour color.RGBA) {
	inner := box.Inset(width)
	fill(canvas, image.Rect(box.Min.X, box.Min.Y, box.Max.X, inner.Min.Y), colour)
	fill(canvas, image.Rect(box.Min.X, inner.Max.Y, box.Max.X, box.Max.Y), colour)
	fill(canvas, image.Rect(box.Min.X, box.Min.Y, inner.Min.X, box.Max.Y), colour)
	fill(canvas, image.Rect(inner.Max.X, box.Min.Y, box.Max.X, box.Max.Y), colour)
}

func fill(canvas *image.RGBA, area image.Rectangle, colour color.RGBA) {
	draw.Draw(canvas, area, image.NewUniform(colour), image.Point{}, draw.Src)
}

func pixelsOf(box wire.Rect, scale float64) image.Rectangle {
	return image.Rect(round(box.X*scale), round(box.Y*scale), round((box.X+box.Width)*scale), round((box.Y+box.Height)*scale))
}

func round(value float64) int { return int(math.Round(value)) }
