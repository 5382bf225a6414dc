package snapshot

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"offstage/internal/reply"
	"offstage/internal/wire"
)

// How much of a page's text one line shows, in characters.
const (
	maxName  = 160
	maxProse = 500
	maxValue = 200
)

// line renders a node without its children. Whatever a page wrote is quoted, so it cannot forge a line or a ref.
func (n *Node) line() string {
	var b strings.Builder
	b.Grow(len(n.Role) + len(n.Name) + 24)
	if n.Role != wire.TextRole {
		b.WriteString(n.Role)
		if n.Name != "" {
			b.WriteByte(' ')
		}
	}
	if n.isProse {
		b.WriteString(reply.Quote(n.Name, maxProse))
	} else if n.Name != "" {
		b.WriteString(reply.Quote(n.Name, maxName))
	}
	attribute := func(name, value string) {
		b.WriteString(" [")
		b.WriteString(name)
		b.WriteString(value)
		b.WriteByte(']')
	}
	if n.Ref != "" {
		attribute("ref=", n.Ref)
	}
	for _, state := range n.States {
		attribute(state, "")
	}
	if n.Value != "" {
		attribute("value=", reply.Quote(n.Value, maxValue))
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
	return b.String()
}

func (n *Node) hasState(state string) bool { return slices.Contains(n.States, state) }

func (n *Node) quotedURL() string { return `"` + reply.URL(n.URL) + `"` }

func round(pixels float64) int { return int(math.Round(pixels)) }

// header says where the tab is, and what stands in front of its content.
func (p *Page) header() string {
	lines := []string{fmt.Sprintf("Tab %s: %s at %s", p.Tab, reply.Title(p.Title), reply.URL(p.URL))}
	for _, dialog := range p.Dialogs {
		lines = append(lines, "Open: "+dialog.String())
	}
	for _, alert := range p.Alerts {
		lines = append(lines, "Alert: "+reply.Quote(alert, maxProse))
	}
	if p.Focus != nil {
		lines = append(lines, "Focus: "+p.Focus.String())
	}
	if view := p.View.Viewport; p.View.Height > view.Height+1 {
		lines = append(lines, fmt.Sprintf("Viewport: %d to %d of %d px", round(view.Y), round(view.Y+view.Height), round(p.View.Height)))
	}
	return strings.Join(lines, "\n")
}
