package inspect

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"offstage/internal/page/sources"
	"offstage/internal/page/target"
	"offstage/internal/redact"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

func (i Item) lines() []string {
	if i.Error != nil {
		return []string{i.Error.Error()}
	}
	m, title := i.Measured, i.Element
	if i.Matches > 1 {
		title += fmt.Sprintf(", the first of %d matches", i.Matches)
	}
	lines := []string{
		title,
		part("box", i.box()...),
		part("text", i.text()...),
		part("paint", background(m.Fill), border(m.Computed), unless(m.Computed, "border-radius", "0px"), unless(m.Computed, "opacity", "1")),
		part("spacing", "padding "+m.Computed["padding"], "margin "+m.Computed["margin"], unless(m.Computed, "gap", "normal")),
		part("layout", layout(m)...),
		part("component", i.Owner.String()),
	}
	for _, style := range m.Styles {
		lines = append(lines, describeStyle(style))
	}
	if m.Unreadable > 0 {
		lines = append(lines, reply.Count(m.Unreadable, "stylesheet")+" of another origin could not be read, and may hold the rule that won.")
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// part is a labelled line of the facts that are not empty.
func part(label string, facts ...string) string {
	if facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }); len(facts) == 0 {
		return ""
	}
	return label + ": " + strings.Join(facts, "; ")
}

func unless(computed map[string]string, property, usual string) string {
	if computed[property] == usual {
		return ""
	}
	return property + " " + computed[property]
}

func (i Item) box() []string {
	m, box := i.Measured, i.Measured.Box
	facts := []string{box.String()}
	if i.element.Frame != wire.MainFrame {
		facts[0] += " in its frame"
	}
	switch {
	case m.Hidden != "":
		return append(facts, "hidden ("+reply.Plain(m.Hidden, 120)+")")
	case box.Right() <= 0 || box.Bottom() <= 0 || box.X >= m.Viewport.Width || box.Y >= m.Viewport.Height:
		facts = append(facts, "outside the viewport")
	case box.X < 0 || box.Y < 0 || box.Right() > m.Viewport.Width+0.5 || box.Bottom() > m.Viewport.Height+0.5:
		facts = append(facts, "partly outside the viewport")
	default:
		facts = append(facts, "in the viewport")
	}
	if m.ClippedBy != nil {
		facts = append(facts, fmt.Sprintf("clipped to %v×%v by %s", wire.Tenths(m.Unclipped.Width), wire.Tenths(m.Unclipped.Height),
			i.other(m.ClippedBy)))
	}
	if m.CoveredBy != nil {
		facts = append(facts, "covered by "+i.other(m.CoveredBy))
	}
	if m.Spill.X > 0 {
		facts = append(facts, fmt.Sprintf("its content is %v px wider than it", m.Spill.X))
	}
	if m.Spill.Y > 0 {
		facts = append(facts, fmt.Sprintf("its content is %v px taller than it", m.Spill.Y))
	}
	return facts
}

func (i Item) other(element *wire.Element) string {
	return target.Element{Frame: i.element.Frame, Element: *element}.String()
}

func (i Item) text() []string {
	text := i.Measured.Lettering
	if text == nil {
		return nil
	}
	facts := []string{fmt.Sprintf("%vpx/%s %d %s", wire.Tenths(text.Size), text.LineHeight, text.Weight, reply.Plain(text.Family, 80))}
	if text.Placeholder {
		facts[0] = "its placeholder, " + facts[0]
	}
	if i.Contrast == nil || i.Contrast.Text != hex(text.Colour) {
		facts = append(facts, "color "+hex(text.Colour))
	}
	if i.Contrast != nil {
		facts = append(facts, reply.Plain(i.Contrast.String(), 200))
		if text.Disabled {
			facts = append(facts, "WCAG asks no contrast of a disabled control")
		}
	}
	return facts
}

func background(layers []wire.Layer) string {
	colour, unknown := composite(wire.Colour{}, layers)
	if unknown != "" {
		return "background not plain (" + reply.Plain(unknown, 120) + ")"
	}
	return "background " + hex(colour)
}

func border(computed map[string]string) string {
	var sides, values []string
	for _, side := range []string{"top", "right", "bottom", "left"} {
		sides, values = append(sides, unless(computed, "border-"+side, "none")), append(values, computed["border-"+side])
	}
	if len(slices.Compact(values)) == 1 {
		return "border " + computed["border-top"]
	}
	return strings.TrimPrefix(part("", sides...), ": ")
}

func layout(m wire.Measured) []string {
	facts := []string{
		m.Computed["display"], unless(m.Computed, "position", "static"), unless(m.Computed, "z-index", "auto"),
		unless(m.Computed, "overflow", "visible"),
	}
	if m.Hidden != "" {
		return facts
	}
	box := m.Box
	if parent := m.Parent; parent != nil {
		facts = append(facts, fmt.Sprintf("from its parent's content edges: left %v, right %v, top %v, bottom %v",
			wire.Tenths(box.X-parent.X), wire.Tenths(parent.Right()-box.Right()), wire.Tenths(box.Y-parent.Y), wire.Tenths(parent.Bottom()-box.Bottom())))
	}
	if m.Previous != nil {
		facts = append(facts, beside(box, *m.Previous))
	}
	return facts
}

// beside places a box against its previous sibling: the gap on the axis that parts them, and how they line up on the other.
func beside(box, sibling wire.Rect) string {
	across := wire.Tenths(max(box.X-sibling.Right(), sibling.X-box.Right()))
	down := wire.Tenths(max(box.Y-sibling.Bottom(), sibling.Y-box.Bottom()))
	side := func(isAfter bool, after, before string) string {
		if isAfter {
			return after
		}
		return before
	}
	offset := func(edges string, by float64) string {
		return side(wire.Tenths(by) == 0, edges+" edges aligned", fmt.Sprintf("%s edge %+v", edges, wire.Tenths(by)))
	}
	switch {
	case down >= 0:
		return fmt.Sprintf("%v px %s its previous sibling, %s", down, side(box.Y >= sibling.Y, "below", "above"), offset("left", box.X-sibling.X))
	case across >= 0:
		return fmt.Sprintf("%v px %s of its previous sibling, %s", across, side(box.X >= sibling.X, "right", "left"), offset("top", box.Y-sibling.Y))
	}
	return fmt.Sprintf("overlaps its previous sibling by %v×%v", min(-across, wire.Tenths(min(box.Width, sibling.Width))),
		min(-down, wire.Tenths(min(box.Height, sibling.Height))))
}

func describeStyle(style wire.Style) string {
	text := reply.Plain(style.Property, 80) + ": " + reply.Plain(cmp.Or(redact.Text(style.Value), "(not set, or no such property)"), 200)
	for _, source := range style.Sources {
		rule := fmt.Sprintf("%s { %s }", strings.Join(append(source.Within, source.Selector), " "), redact.Text(source.Declaration))
		where := reply.Plain(rule, 300) + " in " + sheetOf(source)
		if source.Selector == "" {
			where = "style=" + reply.Quote(redact.Text(source.Declaration), 200)
		}
		if source.From != "" {
			where += ", inherited from " + reply.Unbroken(source.From, 60)
		}
		text += " ← " + where
	}
	if len(style.Sources) == 0 && style.Value != "" {
		text += " ← no rule of the page's"
	}
	return text
}

// sheetOf names the file and line of a declaration, or else its sheet.
func sheetOf(source wire.Source) string {
	found := *cmp.Or(source.Location, &wire.Location{})
	if found.File == "" {
		return reply.Unbroken(redact.URL(source.Sheet), 200) + sources.Caveat(found)
	}
	return sources.Name(found.File, found.Line) + sources.Caveat(found)
}
