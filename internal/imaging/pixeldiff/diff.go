// Package pixeldiff finds where two pictures differ. Of pictures that differ in size, it compares the top left parts that
// both have.
package pixeldiff

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/orisano/pixelmatch"
)

// Colours of an overlay.
var (
	differing = color.RGBA{0xff, 0x00, 0x00, 0xff}
	masked    = color.RGBA{0xc8, 0xdc, 0xff, 0xff}
)

// Diff is what differs.
type Diff struct {
	// Pixels differ, of Total that were compared.
	Pixels, Total int
	// Regions hold every one of them, largest first.
	Regions []Region
}

// Share is the part of the compared pixels that differ.
func (d Diff) Share() float64 { return float64(d.Pixels) / float64(max(1, d.Total)) }

// Bounds holds all the regions.
func (d Diff) Bounds() (bounds image.Rectangle) {
	for _, region := range d.Regions {
		bounds = bounds.Union(region.Box)
	}
	return bounds
}

// Quick counts the pixels of which some channel differs by more than noise. It leaves out the ignored areas.
//
//go:norace
func Quick(a, b *image.RGBA, noise int, ignored ...image.Rectangle) Diff {
	shared := overlap(a, b)
	found := newGrid(shared.Max)
	for y := range shared.Dy() {
		rowA, rowB := row(a, y, shared.Dx()), row(b, y, shared.Dx())
		if bytes.Equal(rowA, rowB) {
			continue
		}
		for x := range shared.Dx() {
			p, q := rowA[4*x:][:3], rowB[4*x:][:3]
			if max(apart(p[0], q[0]), apart(p[1], q[1]), apart(p[2], q[2])) > noise && !slices.ContainsFunc(ignored, image.Pt(x, y).In) {
				found.add(x, y)
			}
		}
	}
	return found.diff(shared.Dx() * shared.Dy())
}

// Perceptual counts the pixels whose colours are further apart than threshold, from 0 to 1, unless they are masked or
// only smooth an edge. The overlay is a, faded, with those pixels in red.
func Perceptual(a, b *image.RGBA, threshold float64, masks []image.Rectangle) (found Diff, overlay *image.RGBA, err error) {
	shared := overlap(a, b)
	a, b = flattened(a, shared, masks), flattened(b, shared, masks)
	var drawn image.Image
	// The library draws nothing for equal pictures.
	overlay = a
	_, err = pixelmatch.MatchPixel(a, b,
		pixelmatch.Threshold(threshold), pixelmatch.Alpha(0.3), pixelmatch.DiffColor(differing), pixelmatch.WriteTo(&drawn))
	if err != nil {
		return found, nil, err
	}
	cells, total := newGrid(shared.Max), shared.Dx()*shared.Dy()
	if pixels, ok := drawn.(*image.RGBA); ok {
		overlay = pixels
		for y := range shared.Dy() {
			for x := range shared.Dx() {
				if overlay.RGBAAt(x, y) == differing {
					cells.add(x, y)
				}
			}
		}
	}
	return cells.diff(total - paint(overlay, masks)), overlay, nil
}

// flattened is the area on white, with its masks blanked.
func flattened(picture *image.RGBA, area image.Rectangle, masks []image.Rectangle) *image.RGBA {
	flat := image.NewRGBA(area)
	draw.Draw(flat, area, image.White, image.Point{}, draw.Src)
	draw.Draw(flat, area, picture, picture.Rect.Min, draw.Over)
	for _, mask := range masks {
		draw.Draw(flat, mask, image.White, image.Point{}, draw.Src)
	}
	return flat
}

// paint colours the masks, and returns how many pixels they cover together.
func paint(overlay *image.RGBA, masks []image.Rectangle) (area int) {
	for i, mask := range masks {
		mask = mask.Intersect(overlay.Rect)
		draw.Draw(overlay, mask, image.NewUniform(masked), image.Point{}, draw.Src)
		earlier := slices.DeleteFunc(slices.Clone(masks[:i]), func(other image.Rectangle) bool { return !other.Overlaps(mask) })
		for y := mask.Min.Y; y < mask.Max.Y; y++ {
			for x := mask.Min.X; x < mask.Max.X; x++ {
				if !slices.ContainsFunc(earlier, image.Pt(x, y).In) {
					area++
				}
			}
		}
	}
	return area
}

func overlap(a, b *image.RGBA) image.Rectangle {
	return image.Rect(0, 0, min(a.Rect.Dx(), b.Rect.Dx()), min(a.Rect.Dy(), b.Rect.Dy()))
}

func row(picture *image.RGBA, y, width int) []byte { return picture.Pix[y*picture.Stride:][:4*width] }

func apart(a, b uint8) int { return int(max(a, b) - min(a, b)) }
