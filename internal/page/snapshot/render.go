package snapshot

import (
	"bytes"
	"fmt"
	"hash/maphash"
	"math"
	"strings"
	"unicode/utf8"

	"offstage/internal/reply"
)

const (
	// maxPeriod is the most siblings that repeat as one: a card without a wrapper is a heading, a text and a button.
	maxPeriod = 12
	// footerRoom is kept for the line that says what was left out.
	footerRoom = 220
	whole      = math.MaxInt
)

// keeps are how many of a run's repeats to show, tried in turn until the snapshot fits.
var keeps = []int{whole, 100, 50, 25, 10, 5, 2}

// Rendering is a snapshot as text within a limit.
type Rendering struct {
	Snapshot string `json:"snapshot"`
	// Omitted counts the lines that did not fit.
	Omitted int `json:"omitted,omitzero"`
}

// Text returns the snapshot.
func (r Rendering) Text() string { return r.Snapshot }

// Render writes the page in at most limit characters; 0 is no limit. What does not fit goes in a fixed order: first
// the ends of long texts, then the middles of long runs of like nodes, then the end of the page.
func (p *Page) Render(limit int) Rendering {
	header := p.header()
	room := whole
	if limit > 0 {
		header = reply.Clip(header, limit/2)
		room = limit - utf8.RuneCountInString(header) - footerRoom
	}
	var w *writer
	shapes := &shapes{seed: maphash.MakeSeed(), known: map[**Node][]uint64{}}
	for _, keep := range keeps {
		w = &writer{room: room, keep: keep, shapes: shapes, limits: briefly}
		if w.nodes(p.Nodes, 0); w.room >= 0 {
			break
		}
	}
	for _, longer := range atLength {
		if w.cut == 0 || w.keep != whole || w.room < 0 {
			break
		}
		roomy := &writer{room: room, keep: whole, limits: longer}
		if roomy.nodes(p.Nodes, 0); roomy.room >= 0 {
			w = roomy
			break
		}
	}

	omitted := count(p.Nodes) - w.written
	var footer string
	switch {
	case omitted > 0:
		footer = fmt.Sprintf("%d of %d lines left out. "+
			"For the rest, call browser_find, or browser_snapshot with target, viewport, maxChars or filePath.", omitted, omitted+w.written)
	case p.OffScreen > 0:
		footer = fmt.Sprintf("%s outside the viewport left out.", reply.Count(p.OffScreen, "node"))
	case w.cut > 0:
		footer = fmt.Sprintf("%s cut short. browser_read with target gives all of one, and browser_find searches all.", reply.Count(w.cut, "long text"))
	case w.written == 0 && p.Medium == "":
		footer = "There is nothing to show."
	}
	return Rendering{Snapshot: reply.Lines(header, strings.TrimSuffix(w.text.String(), "\n"), footer), Omitted: omitted}
}

// writer stops as soon as it is out of room, so a try that fails costs no more than one that fits.
type writer struct {
	text bytes.Buffer
	// spare is the room in which each line is put together.
	spare   []byte
	room    int
	keep    int
	written int
	shapes  *shapes
	limits  limits
	// cut counts the lines that leave out some of their text.
	cut int
}

func (w *writer) nodes(nodes []*Node, depth int) {
	for i := 0; i < len(nodes) && w.room >= 0; {
		period, repeats := 1, 1
		if w.keep != whole {
			period, repeats = longestRun(w.shapes.ofEach(nodes)[i:])
		}
		if repeats-2 <= w.keep {
			w.node(nodes[i], depth)
			i++
			continue
		}
		last := i + (repeats-1)*period
		for _, node := range nodes[i : i+w.keep*period] {
			w.node(node, depth)
		}
		w.line(fmt.Appendf(nil, "… %d more like the above", repeats-w.keep-1), depth)
		for _, node := range nodes[last : last+period] {
			w.node(node, depth)
		}
		i = last + period
	}
}

func (w *writer) node(node *Node, depth int) {
	if w.room < 0 {
		return
	}
	if w.spare = node.appendLine(w.spare[:0], w.limits); w.line(w.spare, depth) {
		w.written++
		if node.isCut(w.limits) {
			w.cut++
		}
		w.nodes(node.Children, depth+1)
	}
}

func (w *writer) line(text []byte, depth int) (fits bool) {
	if w.room -= 2*depth + len("- \n") + utf8.RuneCount(text); w.room < 0 {
		return false
	}
	for range depth {
		w.text.WriteString("  ")
	}
	w.text.WriteString("- ")
	w.text.Write(text)
	w.text.WriteByte('\n')
	return true
}

// shapes tells which nodes are alike: the same roles and states in the same tree, whatever their text.
type shapes struct {
	seed maphash.Seed
	// known is keyed by where each list begins.
	known map[**Node][]uint64
}

// ofEach returns the shape of each node in a list of siblings.
func (s *shapes) ofEach(nodes []*Node) []uint64 {
	if len(nodes) == 0 {
		return nil
	}
	each, ok := s.known[&nodes[0]]
	if ok {
		return each
	}
	each = make([]uint64, len(nodes))
	for i, node := range nodes {
		each[i] = maphash.String(s.seed, node.Role+strings.Join(node.States, ","))
		for _, child := range s.ofEach(node.Children) {
			each[i] = maphash.Comparable(s.seed, [2]uint64{each[i], child})
		}
	}
	s.known[&nodes[0]] = each
	return each
}

// longestRun finds the longest run of a repeated sequence at the start of shapes.
func longestRun(shapes []uint64) (period, repeats int) {
	period, repeats = 1, 1
	for p := 1; p <= maxPeriod; p++ {
		end := p
		for end < len(shapes) && shapes[end] == shapes[end-p] {
			end++
		}
		if times := end / p; times > 2 && times*p > period*repeats {
			period, repeats = p, times
		}
	}
	return period, repeats
}

func count(nodes []*Node) (total int) {
	walk(nodes, func(*Node) { total++ })
	return total
}
