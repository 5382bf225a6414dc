package rig

import (
	"regexp"
	"slices"
	"strings"
)

var iconFont = regexp.MustCompile(`(?i)^[^,]*(icon|symbols|seti)`)

// drawnText is the text in Chrome's layout. laidOut has all that no style hides, and visible leaves out what is also
// transparent, without a size, beyond the page's top or left, folded away, an icon or a list's marker.
type drawnText struct {
	visible, laidOut []string
	// unseen has the backend ids of the elements that have a box, but cannot be seen.
	unseen map[int]bool
}

// rare is how DOMSnapshot gives a property that few nodes have.
type rare struct{ Index, Value []int }

func (r rare) of(node int) int {
	if i, ok := slices.BinarySearch(r.Index, node); ok {
		return r.Value[i]
	}
	return -1
}

type drawnDocument struct {
	Nodes struct {
		ParentIndex, NodeName, BackendNodeID                    []int
		Attributes                                              [][]int
		InputValue, TextValue, PseudoType, ContentDocumentIndex rare
	}
	Layout struct {
		NodeIndex, Text []int
		Styles          [][]int
		Bounds          [][4]float64
	}
}

// The styles that are asked for, in order.
const (
	visibility = iota
	opacity
	overflow
	fontFamily
)

type layout struct {
	Documents []drawnDocument
	Strings   []string
}

func (p *Page) drawnText() (drawn drawnText) {
	var page layout
	p.Session(func(call func(string, Args, any)) {
		call("DOMSnapshot.captureSnapshot", Args{"computedStyles": []string{"visibility", "opacity", "overflow-y", "font-family"}}, &page)
	})
	drawn.unseen = map[int]bool{}
	page.read(page.Documents[0], &drawn)
	return drawn
}

func (l layout) text(index int) string {
	if index < 0 {
		return ""
	}
	return l.Strings[index]
}

func (l layout) style(document drawnDocument, box, which int) string {
	if styles := document.Layout.Styles[box]; which < len(styles) {
		return l.text(styles[which])
	}
	return ""
}

func (l layout) read(document drawnDocument, into *drawnText) {
	boxes := map[int]int{}
	for box, node := range slices.Backward(document.Layout.NodeIndex) {
		boxes[node] = box
	}
	for box, node := range document.Layout.NodeIndex {
		if l.style(document, box, visibility) != "visible" {
			continue
		}
		if inner := document.Nodes.ContentDocumentIndex.of(node); inner >= 0 {
			l.read(l.Documents[inner], into)
		}
		text := l.text(document.Layout.Text[box]) + l.valueOf(document, node)
		into.laidOut = append(into.laidOut, text)
		bounds := document.Layout.Bounds[box]
		isSeen := bounds[2] > 1 && bounds[3] > 1 && bounds[0]+bounds[2] > 0 && bounds[1]+bounds[3] > 0
		isWriting := !iconFont.MatchString(l.style(document, box, fontFamily)) && l.text(document.Nodes.PseudoType.of(node)) != "marker"
		if !isSeen || l.isConcealed(document, boxes, node) {
			into.unseen[document.Nodes.BackendNodeID[node]] = true
		} else if isWriting {
			into.visible = append(into.visible, text)
		}
	}
}

// valueOf is what a field shows, which is no part of the layout's text.
func (l layout) valueOf(document drawnDocument, node int) string {
	attributes := document.Nodes.Attributes[node]
	for i := 0; i < len(attributes); i += 2 {
		if l.text(attributes[i]) == "type" && !slices.Contains(strings.Fields("text search email url number submit button"), l.text(attributes[i+1])) {
			return ""
		}
	}
	return l.text(document.Nodes.InputValue.of(node)) + l.text(document.Nodes.TextValue.of(node))
}

func (l layout) isConcealed(document drawnDocument, boxes map[int]int, node int) bool {
	for ; node > 0; node = document.Nodes.ParentIndex[node] {
		box, hasBox := boxes[node]
		if !hasBox {
			continue
		}
		bounds, name := document.Layout.Bounds[box], l.text(document.Nodes.NodeName[node])
		isFolded := (bounds[2] <= 1 || bounds[3] <= 1) && l.style(document, box, overflow) != "visible" && name != "BODY" && name != "HTML"
		if isFolded || name == "defs" || name == "symbol" || l.style(document, box, opacity) == "0" {
			return true
		}
	}
	return false
}
