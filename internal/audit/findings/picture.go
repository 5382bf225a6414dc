package findings

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

const maxMarks = 50

// AddScreenshot numbers the listed elements on a picture of the tab, if there are any. A ref that has gone stale, as
// after a reload, gives way to its selector. A picture that cannot be had costs the audit nothing but a note.
func (r *Result) AddScreenshot(ctx context.Context, tab *browser.Tab) {
	pins, unmarked := r.number()
	if len(pins) == 0 {
		return
	}
	photo, err := screenshot.ShowPins(ctx, tab, pins, imaging.Encoding{Format: imaging.JPEG})
	if err != nil {
		r.unnumber()
		r.Note("There is no picture: %s", fault.From(err).Message)
		return
	}
	if unmarked += len(pins) - photo.Marked; unmarked > 0 {
		photo.Caveats = append(photo.Caveats, fmt.Sprintf("Not marked: %s, hidden, out of the picture or past the first %d.",
			reply.Count(unmarked, "element"), maxMarks))
	}
	r.Picture = &photo
}

// number gives an element one number, however many rules it breaks.
func (r *Result) number() (pins []screenshot.Pin, unmarked int) {
	for _, e := range r.page.Items {
		listed := e.listed()
		for i, instance := range listed {
			element := instance.Element
			isElsewhere := len(instance.Pages) > 0 && instance.Pages[0] != r.URL
			if isElsewhere || element == nil || element.Selector == "" || element.Selector == "html" || element.Box.Width*element.Box.Height == 0 {
				continue
			}
			at := slices.IndexFunc(pins, func(pin screenshot.Pin) bool { return pin.Frame == element.frame && pin.Selector == element.Selector })
			if at < 0 && len(pins) == maxMarks {
				unmarked++
				continue
			}
			if at < 0 {
				at = len(pins)
				pins = append(pins, screenshot.Pin{
					Pin: wire.Pin{Ref: element.ref, Selector: element.Selector}, Frame: element.frame, Label: strconv.Itoa(at + 1),
				})
			}
			listed[i].Mark = at + 1
		}
	}
	return pins, unmarked
}

func (r *Result) unnumber() {
	for _, e := range r.page.Items {
		for i := range e.Instances {
			e.Instances[i].Mark = 0
		}
	}
}

// Images are the picture's slices, then the exhibits.
func (r *Result) Images() []reply.Image {
	if r.Picture == nil {
		return r.Exhibits
	}
	return slices.Concat(r.Picture.Images(), r.Exhibits)
}
