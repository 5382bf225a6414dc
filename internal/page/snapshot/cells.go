package snapshot

import (
	"fmt"
	"slices"
	"strings"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

// rowsWithMoves returns the rows after in which a cell has lost what another cell has gained. Their cells have stayed, and
// are compared column by column. Many such moves are a table that was filled again, and do not count.
func (d *differ) rowsWithMoves(p *pairing) map[int]bool {
	var lost, gained map[uint64][]int
	for i, row := range p.after {
		if row.Role != "row" || p.was[i] == unpaired || p.before[p.was[i]] == row {
			continue
		}
		was, now := cellsOf(p.before[p.was[i]]), cellsOf(row)
		if len(was) != len(now) {
			continue
		}
		if lost == nil {
			lost, gained = map[uint64][]int{}, map[uint64][]int{}
		}
		for column := range now {
			for _, signature := range d.surplus(was[column], now[column]) {
				lost[signature] = append(lost[signature], i)
			}
			for _, signature := range d.surplus(now[column], was[column]) {
				gained[signature] = append(gained[signature], i)
			}
		}
	}
	var rows []int
	for signature, from := range lost {
		if to := gained[signature]; len(from) == 1 && len(to) == 1 {
			rows = append(rows, from[0], to[0])
		}
	}
	if len(rows) == 0 || len(rows)/2 > maxPeriod {
		return nil
	}
	hasMove := map[int]bool{}
	for _, i := range rows {
		hasMove[i] = true
	}
	return hasMove
}

// surplus returns the signatures of what a cell holds and the other does not. Unless it is the fuller of the two, only
// elements that are still in the page count, since two cells can exchange their words by chance.
func (d *differ) surplus(cell, other *Node) (signatures []uint64) {
	isFuller := len(cell.Children) > len(other.Children)
	for _, child := range cell.Children {
		isInOther := slices.ContainsFunc(other.Children, func(n *Node) bool { return d.signature(n) == d.signature(child) })
		if !isInOther && (isFuller || d.survives(child)) {
			signatures = append(signatures, d.signature(child))
		}
	}
	return signatures
}

// pairByColumn compares two states of a row that have equally many cells.
func (d *differ) pairByColumn(was, row *Node, siblings []*Node, at *place) {
	before, after := cellsOf(was), cellsOf(row)
	if !slices.Equal(was.States, row.States) {
		d.changes = append(d.changes, &change{mark: altered, node: row, was: was, place: at})
	}
	for i, cell := range after {
		cell.column = columnOf(row, siblings, i)
		d.pair(before[i], cell, &place{row, at}, "")
	}
}

// cellOf names a cell by its column and its row.
func cellOf(row *place, index int) string {
	var siblings []*Node
	if row.outer != nil {
		siblings = unwrapped(row.outer.node.Children)
	}
	return columnOf(row.node, siblings, index) + " in " + row.node.summary(40)
}

// columnOf names a cell by the first row among its row's siblings, or else by its number.
func columnOf(row *Node, siblings []*Node, index int) string {
	if first := slices.IndexFunc(siblings, func(n *Node) bool { return n.Role == "row" }); first >= 0 && siblings[first] != row {
		if headings := cellsOf(siblings[first]); len(headings) == len(cellsOf(row)) && index < len(headings) && headings[index].summaryText() != "" {
			return "the cell under " + reply.Quote(headings[index].summaryText(), 40)
		}
	}
	return fmt.Sprint("cell ", index+1)
}

// cellsOf undoes compact. It returns a new node for each of a row's cells, with all of the cell's content as its children.
func cellsOf(row *Node) (cells []*Node) {
	holding := func(cell Node, text string) *Node {
		cell.Name, cell.isProse = "", false
		if text != "" {
			cell.Children = []*Node{{Role: wire.TextRole, Name: text, isProse: true}}
		}
		return &cell
	}
	if row.isProse {
		for text := range strings.SplitSeq(row.Name, " | ") {
			cells = append(cells, holding(Node{Role: "cell"}, text))
		}
	}
	for _, child := range row.Children {
		cell := *child
		if !isCell(child) {
			cell = Node{Children: []*Node{child}}
		}
		// A compact row has lost the kinds of its cells.
		cell.Role = "cell"
		if cell.Ref != "" {
			cell.Role = child.Role
		}
		if cell.Children == nil {
			cells = append(cells, holding(cell, cell.Name))
		} else {
			cells = append(cells, &cell)
		}
	}
	return cells
}
