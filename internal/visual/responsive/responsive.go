// Package responsive loads a page at several sizes, and shows them side by side.
package responsive

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strconv"
	"sync/atomic"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/imaging/annotate"
	"offstage/internal/page/emulate"
	"offstage/internal/page/scratch"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

const (
	// AtOnce is how many sizes load together.
	AtOnce = 3
	// In CSS pixels.
	gap      = 40
	rowWidth = 2800
)

var (
	table  = color.RGBA{0x50, 0x54, 0x5c, 0xff}
	fine   = annotate.Palette[2]
	spills = annotate.Palette[0]
)

// Size is the page at one size.
type Size struct {
	Viewport string        `json:"viewport"`
	Page     wire.Overflow `json:"page,omitzero"`
	Error    *fault.Error  `json:"error,omitzero"`
	Caveats  []string      `json:"caveats,omitzero"`

	size emulate.Viewport
	shot *screenshot.Shot
	// fitsWithoutBar is set if the overflow went with the scrollbar.
	fitsWithoutBar bool
}

// Survey is every size, and one picture of those that loaded.
type Survey struct {
	Sizes []Size           `json:"sizes"`
	Photo screenshot.Photo `json:"photo"`
}

// Run fails only if every size does.
func Run(ctx context.Context, source *browser.Tab, page scratch.Options, viewports []emulate.Viewport) (*Survey, error) {
	survey := &Survey{Sizes: make([]Size, len(viewports))}
	var loading fault.Group
	var loaded atomic.Int32
	turns := make(chan struct{}, AtOnce)
	for i, viewport := range viewports {
		turns <- struct{}{}
		loading.Go(func() {
			survey.Sizes[i] = load(ctx, source, page, viewport)
			reply.Progress(ctx, int(loaded.Add(1)), len(viewports), "Loaded "+viewport.String())
			<-turns
		})
	}
	loading.Wait()
	shown := slices.DeleteFunc(slices.Clone(survey.Sizes), func(size Size) bool { return size.Error != nil })
	if len(shown) == 0 {
		return nil, survey.Sizes[0].Error
	}
	sheet, err := layOut(shown)
	if err == nil {
		survey.Photo, err = sheet.Show(imaging.Encoding{})
		survey.Photo.Marked = 0
	}
	return survey, err
}

func load(ctx context.Context, source *browser.Tab, page scratch.Options, viewport emulate.Viewport) Size {
	size := Size{Viewport: viewport.String(), size: viewport}
	page.Emulation.Viewport = viewport
	ctx, notes := reply.Collect(ctx)
	size.Error = fault.From(scratch.Run(ctx, source, page, func(ctx context.Context, tab *browser.Tab) (err error) {
		if size.Page, err = wire.FindOverflow.In(ctx, tab, wire.MainFrame, wire.None{}); err != nil {
			return err
		}
		var pins []screenshot.Pin
		for i, culprit := range size.Page.Culprits {
			pins = append(pins, screenshot.Pin{Pin: wire.Pin{Selector: culprit.Selector}, Label: strconv.Itoa(i + 1)})
		}
		size.shot, err = screenshot.Take(ctx, tab, screenshot.Request{Pins: pins})
		if err == nil && size.overflows() && size.Page.Room < float64(viewport.Width) {
			size.fitsWithoutBar, err = fitsWithoutBar(ctx, tab)
		}
		return err
	}))
	size.Caveats = notes()
	return size
}

// fitsWithoutBar measures again, since a box that is as wide as its parent and more overflows with any scrollbar or none.
func fitsWithoutBar(ctx context.Context, tab *browser.Tab) (bool, error) {
	page, err := wire.FindOverflowWithoutBar.In(ctx, tab, wire.MainFrame, wire.None{})
	return !Size{Page: page}.overflows(), err
}

func (s Size) overflows() bool { return s.Page.Width > s.Page.Room+1 }

// layOut puts the sizes in rows, all at one scale, each with its name.
func layOut(sizes []Size) (*screenshot.Shot, error) {
	marks := make([]annotate.Mark, len(sizes))
	var whole wire.Rect
	x, y := float64(gap), float64(gap)
	for i, size := range sizes {
		if x > gap && x+float64(size.size.Width) > rowWidth {
			x, y = gap, whole.Height
		}
		box := wire.Rect{X: x, Y: y, Width: float64(size.size.Width), Height: float64(size.size.Height)}
		if marks[i] = (annotate.Mark{Box: box, Label: size.Viewport, Colour: fine}); size.overflows() {
			marks[i].Label, marks[i].Colour = size.Viewport+" overflows", spills
		}
		x = box.Right() + gap
		whole.Width, whole.Height = max(whole.Width, x), max(whole.Height, box.Bottom()+gap)
	}
	scale := min(1, (imaging.MaxWidth-1)/whole.Width)
	canvas := image.NewRGBA(whole.Pixels(scale))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(table), image.Point{}, draw.Src)
	for i, size := range sizes {
		pixels, err := size.shot.Pixels()
		if err != nil {
			return nil, err
		}
		// A phone zooms out on a wide page, so the picture may span more CSS pixels than the size has.
		small := imaging.Shrink(pixels, scale*float64(size.size.Width)/float64(pixels.Rect.Dx()))
		draw.Draw(canvas, marks[i].Box.Pixels(scale), small, small.Rect.Min, draw.Src)
	}
	sheet := &screenshot.Shot{Image: imaging.Of(canvas), Scale: scale}
	return sheet, sheet.Mark(marks)
}

// Text gives a line for each size, and says once what holds for all.
func (s *Survey) Text() string {
	var lines, common []string
	for _, size := range s.Sizes {
		lines = append(lines, size.lines()...)
		for _, caveat := range size.Caveats {
			switch {
			case slices.ContainsFunc(s.Sizes, func(other Size) bool { return !slices.Contains(other.Caveats, caveat) }):
				lines = append(lines, "  "+caveat)
			case !slices.Contains(common, caveat):
				common = append(common, caveat)
			}
		}
	}
	return reply.Lines(slices.Concat(lines, []string{"Each is a fresh load; their first screens are side by side in " + s.Photo.Text()}, common)...)
}

func (s Size) lines() []string {
	height := fmt.Sprintf("%.0f px tall", s.Page.Height)
	switch {
	case s.Error != nil:
		return []string{fmt.Sprintf("%s: not checked. %v", s.Viewport, s.Error)}
	case !s.overflows():
		return []string{fmt.Sprintf("%s: no horizontal overflow; %s", s.Viewport, height)}
	}
	lines := []string{
		fmt.Sprintf("%s: OVERFLOWS by %.0f px (%.0f px of content in %.0f); %s", s.Viewport, s.Page.Width-s.Page.Room, s.Page.Width,
			s.Page.Room, height),
	}
	for i, culprit := range s.Page.Culprits {
		what := fmt.Sprintf("%s at %v", reply.Quote(culprit.Selector, 200), culprit.Box)
		if culprit.Text {
			what = "the text of " + what
		}
		lines = append(lines, fmt.Sprintf("  %d. %s sticks out by %.0f px", i+1, what, culprit.Beyond))
	}
	if len(lines) == 1 {
		lines = append(lines, "  - no element's box sticks out; look for a ::before, an ::after or a margin")
	}
	if bar := float64(s.size.Width) - s.Page.Room; s.fitsWithoutBar {
		lines = append(lines, fmt.Sprintf("  It would fit without the %.0f px scrollbar, as on a phone. 100vw counts that in.", bar))
	}
	return lines
}

// Images are the picture's slices.
func (s *Survey) Images() []reply.Image { return s.Photo.Images() }
