package compare

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"offstage/internal/imaging"
	"offstage/internal/imaging/pixeldiff"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
)

const (
	beforeWidth = 640
	// redrawNoise is how much the same text or gradient may differ when it is drawn again.
	redrawNoise = 2
)

// Change is a viewport before and after an action.
type Change struct {
	After  screenshot.Photo `json:"after"`
	Change pixeldiff.Change `json:"change"`

	before, crop []reply.Image
}

// Changed compares two pictures of a viewport.
func Changed(before, after *screenshot.Shot) (c Change, err error) {
	was, errBefore := before.Pixels()
	now, errAfter := after.Pixels()
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return c, err
	}
	found := pixeldiff.Quick(was, now, redrawNoise)
	budget := imaging.ReplyBudget()
	if c.Change = found.Change(after.Scale, maxRegions); found.Pixels > 0 {
		budget = budget.Split(2)
		c.before, errBefore = small(was, budget.Split(2))
		if crop := found.Crop(now); crop != nil {
			c.crop, errAfter = small(crop, budget.Split(2))
		}
	}
	c.After, err = after.ShowWithin(budget, imaging.Encoding{})
	return c, cmp.Or(err, errBefore, errAfter)
}

func small(pixels *image.RGBA, budget imaging.Budget) ([]reply.Image, error) {
	fitted, err := budget.Fit(imaging.Of(imaging.Shrink(pixels, beforeWidth/float64(pixels.Rect.Dx()))), imaging.Encoding{})
	return fitted.Slices, err
}

// Text says what changed, and which picture is which.
func (c Change) Text() string {
	if c.Change.Share == 0 {
		return "The viewport looks as it did before. " + c.After.Text()
	}
	order := "before (small), after"
	if c.crop != nil {
		order += ", the change"
	}
	return fmt.Sprintf("Changed %v. Images: %s. After is %s", c.Change, order, c.After.Text())
}

// Images are in the order that Text gives.
func (c Change) Images() []reply.Image {
	return slices.Concat(c.before, c.After.Images(), c.crop)
}
