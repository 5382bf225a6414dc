package snapshot

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"offstage/internal/page/unread"
	"offstage/internal/reply"
	"offstage/internal/wire"
)

// limits are how much of a page's text one line shows, in characters.
type limits struct{ name, prose, value int }

var (
	briefly = limits{name: 160, prose: 500, value: 200}
	// atLength are tried in turn on a snapshot that has room to spare.
	atLength = []limits{{whole, whole, whole}, {1000, 4000, 2000}}
)

// line renders a node without its children. Whatever a page wrote is quoted, so it cannot forge a line or a ref.
func (n *Node) line() string { return string(n.appendLine(nil, briefly)) }

func (n *Node) nameLimit(most limits) int {
	if n.isProse {
		return most.prose
	}
	return most.name
}

// isCut reports whether the node's line leaves out some of its text.
func (n *Node) isCut(most limits) bool {
	isOver := func(text string, limit int) bool { return len(text) > limit && utf8.RuneCountInString(text) > limit }
	return n.Length > 0 || isOver(n.Name, n.nameLimit(most)) || isOver(n.Value, most.value)
}

func (n *Node) appendLine(line []byte, most limits) []byte {
	if n.Role != wire.TextRole {
		line = append(line, n.Role...)
		if n.Name != "" {
			line = append(line, ' ')
		}
	}
	if n.isProse || n.Name != "" {
		line = reply.AppendQuote(line, n.Name, n.nameLimit(most))
	}
	attribute := func(name, value string) {
		line = append(append(append(append(line, " ["...), name...), value...), ']')
	}
	if n.Ref != "" {
		attribute("ref=", n.Ref)
	}
	for _, state := range n.States {
		attribute(state, "")
	}
	if n.Value != "" {
		attribute("value=", reply.Quote(n.Value, most.value))
		if length := max(n.Length, utf8.RuneCountInString(n.Value)); length > most.value || n.Length > 0 {
			attribute("chars=", strconv.Itoa(length))
		}
	}
	if n.Placeholder != "" {
		attribute("placeholder=", reply.Quote(n.Placeholder, most.name))
	}
	if n.Medium != "" {
		attribute("this is ", unread.Medium(n.Medium))
	}
	if n.URL != "" && (n.Unread != "" || n.Role == "link" && n.hasState("unlabelled")) {
		attribute("url=", n.quotedURL())
	}
	if n.Unread != "" {
		attribute("not read: ", n.Unread)
	}
	if box := n.Box; box != nil {
		attribute("box=", fmt.Sprintf("%v,%v,%v,%v", round(box.X), round(box.Y), round(box.Width), round(box.Height)))
	}
	return line
}

func (n *Node) hasState(state string) bool { return slices.Contains(n.States, state) }

func (n *Node) quotedURL() string { return `"` + reply.URL(n.URL) + `"` }

func round(pixels float64) int { return int(math.Round(pixels)) }

func alertLines(tree wire.Tree) (lines []string) {
	for _, text := range tree.Alerts {
		label := "Alert: "
		if slices.Contains(tree.Statuses, text) {
			label = "Status: "
		}
		lines = append(lines, label+reply.Quote(text, briefly.prose))
	}
	return lines
}

// header says where the tab is, and what stands in front of its content.
func (p *Page) header() string {
	lines := []string{fmt.Sprintf("Tab %s: %s at %s", p.Tab, reply.Title(p.Title), reply.URL(p.URL))}
	for _, dialog := range p.Dialogs {
		lines = append(lines, "Open: "+dialog.String())
	}
	lines = append(lines, p.alertLines...)
	if p.Focus != nil {
		lines = append(lines, "Focus: "+p.Focus.String())
	}
	if len(p.Tools) > 0 {
		names := reply.Quote(strings.Join(p.Tools, ", "), 200)
		lines = append(lines, fmt.Sprintf("The page offers %s through browser_page_tool: %s", reply.Count(len(p.Tools), "tool"), names))
	}
	if view := p.View.Viewport; p.View.Height > view.Height+1 {
		lines = append(lines, fmt.Sprintf("Viewport: %d to %d of %d px", round(view.Y), round(view.Y+view.Height), round(p.View.Height)))
	}
	return reply.Lines(append(lines, unread.Remark(p.Medium), unread.Partial(p.Partial))...)
}
