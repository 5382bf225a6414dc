// Package compare judges whether two pictures of a page look the same.
package compare

import (
	"cmp"
	"fmt"
	"image"
	"runtime"
	"slices"
	"strconv"

	"offstage/internal/fault"
	"offstage/internal/files"
	"offstage/internal/imaging"
	"offstage/internal/imaging/annotate"
	"offstage/internal/imaging/pixeldiff"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

const maxRegions = 8

// leniency is how far two colours may be apart, and the share of pixels that may differ unless the caller says.
type leniency struct{ threshold, tolerance float64 }

// Chrome draws the same page the same way, so a lossless pair is held to a shade of grey. JPEG and lossy WebP blur every edge.
var (
	lossless = leniency{threshold: 0.02}
	lossy    = leniency{threshold: 0.15, tolerance: 0.002}
)

// Comparison is a verdict with its grounds.
type Comparison struct {
	Result reply.Verdict `json:"verdict"`
	// Cause is why a comparison is blocked.
	Cause     string           `json:"cause,omitzero"`
	A         *Side            `json:"a,omitzero"`
	B         *Side            `json:"b,omitzero"`
	Pixels    int              `json:"pixels"`
	Total     int              `json:"total"`
	Tolerance float64          `json:"tolerance"`
	Change    pixeldiff.Change `json:"change"`
	Browser   string           `json:"browser,omitzero"`
	Platform  string           `json:"platform"`
	// Overlay is set when anything differs, and Actual is the file with the second picture as it was.
	Overlay *screenshot.Photo `json:"overlay,omitzero"`
	Actual  string            `json:"actual,omitzero"`
	Caveats []string          `json:"caveats,omitzero"`
}

// Blocked is the comparison that could not be made.
func Blocked(cause string) *Comparison {
	return &Comparison{Result: reply.Blocked, Cause: cause, Platform: platform}
}

const platform = runtime.GOOS + "/" + runtime.GOARCH

// Sides compares the sides, and saves the overlay if they differ. A nil tolerance is the default for their formats.
func Sides(a, b *Side, masks []Mask, tolerance *float64, gate *files.Gate) (*Comparison, error) {
	if a.astray != "" && b.astray != "" {
		return Blocked(fmt.Sprintf("%s, and %s, so neither is the page that was meant.", a.astray, b.astray)), nil
	}
	scale, how := cmp.Or(b.scale, a.scale, 1), lossless
	if a.isLossy || b.isLossy {
		how = lossy
	}
	areas, err := areasOf(masks, a, b, scale)
	pixelsA, errA := a.picture.Pixels()
	pixelsB, errB := b.picture.Pixels()
	if err := cmp.Or(err, errA, errB); err != nil {
		return nil, err
	}
	found, overlay, err := pixeldiff.Perceptual(pixelsA, pixelsB, how.threshold, areas)
	if err != nil {
		return nil, err
	}
	if found.Total == 0 {
		return Blocked("the masks cover the whole picture, so nothing is left to compare."), nil
	}
	c := &Comparison{
		Result: reply.Pass, A: a, B: b, Pixels: found.Pixels, Total: found.Total, Tolerance: *cmp.Or(tolerance, &how.tolerance),
		Change: found.Change(scale, maxRegions), Platform: platform, Caveats: slices.Concat(a.caveats, b.caveats),
	}
	if !c.sizesAgree() || found.Share() > c.Tolerance {
		c.Result = reply.Fail
	}
	if found.Pixels == 0 {
		return c, nil
	}
	return c, c.illustrate(&screenshot.Shot{Image: imaging.Of(overlay), Scale: scale}, gate)
}

// areas covers a mask's matches in both sides: what has moved differs in both places.
func (m Mask) areas(a, b *Side, scale float64) (areas []image.Rectangle) {
	boxes := slices.Concat(a.covered[m.Text], b.covered[m.Text])
	if m.Area != nil {
		boxes = []wire.Rect{*m.Area}
	}
	for _, box := range boxes {
		areas = append(areas, box.Pixels(scale))
	}
	return areas
}

// areasOf refuses a mask that covers nothing, since whatever it was meant for is then not known to be left out.
func areasOf(masks []Mask, a, b *Side, scale float64) (all []image.Rectangle, err error) {
	whole := image.Rect(0, 0, max(a.Width, b.Width), max(a.Height, b.Height))
	for _, mask := range masks {
		areas := mask.areas(a, b, scale)
		if len(areas) == 0 {
			return nil, fault.New(fault.NotFound, "the mask %s matches nothing in a page of this comparison. "+
				"Correct it, or give x,y,width,height.", reply.Quote(mask.Text, 100))
		}
		if !slices.ContainsFunc(areas, whole.Overlaps) {
			return nil, fault.New(fault.NotFound, "the mask %s covers no pixel of the picture, which is %d×%d. "+
				"Correct it, leave it out, or pass fullPage.", reply.Quote(mask.Text, 100), whole.Dx(), whole.Dy())
		}
		all = append(all, areas...)
	}
	return all, nil
}

func (c *Comparison) illustrate(overlay *screenshot.Shot, gate *files.Gate) error {
	marks := make([]annotate.Mark, len(c.Change.Regions))
	for i, region := range c.Change.Regions {
		marks[i] = annotate.Mark{Box: region, Label: strconv.Itoa(i + 1)}
	}
	if err := overlay.Mark(marks); err != nil {
		return err
	}
	photo, err := overlay.Show(imaging.Encoding{})
	if c.Overlay = &photo; err != nil || c.Result == reply.Pass {
		return err
	}
	png := imaging.Encoding{Format: imaging.PNG}
	saved, err := overlay.Save(png, gate, gate.Output("compare-overlay.png"))
	if photo.Path = saved.Path; err == nil && c.B.scale > 0 {
		saved, err = (&screenshot.Shot{Image: c.B.picture}).Save(png, gate, gate.Output("compare-b.png"))
		c.Actual = saved.Path
	}
	if err != nil {
		c.Caveats = append(c.Caveats, "The pictures could not be saved: "+fault.From(err).Message)
	}
	return nil
}

func (c *Comparison) sizesAgree() bool { return c.A.Width == c.B.Width && c.A.Height == c.B.Height }

// Text gives the verdict first.
func (c *Comparison) Text() string {
	if c.Result == reply.Blocked {
		return "BLOCKED, which is not a pass: " + c.Cause
	}
	grounds := fmt.Sprintf("%d of %d pixels differ (%s; tolerance %s).", c.Pixels, c.Total, pixeldiff.Percent(c.Change.Share),
		pixeldiff.Percent(c.Tolerance))
	if !c.sizesAgree() {
		grounds = "the sizes differ. Where they overlap, " + grounds
	}
	lines := []string{
		fmt.Sprintf("%s: %s", c.Result, grounds), fmt.Sprint("a: ", c.A), fmt.Sprint("b: ", c.B),
		fmt.Sprintf("In %s on %s.", cmp.Or(c.Browser, "no browser"), c.Platform),
	}
	for i, region := range c.Change.Regions {
		lines = append(lines, fmt.Sprintf("%d. %v", i+1, region))
	}
	if c.Change.More > 0 {
		lines = append(lines, "… and "+reply.Count(c.Change.More, "smaller region"))
	}
	if c.Overlay != nil {
		lines = append(lines, "The overlay is a, faded, with differences in red, ignored anti-aliasing in yellow and masks in blue: "+c.Overlay.Text())
	}
	if c.Actual != "" {
		lines = append(lines, "b is saved to "+c.Actual)
	}
	return reply.Lines(append(lines, c.Caveats...)...)
}

// Images are the overlay's slices.
func (c *Comparison) Images() []reply.Image {
	if c.Overlay == nil {
		return nil
	}
	return c.Overlay.Images()
}

// Verdict is PASS, FAIL or BLOCKED.
func (c *Comparison) Verdict() reply.Verdict { return c.Result }
