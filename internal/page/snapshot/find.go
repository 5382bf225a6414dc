package snapshot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"offstage/internal/reply"
)

const (
	// lead is how much of a long text is shown before the match in it, in bytes.
	lead = 60
	// pathLength is how many of a match's nearest ancestors are named.
	pathLength = 3
)

// Match is a node that was sought, with the way to it.
type Match struct {
	Line string `json:"line"`
	Ref  string `json:"ref,omitzero"`
	// Path is the nearest ancestors, outermost first.
	Path []string `json:"path,omitzero"`
}

// Found is the first matches, and how many there are.
type Found struct {
	Matches []Match `json:"matches"`
	Total   int     `json:"total"`
	// Unread counts the frames that could not be searched.
	Unread int `json:"unread,omitzero"`
}

// Find returns up to limit nodes with the role, and with the text in their name or value. Either may be left out.
func (p *Page) Find(text *regexp.Regexp, role string, limit int) (found Found) {
	var search func(nodes, ancestors []*Node)
	search = func(nodes, ancestors []*Node) {
		for _, node := range nodes {
			if node.Unread != "" {
				found.Unread++
			}
			if (role == "" || node.Role == role) && (text == nil || text.MatchString(node.Name) || node.Value != "" && text.MatchString(node.Value)) {
				if found.Total++; found.Total <= limit {
					found.Matches = append(found.Matches, matchOf(*node, text, ancestors))
				}
			}
			search(node.Children, append(ancestors, node))
		}
	}
	search(p.Nodes, nil)
	return found
}

func matchOf(node Node, text *regexp.Regexp, ancestors []*Node) Match {
	if text != nil {
		if at := text.FindStringIndex(node.Name); at != nil && at[1] > maxName && at[0] > lead {
			start := at[0] - lead
			for !utf8.RuneStart(node.Name[start]) {
				start++
			}
			node.Name = "…" + node.Name[start:]
		}
	}
	node.isProse = false
	match := Match{Line: node.line(), Ref: node.Ref}
	if node.Role == "link" && !node.hasState("unlabelled") {
		match.Line += " [url=" + node.quotedURL() + "]"
	}
	ancestors = slices.DeleteFunc(slices.Clone(ancestors), func(n *Node) bool { return n.Role == "cell" || n.Role == "generic" && n.States == nil })
	for _, ancestor := range ancestors[max(0, len(ancestors)-pathLength):] {
		brief := Node{Role: ancestor.Role, Name: reply.Clip(ancestor.label(), 40), Ref: ancestor.Ref}
		match.Path = append(match.Path, brief.line())
	}
	return match
}

// label tells one row or list item from the next, by its first text.
func (n *Node) label() string {
	if n.Name != "" || n.Role != "row" && n.Role != "listitem" && n.Role != "article" || len(n.Children) == 0 {
		return n.Name
	}
	return n.Children[0].Name
}

// Text gives each match a line, after its path.
func (f Found) Text() string {
	lines := []string{reply.Count(f.Total, "match") + ":"}
	if f.Total == 0 {
		lines[0] = "Nothing matches. Only what the page shows now is searched; a long list may need scrolling."
	}
	room := reply.DefaultChars - footerRoom
	for _, match := range f.Matches {
		line := "- " + match.Line
		if len(match.Path) > 0 {
			line += " in " + strings.Join(match.Path, " > ")
		}
		if room -= len(line) + 1; room < 0 {
			break
		}
		lines = append(lines, line)
	}
	if rest := f.Total - (len(lines) - 1); rest > 0 {
		lines = append(lines, fmt.Sprintf("… and %d more. Narrow the search with role or target, or raise limit.", rest))
	}
	if f.Unread > 0 {
		lines = append(lines, reply.Count(f.Unread, "frame")+" could not be searched; browser_snapshot says why.")
	}
	return strings.Join(lines, "\n")
}
