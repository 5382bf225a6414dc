// Package inspect measures how elements are built and drawn.
package inspect

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"offstage/internal/browser"
	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/page/framework"
	"offstage/internal/page/sources"
	"offstage/internal/page/target"
	"offstage/internal/reply"
	"offstage/internal/visual/screenshot"
	"offstage/internal/wire"
)

// Item is one target.
type Item struct {
	Target string `json:"target"`
	// Element is the first that matches, of Matches.
	Element  string          `json:"element,omitzero"`
	Matches  int             `json:"matches,omitzero"`
	Measured wire.Measured   `json:"measured,omitzero"`
	Contrast *Contrast       `json:"contrast,omitzero"`
	Owner    framework.Owner `json:"owner,omitzero"`
	Error    *fault.Error    `json:"error,omitzero"`

	element target.Element
}

// Inspection is the targets in order, and a picture on which they are numbered.
type Inspection struct {
	Items []Item            `json:"items"`
	Photo *screenshot.Photo `json:"photo,omitzero"`
}

// Targets measures each target. One that fails is told in its place, and the call fails only if all do. Without
// withRefs, as for a scratch tab, elements are named without their refs.
func Targets(ctx context.Context, tab *browser.Tab, targets []target.Target, styles []string, withRefs bool) (*Inspection, error) {
	inspection := &Inspection{Items: make([]Item, len(targets))}
	var pins []screenshot.Pin
	for i, t := range targets {
		item := &inspection.Items[i]
		if item.Error = fault.From(item.find(ctx, tab, t)); item.Error == nil && !item.element.Hidden {
			pins = append(pins, screenshot.Pin{Pin: wire.Pin{Ref: item.element.Ref}, Frame: item.element.Frame, Label: strconv.Itoa(i + 1)})
		}
	}
	// The picture comes first, since waking a hidden tab may move things.
	if len(pins) > 0 {
		photo, err := screenshot.ShowPins(ctx, tab, pins, imaging.Encoding{})
		if inspection.Photo = &photo; err != nil {
			inspection.Photo = nil
			reply.Note(ctx, "There is no picture: %s", fault.From(err).Message)
		}
	}
	measured := 0
	for i := range inspection.Items {
		item := &inspection.Items[i]
		if item.Error == nil {
			item.Error = fault.From(item.measure(ctx, tab, styles, withRefs))
		}
		if item.Error == nil {
			measured++
		}
	}
	if measured == 0 {
		return nil, inspection.Items[0].Error
	}
	return inspection, nil
}

func (i *Item) find(ctx context.Context, tab *browser.Tab, t target.Target) error {
	i.Target = t.String()
	matches, err := t.Find(ctx, tab)
	if err != nil {
		return err
	}
	if matches.Total == 0 {
		return fault.New(fault.NotFound, "nothing matches %s. Look with browser_find, or give waitFor.", t)
	}
	i.element, i.Matches = matches.Elements[0], matches.Total
	return nil
}

func (i *Item) measure(ctx context.Context, tab *browser.Tab, styles []string, withRefs bool) (err error) {
	if i.Measured, err = wire.Measure.In(ctx, tab, i.element.Frame, wire.Measuring{Ref: i.element.Ref, Styles: styles}); err != nil {
		return err
	}
	if text := i.Measured.Lettering; text != nil && i.Measured.Hidden == "" {
		i.Contrast = new(contrastOf(*text, i.Measured.Backdrop))
	}
	locateRules(ctx, tab, i.element.Frame, i.Measured.Styles)
	i.Owner, _ = framework.OwnerOf(ctx, tab, i.element) // An element in a closed shadow root has none that can be found.
	for _, other := range []*wire.Element{&i.element.Element, i.Measured.ClippedBy, i.Measured.CoveredBy} {
		if other != nil && !withRefs {
			other.Ref = 0
		}
	}
	i.Element = i.element.String()
	return nil
}

// locateRules gives each declaration its file and line.
func locateRules(ctx context.Context, tab *browser.Tab, frame int, styles []wire.Style) {
	var declarations []*wire.Source
	var places []wire.CodePlace
	for _, style := range styles {
		for i, source := range style.Sources {
			if source.Place != nil {
				declarations, places = append(declarations, &style.Sources[i]), append(places, *source.Place)
			}
		}
	}
	for i, location := range sources.Locate(ctx, tab, frame, places) {
		declarations[i].Place, declarations[i].Location = nil, &location
	}
}

// Text gives a block for each target.
func (in *Inspection) Text() string {
	var blocks []string
	for number, item := range in.Items {
		blocks = append(blocks, fmt.Sprintf("%d. %s", number+1, strings.Join(item.lines(), "\n   ")))
	}
	if in.Photo != nil {
		blocks = append(blocks, "Numbered in the picture: "+in.Photo.Text())
	}
	return reply.Lines(blocks...)
}

// Images are the picture's slices.
func (in *Inspection) Images() []reply.Image {
	if in.Photo == nil {
		return nil
	}
	return in.Photo.Images()
}
