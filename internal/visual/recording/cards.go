package recording

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"
	"runtime"
	"slices"

	"offstage/internal/fault"
	"offstage/internal/imaging"
	"offstage/internal/imaging/pixeldiff"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

const (
	cardWidth      = 640
	regionsPerCard = 3
	// recoded is about what a card's JPEG takes, of a frame's bytes for each pixel.
	recoded = 0.7
	// linesInAll is shared by every layer of every card, and linesPerLayer is the most that one gets.
	linesInAll    = 120
	linesPerLayer = 8
)

func (r *Recording) buildCards(moments []moment, s *eventLog, request Request) error {
	size := moments[len(moments)-1].picture.Size()
	scale := float64(size.X) / cmp.Or(s.page.Width, float64(size.X))
	var ignored []image.Rectangle
	if request.Sensitivity > 0 {
		for _, area := range busyAreas(moments, size.X*size.Y) {
			ignored, r.Restless = append(ignored, area.reach()), append(r.Restless, wire.RectOf(area.box, scale))
		}
	}
	var cuts []cut
	cuts, r.Omitted = choose(moments, ignored, int(request.Sensitivity*float64(size.X*size.Y)), request.MaxCards)
	r.URL, r.Cards, r.Caveats = reply.URL(s.page.URL), make([]Card, len(cuts)), append(r.Caveats, s.gaps...)
	if request.Layers.DOM && s.dropped > 0 {
		r.Caveats = append(r.Caveats, reply.Count(s.dropped, "more DOM change")+" were not noted.")
	}
	if len(s.secrets) > 0 {
		r.Caveats = append(r.Caveats, "Fields for secrets are blacked out.")
	}

	cardPainter := cardPainter{eventLog: s, scale: scale, ignored: ignored, budget: imaging.ReplyBudget().Split(len(cuts))}
	workers := min(runtime.NumCPU(), 4)
	errs, each := make([]error, workers), (len(cuts)+workers-1)/workers
	var painting fault.Group
	for i := range workers {
		painting.Go(func() { errs[i] = cardPainter.paint(r.Cards, cuts, i*each, min(len(cuts), (i+1)*each)) })
	}
	painting.Wait()
	r.assignEvents(s.events(request.Layers), s.zero)
	return cmp.Or(errs...)
}

// cardPainter turns cuts into cards.
type cardPainter struct {
	*eventLog
	scale   float64
	ignored []image.Rectangle
	budget  imaging.Budget
}

// paint makes the cards from one index up to another, holding the pixels of two frames at a time.
func (l cardPainter) paint(cards []Card, cuts []cut, from, to int) error {
	var before *image.RGBA
	for i := max(0, from-1); i < to; i++ {
		pixels, err := cuts[i].picture.Pixels()
		if err != nil {
			return err
		}
		for _, secret := range l.secretsAt(cuts[i].at, l.scale) {
			draw.Draw(pixels, secret, image.Black, image.Point{}, draw.Src)
		}
		if i >= from {
			if cards[i], err = l.card(cuts[i], cuts[max(0, i-1)], before, pixels); err != nil {
				return err
			}
		}
		before = pixels
	}
	return nil
}

func (l cardPainter) card(c, previous cut, before, pixels *image.RGBA) (Card, error) {
	card := Card{AtMs: c.at.Milliseconds(), Events: c.events}
	var change pixeldiff.Diff
	if before != nil {
		change = pixeldiff.Quick(before, pixels, noise, slices.Concat(l.ignored, l.secretsAt(c.at, l.scale), l.secretsAt(previous.at, l.scale))...)
		if card.Change = change.Change(l.scale, regionsPerCard); change.Pixels == 0 {
			return card, nil
		}
	}
	budget, shown := l.budget, []*image.RGBA{pixels}
	if crop := change.Crop(pixels); crop != nil {
		budget, shown = budget.Split(2), append(shown, crop)
	}
	for i, one := range shown {
		// The frame's own bytes tell how far it must shrink, which saves Fit its several tries.
		bytes := float64(c.bytes*one.Rect.Dx()*one.Rect.Dy()) / float64(pixels.Rect.Dx()*pixels.Rect.Dy())
		small := imaging.Shrink(one, min(cardWidth/float64(one.Rect.Dx()), math.Sqrt(float64(budget.Bytes)/(bytes*recoded))))
		fitted, err := budget.Fit(imaging.Of(small), imaging.Encoding{Format: imaging.JPEG, Quality: 70})
		if err != nil {
			return card, err
		}
		if card.images = append(card.images, fitted.Slices[0]); i == 0 {
			card.Scale = l.scale * float64(fitted.Size.X) / float64(pixels.Rect.Dx())
		}
	}
	return card, nil
}

// assignEvents gives each event to the first card that is not before it. Of too many, the severe ones are kept.
func (r *Recording) assignEvents(events []event, zero float64) {
	type place struct {
		card  int
		layer string
	}
	dealt := map[place][]event{}
	for _, e := range events {
		i := slices.IndexFunc(r.Cards, func(card Card) bool { return float64(card.AtMs) >= math.Floor(e.at-zero) })
		if i < 0 {
			i = len(r.Cards) - 1
		}
		dealt[place{i, e.layer}] = append(dealt[place{i, e.layer}], e)
	}
	for at, some := range dealt {
		card := &r.Cards[at.card]
		if card.Lines == nil {
			card.Lines = map[string][]string{}
		}
		card.Lines[at.layer] = summariseEvents(some, max(1, min(linesPerLayer, linesInAll/len(dealt))))
	}
}

// summariseEvents groups repeats, and counts what has no room.
func summariseEvents(events []event, room int) (lines []string) {
	counts := map[string]int{}
	events = slices.DeleteFunc(events, func(e event) bool {
		counts[e.text]++
		return counts[e.text] > 1
	})
	severe := 0
	for _, e := range events {
		if e.isGrave {
			severe++
		}
	}
	left, plain := 0, room-severe
	for _, e := range events {
		if len(lines) == room || !e.isGrave && plain <= 0 {
			left += counts[e.text]
			continue
		}
		if !e.isGrave {
			plain--
		}
		lines = append(lines, e.text+reply.Times(counts[e.text]))
	}
	if left > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more", left))
	}
	return lines
}
