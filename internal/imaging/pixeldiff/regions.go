package pixeldiff

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"offstage/internal/wire"
)

// cell is the side of the squares in which differences are gathered. Those in squares that touch are one region.
const cell = 16

// Region is differing pixels that lie close together.
type Region struct {
	// Box fits them exactly.
	Box    image.Rectangle
	Pixels int
}

// Area is the size of the box.
func (r Region) Area() int { return r.Box.Dx() * r.Box.Dy() }

type grid struct {
	columns, rows int
	cells         []Region
}

func newGrid(size image.Point) *grid {
	columns, rows := (size.X+cell-1)/cell, (size.Y+cell-1)/cell
	return &grid{columns, rows, make([]Region, columns*rows)}
}

func (g *grid) add(x, y int) {
	at := &g.cells[y/cell*g.columns+x/cell]
	at.Box, at.Pixels = at.Box.Union(image.Rect(x, y, x+1, y+1)), at.Pixels+1
}

// diff empties the grid.
func (g *grid) diff(total int) Diff {
	found := Diff{Total: total}
	for i := range g.cells {
		if g.cells[i].Pixels > 0 {
			region := g.flood(i)
			found.Pixels, found.Regions = found.Pixels+region.Pixels, append(found.Regions, region)
		}
	}
	slices.SortStableFunc(found.Regions, func(a, b Region) int { return b.Area() - a.Area() })
	return found
}

// flood takes out the cells that are connected to the first.
func (g *grid) flood(first int) (region Region) {
	for waiting := []int{first}; len(waiting) > 0; {
		i := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if g.cells[i].Pixels == 0 {
			continue
		}
		region = Region{region.Box.Union(g.cells[i].Box), region.Pixels + g.cells[i].Pixels}
		g.cells[i] = Region{}
		for y := max(0, i/g.columns-1); y <= min(g.rows-1, i/g.columns+1); y++ {
			for x := max(0, i%g.columns-1); x <= min(g.columns-1, i%g.columns+1); x++ {
				waiting = append(waiting, y*g.columns+x)
			}
		}
	}
	return region
}

// Change is a Diff as a reply gives it, in CSS pixels.
type Change struct {
	Share   float64     `json:"share"`
	Regions []wire.Rect `json:"regions,omitzero"`
	// More counts the smaller regions that are not listed.
	More int `json:"more,omitzero"`
}

// Change lists the largest regions of pictures that have scale pixels to a CSS pixel.
func (d Diff) Change(scale float64, most int) Change {
	change := Change{Share: d.Share(), More: max(0, len(d.Regions)-most)}
	for _, region := range d.Regions[:len(d.Regions)-change.More] {
		change.Regions = append(change.Regions, wire.RectOf(region.Box, scale))
	}
	return change
}

// String reads "1.2% at 40,80 300×20".
func (c Change) String() string {
	places := make([]string, len(c.Regions))
	for i, region := range c.Regions {
		places[i] = region.String()
	}
	text := Percent(c.Share) + " at " + strings.Join(places, "; ")
	if c.More > 0 {
		text += fmt.Sprintf(" and %d smaller", c.More)
	}
	return text
}

// Percent never rounds a share that is not zero to nothing.
func Percent(share float64) string {
	if share > 0 && share < 0.0001 {
		return "under 0.01%"
	}
	return fmt.Sprintf("%v%%", math.Round(share*10_000)/100)
}

// Crop cuts the changed part out of a picture, with a margin. It returns nil if that would be nothing, or most of it.
func (d Diff) Crop(picture *image.RGBA) *image.RGBA {
	area := d.Bounds().Inset(-cell).Add(picture.Rect.Min).Intersect(picture.Rect)
	if d.Pixels == 0 || 2*area.Dx()*area.Dy() > picture.Rect.Dx()*picture.Rect.Dy() {
		return nil
	}
	return picture.SubImage(area).(*image.RGBA)
}
