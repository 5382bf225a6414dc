package recording

import (
	"fmt"
	"strings"

	"offstage/internal/fault"
	"offstage/internal/imaging/pixeldiff"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// Recording is the cards that tell what a tab showed.
type Recording struct {
	URL string `json:"url"`
	Ms  int64  `json:"ms"`
	// Frames counts those that were judged, and Omitted the changes for which there was no card.
	Frames  int    `json:"frames"`
	Omitted int    `json:"omitted,omitzero"`
	Cards   []Card `json:"cards"`
	// Restless areas earn no card, and are left out of every region.
	Restless []wire.Rect `json:"restless,omitzero"`
	// Steps counts those that succeeded.
	Steps   int          `json:"steps,omitzero"`
	Failure *fault.Error `json:"failure,omitzero"`
	// Judged is set if a step, such as a comparison, answered FAIL or BLOCKED.
	Judged  reply.Verdict `json:"judged,omitzero"`
	Caveats []string      `json:"caveats,omitzero"`
}

// Card is one frame, and what led to it since the card before.
type Card struct {
	AtMs   int64            `json:"atMs"`
	Events []string         `json:"events,omitzero"`
	Change pixeldiff.Change `json:"change"`
	// Lines are by layer.
	Lines map[string][]string `json:"lines,omitzero"`
	// Scale is pixels of its picture to a CSS pixel, and 0 for a card that needs none, as nothing changed.
	Scale float64 `json:"scale,omitzero"`

	images []reply.Image
}

// Text gives the steps' outcome and the summary, then each card with the numbers of its pictures.
func (r *Recording) Text() string {
	var outcome string
	switch {
	case r.Failure != nil:
		outcome = fmt.Sprintf("The steps ended after %d: %v The recording went on.", r.Steps, r.Failure)
	case r.Judged != "":
		outcome = fmt.Sprintf("%s done, with the verdict %s.", reply.Count(r.Steps, "step"), r.Judged)
	case r.Steps > 0:
		outcome = reply.Count(r.Steps, "step") + " done."
	}
	lines := []string{
		outcome,
		fmt.Sprintf("%s from %s in %d ms, ending at %s", reply.Count(len(r.Cards), "card"), reply.Count(r.Frames, "frame"), r.Ms, r.URL),
	}
	for _, area := range r.Restless {
		lines = append(lines, fmt.Sprintf("Left out, as it never stops changing: %v. Sensitivity 0 keeps it.", area))
	}
	if r.Omitted > 0 {
		lines = append(lines, fmt.Sprintf("%d more had no room; raise maxFrames, or record less.", r.Omitted))
	}
	shown := 0
	for i, card := range r.Cards {
		lines = append(lines, card.text(i+1, shown, len(r.Restless) > 0))
		shown += len(card.images)
	}
	return reply.Lines(append(lines, r.Caveats...)...)
}

func (c Card) text(number, imagesBefore int, isPartial bool) string {
	lines := []string{strings.TrimSpace(fmt.Sprintf("%d. At %d ms %s", number, c.AtMs, strings.Join(c.Events, "; ")))}
	pictures := fmt.Sprintf("Image %d, at %.2g px to a CSS pixel", imagesBefore+1, c.Scale)
	if len(c.images) > 1 {
		pictures += fmt.Sprintf("; image %d is the change", imagesBefore+2)
	}
	switch {
	case len(c.images) == 0 && isPartial:
		lines = append(lines, "Looks the same, apart from what is left out.")
	case len(c.images) == 0:
		lines = append(lines, "Looks the same.")
	case c.Change.Share == 0:
		lines = append(lines, pictures+".")
	default:
		lines = append(lines, fmt.Sprintf("Changed %v. %s.", c.Change, pictures))
	}
	for _, layer := range []string{"console", "network", "dom", "performance"} {
		for _, line := range c.Lines[layer] {
			lines = append(lines, layer+": "+line)
		}
	}
	return strings.Join(lines, "\n   ")
}

// Images are each card's picture, then its crop.
func (r *Recording) Images() (images []reply.Image) {
	for _, card := range r.Cards {
		images = append(images, card.images...)
	}
	return images
}

// Verdict fails a recording whose steps did not all succeed.
func (r *Recording) Verdict() reply.Verdict {
	if r.Failure != nil {
		return reply.Fail
	}
	return r.Judged
}
