package snapshot

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"offstage/internal/page/unread"
	"offstage/internal/reply"
)

const (
	// lead is how much of a long text is shown before the match in it, in bytes.
	lead = 60
	// pathLength is how many of a match's nearest ancestors are named.
	pathLength = 3
)

// undrawn removes the soft hyphen and the characters without width that only say where a line may break.
var undrawn = strings.NewReplacer("\u00ad", "", "\u200b", "", "\u2060", "", "\ufeff", "")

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
	// Remarks say what else could not be.
	Remarks string `json:"remarks,omitzero"`
}

// Find returns up to limit nodes with the role, and with the text in their name or value. Either may be left out.
func (p *Page) Find(text *regexp.Regexp, role string, limit int) (found Found) {
	var search func(nodes, ancestors []*Node)
	search = func(nodes, ancestors []*Node) {
		sentences := sentencesAmong(nodes, ancestors, text, role)
		for _, node := range nodes {
			if node.Unread != "" {
				found.Unread++
			}
			for _, shown := range append(node.matching(text, role), sentences[node]...) {
				if found.Total++; found.Total <= limit {
					found.Matches = append(found.Matches, matchOf(shown, ancestors))
				}
			}
			search(node.Children, append(ancestors, node))
		}
	}
	search(p.Nodes, nil)
	found.Remarks = reply.Lines(append([]string{unread.Remark(p.Medium), unread.Partial(p.Partial)}, p.remarks...)...)
	return found
}

// matching returns the node as each match should show it. What is not drawn, such as a soft hyphen, does not part a word.
func (n *Node) matching(text *regexp.Regexp, role string) []Node {
	if shown := n.matchingAsWritten(text, role); shown != nil {
		return shown
	}
	// Struck text is found without its marks, and shown with them.
	if text != nil && strings.Contains(n.Name, "~~") && text.MatchString(strings.ReplaceAll(n.Name, "~~", "")) {
		return n.matchingAsWritten(nil, role)
	}
	drawn := *n
	drawn.Name, drawn.Value = undrawn.Replace(n.Name), undrawn.Replace(n.Value)
	if drawn.Name == n.Name && drawn.Value == n.Value {
		return nil
	}
	return drawn.matchingAsWritten(text, role)
}

// matchingAsWritten gives a value of many lines a match for each line that has one.
func (n *Node) matchingAsWritten(text *regexp.Regexp, role string) (shown []Node) {
	switch {
	case role != "" && n.Role != role:
		return nil
	case text == nil || n.Placeholder != "" && text.MatchString(n.Placeholder):
		return []Node{*n}
	case text.MatchString(n.Name):
		named := *n
		named.Name = from(n.Name, text.FindStringIndex(n.Name), briefly.name)
		return []Node{named}
	case n.Value == "":
		return nil
	}
	lines := strings.Split(n.Value, "\n")
	for i, line := range lines {
		at := text.FindStringIndex(line)
		if at == nil && n.Role == "page" && i+1 < len(lines) {
			line, at = acrossHyphen(text, line, lines[i+1])
		}
		if at != nil && line != "" && line != n.Value {
			inLine := *n
			inLine.Value, inLine.States = from(line, at, briefly.value), append(slices.Clip(n.States), fmt.Sprint("line=", i+1))
			shown = append(shown, inLine)
		}
	}
	if at := text.FindStringIndex(n.Value); at != nil && shown == nil {
		across := *n
		across.Value = from(n.Value, at, briefly.value)
		return []Node{across}
	}
	return shown
}

// acrossHyphen finds a match that runs through a word which a PDF breaks between two lines, and returns the lines joined.
// The hyphen may belong to the word, so both spellings are tried.
func acrossHyphen(text *regexp.Regexp, line, next string) (joined string, at []int) {
	stem := strings.TrimRight(line, "-\u2010\u00ad")
	if stem == line {
		return "", nil
	}
	starts := []string{line}
	// Two numbers with a hyphen between them are never one number.
	if last, _ := utf8.DecodeLastRuneInString(stem); unicode.IsLetter(last) {
		starts = append(starts, stem)
	}
	for _, start := range starts {
		joined = start + strings.TrimLeft(next, "\t")
		for _, at := range text.FindAllStringIndex(joined, -1) {
			if at[0] < len(start) && at[1] > len(start) {
				return joined, at
			}
		}
	}
	return "", nil
}

// from drops the start of a text in which the stretch at would lie beyond the limit.
func from(text string, at []int, limit int) string {
	if at[1] <= limit || at[0] <= lead {
		return text
	}
	start := at[0] - lead
	for !utf8.RuneStart(text[start]) {
		start++
	}
	return "…" + text[start:]
}

func matchOf(node Node, ancestors []*Node) Match {
	node.Value = reply.Clip(node.Value, briefly.value-1)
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
	if n.Name != "" || !isItem(n) || len(n.Children) == 0 {
		return n.Name
	}
	return n.Children[0].label()
}

func isItem(n *Node) bool { return n.Role == "row" || n.Role == "listitem" || n.Role == "article" }

// Text gives each match a line, after its path.
func (f Found) Text() string {
	lines := []string{reply.Count(f.Total, "match") + ":"}
	if f.Total == 0 {
		lines[0] = "Nothing matches. Only what the page shows now is searched; a long list may need scrolling."
	}
	room := reply.DefaultChars - footerRoom - len(f.Remarks)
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
	return reply.Lines(append(lines, f.Remarks)...)
}
