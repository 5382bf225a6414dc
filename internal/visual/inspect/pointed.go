package inspect

import (
	"context"
	"fmt"
	"strconv"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/page/framework"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

const maxNote = 2000

// Pointing is what the person pointed at, and what they said of it.
type Pointing struct {
	Picks []Pick            `json:"picks"`
	Note  string            `json:"note,omitzero"`
	Photo *screenshot.Photo `json:"photo,omitzero"`
}

// Pick is one of the elements.
type Pick struct {
	Ref     string          `json:"ref"`
	Element string          `json:"element"`
	Owner   framework.Owner `json:"owner,omitzero"`
}

// Pointed adds each element's component and source line, and a crop on which they are numbered.
func Pointed(ctx context.Context, tab *browser.Tab, pointed wire.Pointed) *Pointing {
	pointing := &Pointing{Note: pointed.Note}
	var pins []screenshot.Pin
	for i, picked := range pointed.Elements {
		element := target.Element{Element: picked}
		owner, _ := framework.OwnerOf(ctx, tab, element) // An element in a closed shadow root has none that can be found.
		pointing.Picks = append(pointing.Picks, Pick{Ref: target.Ref(wire.MainFrame, picked.Ref), Element: element.String(), Owner: owner})
		pins = append(pins, screenshot.Pin{Pin: wire.Pin{Ref: picked.Ref}, Label: strconv.Itoa(i + 1)})
	}
	if len(pins) == 0 {
		return pointing
	}
	if photo, err := crop(ctx, tab, pins, pointed.Around); err != nil {
		reply.Note(ctx, "There is no picture: %s", fault.From(err).Message)
	} else {
		pointing.Photo = &photo
	}
	return pointing
}

func crop(ctx context.Context, tab *browser.Tab, pins []screenshot.Pin, around *wire.Rect) (screenshot.Photo, error) {
	if around == nil {
		return screenshot.ShowPins(ctx, tab, pins, imaging.Encoding{})
	}
	shot, err := screenshot.Take(ctx, tab, screenshot.Request{Region: around, Pins: pins, Inline: true})
	if err != nil {
		return screenshot.Photo{}, err
	}
	return shot.Show(imaging.Encoding{})
}

// Text numbers the elements as the picture does.
func (p *Pointing) Text() string {
	lines := []string{"The person pointed at " + reply.Count(len(p.Picks), "element") + "."}
	if p.Note != "" {
		lines = append(lines, "Their note: "+reply.Quote(p.Note, maxNote))
	}
	for i, pick := range p.Picks {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, pick.Element))
		if owner := pick.Owner.String(); owner != "" {
			lines = append(lines, "   component: "+owner)
		}
	}
	if p.Photo != nil {
		lines = append(lines, "Numbered in the picture: "+p.Photo.Text())
	}
	return reply.Lines(lines...)
}

// Images are the picture's slices.
func (p *Pointing) Images() []reply.Image {
	if p.Photo == nil {
		return nil
	}
	return p.Photo.Images()
}
